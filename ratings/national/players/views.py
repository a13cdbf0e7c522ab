from collections import defaultdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.periods import Period
from federation.discipline.queries import bans_covering, penalties_of
from federation.register.models import Award, Player
from federation.register.queries.titles import held_today, is_grade, titles_by_code
from federation.web.panels import Panel, player_panels
from federation.web.views import number_in
from ratings.imported_lists.queries import entries_of
from ratings.national import queries as national_queries
from ratings.national.engine.records import Kind
from ratings.national.models import LedgerLine, ListEntry, Result, Revision
from ratings.national.players import queries
from ratings.national.players.calculation import (
    Calculation,
    Inactivity,
    idle_calculation,
    projected_calculation,
    published_calculation,
)
from ratings.national.players.chart import chart


def _player(public_id: str) -> Player:
    return get_object_or_404(Player.objects.select_related("unit"), public_id=public_id).kept


@player_panels.register(order=10, system="national")
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    entries = queries.entries_of(player)
    ledger = list(LedgerLine.objects.filter(revision__in=[r for r, _entry in entries], player=player).order_by("pk"))
    periods = {revision.pk: revision.period for revision, _entry in entries}
    dated = [(award.awarded_on, award) for award in reversed(held_today(player)) if award.awarded_on]
    results, imported = {game.result for game in queries.games_of(player)}, entries_of(player)
    is_titled = any(not is_grade(award.title) for award in held_today(player))
    if not (results or is_titled or any(entry for _revision, entry in entries)):
        return None  # not in the national system, as most children are not
    context: dict[str, Any] = {
        "summary": str(player.unit),
        "sheets": _sheets(entries, ledger, {result.code: result.name for result in results}),
        "chart": chart(
            [(revision.period, entry.rating) for revision, entry in entries if entry and entry.rating],
            {Period.first_after(day): str(award.title) for day, award in dated},
            {periods[line.revision_id]: -line.change // 100 for line in ledger if line.kind == Kind.INACTIVITY},
            [(entry.old_list.day, entry.rating) for entry in imported],
        ),
        "imported": imported,
        "figures": "ratings/national/player_figures.html",
        "outlook": "ratings/national/player_outlook.html",
    }
    if entries:
        latest, entry = entries[-1]
        context.update(_outlook(player, latest, entry, results), latest=latest, entry=entry)
        if entry and entry.rating:
            context["summary"] = " ".join([str(player.unit), "·", _("Rating"), str(entry.rating)])
    return Panel("ratings/national/player_panel.html", context)


def _outlook(player: Player, latest: Revision, entry: ListEntry | None, results: set[Result]) -> dict[str, Any]:
    if player.status:
        return {}  # on no list to come
    period = latest.period.next
    days = {day for result in results if (day := result.last_day) >= period.first_day}
    outlook: dict[str, Any] = {"later": sorted(set(map(Period.holding, days)) - {period})}
    if days or any(award.basis == Award.Basis.PLACING for award in held_today(player)):
        outlook["next"] = projected_calculation(player, period, latest)
    elif entry:
        outlook["next"] = idle_calculation(entry, period, latest)
    outlook["is_left_off"] = _is_banned_from(player, period)
    if entry and entry.rating:
        outlook["warning"] = Inactivity(latest).warning(entry.idle, max(days, default=None))
    return outlook


def _is_banned_from(player: Player, period: Period) -> bool:
    return penalties_of(player).filter(pk__in=bans_covering(period.takes_effect, period.takes_effect)).exists()


def _forfeits_while_idle(player: Player, found: Calculation) -> list[tuple[str, str]]:
    """A player who was at an event needs to be told why the period counts as idle all the same."""
    if not any(line.kind in (Kind.INACTIVITY, Kind.REMOVAL) and not line.source for line in found.steps.lines):
        return []
    first = found.period
    for _idle in range(found.steps.opening.idle):
        first = first.previous
    return queries.forfeits_of(player, first.first_day, found.period.last_day)


def _sheets(
    entries: list[tuple[Revision, ListEntry | None]], ledger: list[LedgerLine], names: dict[str, str]
) -> list[dict[str, Any]]:
    """It returns the change sheet: a section for each list, the latest first. `names` are of the player's events
    today."""
    if others := {line.source for line in ledger if line.kind == Kind.EVENT} - names.keys():
        names = names | dict(Result.objects.filter(code__in=others).order_by("version").values_list("code", "name"))
    titles, lines = titles_by_code(), defaultdict(list)
    for line in ledger:
        lines[line.revision_id].append((line, (names if line.kind == Kind.EVENT else titles).get(line.source, "")))
    sheets, before = [], None
    for revision, entry in entries:
        if entry and (entry.rating or before or not entry.peak):
            total = (before or 0) * 100 + sum(line.change for line, _name in lines[revision.pk])
            sheets.append(
                {"revision": revision, "entry": entry, "before": before, "lines": lines[revision.pk], "total": total}
            )
        before = entry.rating if entry else None
    return sheets[::-1]


def calculation(request: HttpRequest, public_id: str, period: Period) -> HttpResponse:
    """It is for a list that is not published, the projection from its approved events. `revision` is an earlier one."""
    player, revision, latest = (
        _player(public_id),
        national_queries.published(period),
        national_queries.current_revisions().last(),
    )
    if "revision" in request.GET:
        revision = get_object_or_404(Revision, list_name=period.name, number=number_in(request, "revision", 0))
        if own := ListEntry.objects.filter(revision=revision, public_id=public_id).select_related("player").first():
            player = own.player  # since merged into another, perhaps
    if revision:
        found = published_calculation(player, revision)
    elif latest and latest.period < period <= max(latest.period.next, Period.holding(timezone.localdate())):
        found = projected_calculation(player, period, latest)
    else:
        raise Http404
    context: dict[str, Any] = {"player": player, "period": period, "revision": revision, "calculation": found}
    if found:
        titles = titles_by_code()
        context["is_left_off"] = not revision and _is_banned_from(player, period)
        context["forfeits"] = _forfeits_while_idle(player, found)
        context["is_final"] = found.opening.period == period.previous
        names = {code: result.name for code, result in found.results.items()}
        context["lines"] = [
            (line, (names if line.kind == Kind.EVENT else titles).get(line.source, "")) for line in found.steps.lines
        ]
        context["events"] = [
            {
                "step": step,
                "result": (result := found.results[step.event.code]),
                "games": [(game, *found.names[game.opponent]) for game in step.games],
                "unplayed": [(round, kind) for who, round, kind in result.unplayed if who == player.pk],
            }
            for step in found.steps.events
        ]
    return render(request, "ratings/national/calculation.html", context)
