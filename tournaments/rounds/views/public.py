"""This module covers the live pages. They need no account, and are marked unofficial until the report is approved."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from federation.audit.caching import cached_page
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

MAX_FOUND = 40
WALL_ROWS = 24


@competition_panels.register()
def competition_panel(request: HttpRequest, competition: Competition) -> Panel | None:
    """The results take its place once they are all approved."""
    context = _hub(request, competition)
    is_live = any(context["query"] or not seen.is_official for _play, seen in context["sections"])
    return Panel("tournaments/rounds/competition_panel.html", context) if is_live else None


@public_event_panels.register(order=10)
def event_panel(event: Event) -> Panel | None:
    play = public_plays().filter(section__event=event, rounds__is_published=True).first()
    return Panel("tournaments/rounds/event_panel.html", {"play": play}) if play else None


def _competition(pk: int) -> Competition:
    return get_object_or_404(Competition.objects.filter(sections__event__was_granted=True).distinct(), pk=pk)


def _sections(competition: Competition) -> list[tuple[Play, Shown]]:
    return [(play, shown(play)) for play in public_plays().filter(section__competition=competition)]


def hub(request: HttpRequest, pk: int) -> HttpResponse:
    """The competition's page asks for this part of itself every few seconds."""
    return render(request, "tournaments/rounds/hub.html", {"panel": _hub(request, _competition(pk))})


def _hub(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    sections, query = _sections(competition), request.GET.get("q", "").strip()[:100]
    rows = [(play, seen, row) for play, seen in sections for row in cards.find(seen, query)]
    found = [(play, cards.card_of(seen, row.no), seen.clubs.get(row.no)) for play, seen, row in rows[:MAX_FOUND]]
    return {"competition": competition, "sections": sections, "query": query, "found": found}


def section(request: HttpRequest, pk: int) -> HttpResponse:
    play = get_object_or_404(public_plays(), pk=pk)
    return cached_page(request, lambda: _section(request, play, shown(play)), version=play.version)


def _section(request: HttpRequest, play: Play, seen: Shown) -> HttpResponse:
    context: dict[str, Any] = {"play": play, "shown": seen, "cards": play.get_absolute_url()}
    if "standings" in request.GET or not seen.rounds:
        context.update(tie_breaks=headings(seen.placings), bracket=bracket(seen.draft, seen.system))
        context.update(team_tie_breaks=headings(seen.team_placings))
    else:
        round = min(number_in(request, "round", seen.current_round), len(seen.rounds))
        context.update(round=round, boards=seen.rounds[round])
    return render(request, "tournaments/rounds/section.html", context)


def wall(request: HttpRequest, pk: int) -> HttpResponse:
    """It shows each section's round, and then its standings. The page asks for the next screen."""
    competition = _competition(pk)
    screens: list[dict[str, Any]] = []
    for play, seen in _sections(competition):
        round = seen.current_round
        boards = seen.rounds.get(round, [])
        lists: dict[str, list[Any]] = {"boards": boards}
        if any(each.rank for each in seen.placings):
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
