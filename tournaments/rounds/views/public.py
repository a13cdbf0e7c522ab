"""This module covers the live pages. They need no account, and are marked unofficial until the report is approved."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from federation.audit.caching import cached, cached_page
from federation.register.models import Player
from federation.site.public_url import qr_codes
from federation.site.public_url.queries import reachable_url
from federation.web.panels import Panel
from federation.web.views import number_in
from tournaments.competitions.models import Competition
from tournaments.competitions.signals import competition_panels
from tournaments.events.models import Event
from tournaments.events.signals import public_event_panels
from tournaments.reports.display.standings import bracket, headings
from tournaments.rounds import cards
from tournaments.rounds.models import Play
from tournaments.rounds.queries import Shown, public_plays, shown
from tournaments.rounds.signals import card_panels

MAX_FOUND = 40
WALL_ROWS = 24
CARD_SECONDS = 10  # how long a card may keep a rank that other boards' results have moved


@competition_panels.register()
def competition_panel(competition: Competition) -> Panel | None:
    has_begun = public_plays().filter(section__competition=competition, rounds__is_published=True).exists()
    return Panel("tournaments/rounds/competition_panel.html", {"competition": competition}) if has_begun else None


@public_event_panels.register(order=10)
def event_panel(event: Event) -> Panel | None:
    play = public_plays().filter(section__event=event, rounds__is_published=True).first()
    return Panel("tournaments/rounds/event_panel.html", {"play": play}) if play else None


def _competition(pk: int) -> Competition:
    return get_object_or_404(Competition.objects.filter(sections__event__was_granted=True).distinct(), pk=pk)


def _sections(competition: Competition) -> list[tuple[Play, Shown]]:
    return [(play, shown(play)) for play in public_plays().filter(section__competition=competition)]


def hub(request: HttpRequest, pk: int) -> HttpResponse:
    competition, query = _competition(pk), request.GET.get("q", "").strip()[:100]
    sections = _sections(competition)
    rows = [(play, seen, row) for play, seen in sections for row in cards.find(seen, query)]
    found = [(play, cards.card_of(seen, row.no), seen.clubs.get(row.no)) for play, seen, row in rows[:MAX_FOUND]]
    context = {"competition": competition, "sections": sections, "query": query, "found": found}
    return render(request, "tournaments/rounds/hub.html", context)


def section(request: HttpRequest, pk: int) -> HttpResponse:
    play = get_object_or_404(public_plays(), pk=pk)
    return cached_page(request, lambda: _section(request, play, shown(play)), version=play.version)


def _section(request: HttpRequest, play: Play, seen: Shown) -> HttpResponse:
    context: dict[str, Any] = {"play": play, "shown": seen, "cards": play.get_absolute_url()}
    if "standings" in request.GET or not seen.rounds:
        context.update(tie_breaks=headings(seen.placings), bracket=bracket(seen.draft, seen.system))
        context.update(team_tie_breaks=headings(seen.team_placings))
    else:
        round = min(number_in(request, "round", len(seen.rounds)), len(seen.rounds))
        context.update(round=round, boards=seen.rounds[round])
    return render(request, "tournaments/rounds/section.html", context)


def card(request: HttpRequest, pk: int, no: int) -> HttpResponse:
    play = get_object_or_404(public_plays(), pk=pk)
    games = cached(("games on cards", pk), lambda: _games_on_cards(shown(play)), version=play.version)
    if no not in games:
        raise Http404
    return cached_page(request, lambda: _card(request, play, no), version=games[no], seconds=CARD_SECONDS)


def _games_on_cards(seen: Shown) -> dict[int, str]:
    """This is what each card must show at once, by the player's number."""
    games = {each.row.no: f"{each.row.name} in {len(seen.rounds)} rounds" for each in seen.placings}
    games |= {no: f"{games[no]}, withdrawn" for no in seen.withdrawn}
    for round, boards in seen.rounds.items():
        for board in boards:
            sides = [(row.no, row.name) for row in (board.red, board.black) if row]
            for no, _name in sides:
                games[no] = f"{games.get(no)}, {round} {board.label} {sides} {board.score}"
    return games


def _panels_of_cards(play: Play, seen: Shown) -> list[Mapping[int, Panel]]:
    numbers = {row.id: row.no for row in seen.draft.rows if row.id}
    players = {numbers[each.public_id]: each.kept for each in Player.objects.filter(public_id__in=numbers)}
    return [hook(play.event, seen.draft, players, seen.planned_rounds) for hook in card_panels.all()]


def _card(request: HttpRequest, play: Play, no: int) -> HttpResponse:
    seen = shown(play)
    if (found := cards.card_of(seen, no)) is None:
        raise Http404
    added = cached(("panels of cards", play.pk), lambda: _panels_of_cards(play, seen), version=play.version)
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


def wall(request: HttpRequest, pk: int) -> HttpResponse:
    """It shows each section's round, and then its standings. The page asks for the next screen."""
    competition = _competition(pk)
    screens: list[dict[str, Any]] = []
    for play, seen in _sections(competition):
        round = len(seen.rounds)
        boards = seen.rounds.get(round, [])
        lists: dict[str, list[Any]] = {"boards": boards}
        if round > 1 or any(board.score and board.black for board in boards):
            lists |= {"teams": seen.teams} if seen.teams else {"placings": seen.placings_with_clubs}
        for name, rows in lists.items():
            common = {"play": play, "shown": seen, "round": round, "tie_breaks": headings(seen.placings)}
            screens += [{**common, name: rows[start : start + WALL_ROWS]} for start in range(0, len(rows), WALL_ROWS)]
    number = (number_in(request, "screen") - 1) % max(len(screens), 1)
    context = {
        "competition": competition,
        "screen": number + 1,
        "screens": len(screens),
        "reachable_url": reachable_url(request),
        **(screens[number] if screens else {}),
    }
    return render(request, "tournaments/rounds/wall.html", context)


def qr_code(request: HttpRequest, pk: int) -> HttpResponse:
    return qr_codes.for_screen(request, reverse("live", args=[_competition(pk).pk]))
