"""A card shows one player's tables and results. It belongs to the entry, since the start numbers can be drawn again."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from federation.audit.caching import cached, cached_page
from federation.register.models import Player
from federation.web.panels import Panel
from tournaments.competitions.models import Entry
from tournaments.reports.display.standings import headings
from tournaments.rounds import cards
from tournaments.rounds.models import Play
from tournaments.rounds.queries import Shown, public_plays, shown
from tournaments.rounds.signals import card_panels


def by_number(request: HttpRequest, pk: int, no: int) -> HttpResponse:
    """Only a player from another program's file may have no entry."""
    play = get_object_or_404(public_plays(), pk=pk)
    if entry := shown(play).entries.get(no):
        return redirect("entry_card", entry)
    return _card(request, play, no)


def by_entry(request: HttpRequest, pk: int) -> HttpResponse:
    play = public_plays().filter(section__entries=pk).first()
    if play and (no := next((no for no, entry in shown(play).entries.items() if entry == pk), None)):
        return _card(request, play, no)
    entry = get_object_or_404(Entry.objects.select_related("competition"), pk=pk, section__event__was_granted=True)
    return render(request, "tournaments/rounds/no_card.html", {"competition": entry.competition})


def _card(request: HttpRequest, play: Play, no: int) -> HttpResponse:
    contents = cached(("cards", play.pk), lambda: _contents(shown(play)), version=play.version)
    if no not in contents:
        raise Http404
    return cached_page(request, lambda: _rendered(request, play, no), version=contents[no])


def _contents(seen: Shown) -> dict[int, str]:
    """A card changes only with its own boards, or with the standings at the end of a round."""
    common = (len(seen.rounds), seen.current_round, len(seen.placings), seen.planned_rounds)
    contents = {
        each.row.no: repr(
            (common, each.row.no, each.row.name, each.rank, each.points, each.values, each.row.no in seen.withdrawn)
        )
        for each in seen.placings
    }
    for round, boards in seen.rounds.items():
        for board in boards:
            sides = [(row.no, row.name) for row in (board.red, board.black) if row]
            for no, _name in sides:
                contents[no] = f"{contents.get(no)}, {round} {board.label} {sides} {board.score}"
    return contents


def _panels(play: Play, seen: Shown) -> list[Mapping[int, Panel]]:
    numbers = {row.id: row.no for row in seen.draft.rows if row.id}
    players = {numbers[each.public_id]: each.kept for each in Player.objects.filter(public_id__in=numbers)}
    return [hook(play.event, seen.draft, players, seen.planned_rounds) for hook in card_panels.all()]


def _rendered(request: HttpRequest, play: Play, no: int) -> HttpResponse:
    seen = shown(play)
    if (found := cards.card_of(seen, no)) is None:
        raise Http404
    added = cached(("panels of cards", play.pk), lambda: _panels(play, seen), version=play.version)
    context = {
        "play": play,
        "shown": seen,
        "card": found,
        "club": seen.clubs.get(no),
        "cards": play.get_absolute_url(),
        "tie_breaks": zip(headings(seen.placings), found.placing.values.values(), strict=True),
        "has_withdrawn": no in seen.withdrawn,
        "panels": [panels[no] for panels in added if no in panels and no not in seen.withdrawn],
    }
    return render(request, "tournaments/rounds/card.html", context)
