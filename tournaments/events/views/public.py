from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from federation.audit.caching import cached
from federation.web.views import number_in, page_of
from ratings.national.engine.records import System
from tournaments.crosstable.standings import Placing, TeamStanding, report_standings, team_standings
from tournaments.events import queries
from tournaments.events.models import Event
from tournaments.events.signals import public_event_panels
from tournaments.reports.display.crosstable import crosstable, pairings
from tournaments.reports.display.results import Results, results_of, stage_of
from tournaments.reports.display.standings import bracket, headings
from tournaments.reports.tracks.base import TrackHandler
from tournaments.reports.tracks.handlers import handler_for

LEADERS = 8
TABLE_CELLS = 1100  # keeps a page light on a phone


def event(request: HttpRequest, code: str) -> HttpResponse:
    found = get_object_or_404(queries.events_with_pages(), code=code)
    show, system = request.GET.get("show", ""), System(found.system)
    results, placings, teams = cached(("event", found.pk), lambda: _worked_out(found), large=True)
    context: dict[str, Any] = {"event": found, "stage": stage_of(found), "results": results, "show": show}
    context["results_template"] = (handler_for(found) if found.shows_ratings else TrackHandler).results_template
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


def leaders(event: Event) -> list[tuple[int | None, str, str]]:
    """The rank, name and unit of the first players or teams, as the public sees them."""

    def find() -> list[tuple[int | None, str, str]]:
        _results, placings, teams = _worked_out(event)
        found: list[tuple[int | None, str, str]] = [(each.rank, each.name, "") for each in teams]
        return (found or [(each.rank, each.row.name, each.row.unit) for each in placings])[:LEADERS]

    return cached(("leaders", event.pk), find)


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
