"""These pages say where the points came from, for one player or one event."""

from datetime import date
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from federation.core.models import User
from federation.core.querysets import rows_for
from federation.discipline.queries import left_off
from federation.register.models import Player
from federation.web.panels import Panel, player_panels
from federation.web.views import page_of
from ratings.rankings.forms import DayForm
from ratings.rankings.models import Finish, PointsTable, RankedEvent
from ratings.rankings.queries import rankings
from ratings.rankings.queries.explanations import explanations_of
from ratings.rankings.queries.rankings import shown_players
from ratings.rankings.rules import results


def player_points(request: HttpRequest, public_id: str) -> HttpResponse:
    player, form = get_object_or_404(Player, public_id=public_id), DayForm(request.GET)
    context = {
        "player": player,
        "form": form,
        "day": form.day,
        "accounts": explanations_of(
            player, form.day, rankings.tables_on(form.day, rankings.visible_rankings(request.user))
        ),
        "is_left_off": player.pk in left_off(form.day),
    }
    return render(request, "ratings/rankings/player.html", context)


@player_panels.register(order=18, system="rankings")
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    if not (player.was_in_merge or Finish.objects.filter(player=player).exists()):
        return None
    today = timezone.localdate()
    accounts = explanations_of(player, today, rankings.tables_on(today, rankings.visible_rankings(request.user)))
    return Panel("ratings/rankings/player_panel.html", {"accounts": accounts}) if accounts else None


def points_won(event: RankedEvent, tables: list[PointsTable], request: HttpRequest | None = None) -> dict[str, Any]:
    """It returns a column for each table, and a page of the players who earned anything in one of them."""
    placings = results.with_merges(
        results.Placings(event.level, event.last_day, event.players, event.ranks), rankings.merged_records()
    )
    paid = {rank for table in tables for rank in table.rules.points_by_rank[event.level]}
    scorers = sorted(pair for pair in zip(placings.ranks, placings.players, strict=True) if pair[0] in paid)
    page = page_of(request or HttpRequest(), scorers, 100 if request else 32)
    keys = {player for _rank, player in page.items}
    players, columns = shown_players(keys), []
    for table in tables:
        of_age = Player.objects.filter(table.ages.born(event.last_day.year))
        earners = {key for (key,) in rows_for(of_age.values_list("pk"), "pk", keys)}
        # A hidden player's age stays hidden too.
        earners &= players.keys() if any(table.ages) else keys
        columns.append([table.rules.points_for(event.level, rank) * (key in earners) for rank, key in page.items])
    rows = [(rank, players.get(key), won) for (rank, key), *won in zip(page.items, *columns, strict=True)]
    return {"ranked": event, "tables": tables, "page": page, "won": rows}


def tables_paying(level: str, host_id: int | None, day: date, user: User | AnonymousUser | None) -> list[PointsTable]:
    tables = rankings.tables_on(day, rankings.visible_rankings(user))
    return [table for table in tables if rankings.pays_for(table, level, host_id)]


def event_points(request: HttpRequest, code: str) -> HttpResponse:
    event = get_object_or_404(rankings.current_events(), code=code)
    tables = tables_paying(event.level, event.host_id, event.last_day, request.user)
    if not (tables and event.players):
        raise Http404
    return render(request, "ratings/rankings/event.html", {"points": points_won(event, tables, request)})
