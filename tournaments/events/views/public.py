from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from federation.audit.caching import cached
from federation.register.models import Player, Unit
from federation.web.panels import Panel, player_panels, unit_panels
from federation.web.views import number_in, page_of
from ratings.national.engine.records import System
from ratings.pools.queries.players import hidden_among
from tournaments.crosstable.standings import Placing, TeamStanding, report_standings, team_standings
from tournaments.events import queries
from tournaments.events.models import Event, Track
from tournaments.events.signals import public_event_panels
from tournaments.reports.display.crosstable import crosstable, pairings
from tournaments.reports.display.results import Results, results_of, stage_of
from tournaments.reports.display.standings import bracket, headings
from tournaments.reports.queries import reports
from tournaments.reports.tracks.handlers import handler_for

UNIT_EVENTS = PLAYER_EVENTS = 20
TABLE_CELLS = 1100  # keeps a page light on a phone


def calendar(request: HttpRequest) -> HttpResponse:
    events, today = queries.public_events(), timezone.localdate()
    page = page_of(request, events.filter(last_day__lt=today))
    coming = events.filter(last_day__gte=today).order_by("first_day") if page.number == 1 else ()
    return render(request, "tournaments/events/calendar.html", {"coming": coming, "page": page})


def event(request: HttpRequest, code: str) -> HttpResponse:
    found = get_object_or_404(queries.events_with_pages(), code=code)
    show, system = request.GET.get("show", ""), System(found.system)
    results, placings, teams = cached(("event", found.pk), lambda: _worked_out(found), large=True)
    context: dict[str, Any] = {"event": found, "stage": stage_of(found), "results": results, "show": show}
    context["results_template"] = handler_for(found).results_template
    if results and show == "crosstable":
        context["page"] = page_of(request, results.draft.rows, TABLE_CELLS // (results.draft.rounds + 5))
        context["table"] = crosstable(results.draft, results.ranks, rows=context["page"].items)
    elif results and show == "rounds":
        context["rounds"] = range(1, results.draft.rounds + 1)
        context["round"] = min(number_in(request, "round"), results.draft.rounds)
        context["page"] = page_of(request, pairings(results.draft, context["round"]), 200)
    elif results and show == "standings":
        context.update(page=page_of(request, placings, 100), tie_breaks=headings(placings))
    else:
        context.update(show="", panels=public_event_panels.collect(found), teams=teams)
        context.update(_overview(request, results, placings, system) if results else {})
    return render(request, "tournaments/events/event.html", context)


def _worked_out(event: Event) -> tuple[Results | None, list[Placing], list[TeamStanding]]:
    if (results := results_of(event)) is None:
        return None, [], []
    placings = report_standings(results.draft, System(event.system), results.ranks)
    return results, placings, team_standings(results.draft)


def _overview(request: HttpRequest, results: Results, placings: list[Placing], system: System) -> dict[str, Any]:
    """A team event opens on its teams, and a knockout on its bracket."""
    page, placed = page_of(request, results.players, 100), {each.row.no: each for each in placings}
    players = [
        replace(each, points=own.points, tie_break=next(iter(own.values.values()), None))
        for each in page.items
        for own in [placed[each.row.no]]
    ]
    context: dict[str, Any] = {"page": replace(page, items=players), "tie_breaks": headings(placings)}
    return context | {"bracket": bracket(results.draft, system) if page.number == 1 else []}


@unit_panels.register(order=20)
def unit_panel(request: HttpRequest, unit: Unit) -> Panel:
    entered = reports.approved_entrants().filter(unit=unit).values("report__event")
    events = queries.public_events().filter(Q(host=unit) | Q(pk__in=entered))[:UNIT_EVENTS]
    return Panel("tournaments/events/unit_panel.html", {"events": events})


@player_panels.register(order=60)
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    """Unrated events stand in no rating's history, so they are listed by themselves."""
    entered = reports.approved_entrants().filter(player=player, report__event__track=Track.UNRATED)
    latest = entered.select_related("report__event").defer("report__content").order_by("-report__event__last_day")
    if (entrants := list(latest[:PLAYER_EVENTS])) and not hidden_among([player.pk]):
        return Panel("tournaments/events/player_panel.html", {"entrants": entrants})
    return None
