"""This module covers what a child, a parent and a coach see of grades."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from federation.register.models import Player
from federation.register.services.clubs import club_of
from federation.web.panels import Panel, player_panels
from federation.web.views import UserRequest, allowed, page_of
from ratings.pools.queries import players as player_queries
from titles.grades import progress
from tournaments.competitions.models import Entry
from tournaments.competitions.queries import sections_to_come
from tournaments.competitions.services import families
from tournaments.competitions.services.entries import seen_by_coach
from tournaments.crosstable.draft import Draft, Identity
from tournaments.events.models import Event
from tournaments.rounds.signals import card_panels


@player_panels.register(order=5, system="grades")
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    if not progress.is_amateur(player):
        return None
    (own,) = progress.standings([player])
    is_hidden = (
        own.ratings
        and player_queries.hidden_among([player.pk])
        and not player_queries.sees_real_record(request.user, player)
    )
    summary = " · ".join(str(part) for part in (player.unit, own.grade) if part)
    return Panel(
        "titles/grades/player_panel.html",
        {"standing": own, "ratings": () if is_hidden else own.ratings, "summary": summary},
    )


@card_panels.register()
def promotion_outlooks(
    event: Event, draft: Draft, players: Mapping[int, Player], planned_rounds: int
) -> dict[int, Panel]:
    """What is needed would tell the grade, so an alias and a hidden player get nothing."""
    if event.grades_up_to_id is None or event.pseudonymous:
        return {}
    hidden = player_queries.hidden_among(player.pk for player in players.values())
    field: dict[int, int | None] = {row.no: None for row in draft.rows if row.identity is Identity.NEWCOMER}
    field |= {no: player.pk for no, player in players.items()}
    found = progress.outlooks(event, draft, {no: key for no, key in field.items() if key not in hidden}, planned_rounds)
    return {no: Panel("titles/grades/card_panel.html", {"outlook": outlook}) for no, outlook in found.items()}


def _with_entries(players: Sequence[Player], visible: QuerySet[Entry]) -> list[tuple[progress.Standing, list[Entry]]]:
    whose, entries = player_queries.with_aliases(player.pk for player in players), defaultdict(list)
    coming = visible.filter(player__in=whose, section__in=sections_to_come())
    for entry in coming.select_related("competition", "section__event"):
        entries[whose[entry.player_id or 0]].append(entry)
    return [(each, entries[each.player.pk]) for each in progress.standings(players)]


@allowed()
def pupils(request: UserRequest) -> HttpResponse:
    if (club := club_of(request.user)) is None:
        raise PermissionDenied
    page = page_of(request, families.pupils_of(club).order_by("pinyin_key", "pk"))
    hidden = player_queries.hidden_among(player.pk for player in page.items)
    context = {"club": club, "page": page, "rows": _with_entries(page.items, seen_by_coach(club)), "hidden": hidden}
    newcomers = Entry.objects.filter(club=club, player=None, section__in=sections_to_come())
    context["newcomers"] = newcomers.select_related("competition", "section__event")
    return render(request, "titles/grades/pupils.html", context)
