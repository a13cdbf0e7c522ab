"""The pools and the ladder share these leaderboards. A page is read from the index, where the last one ended."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404

from federation.register.models import Player, Title, Unit
from ratings.pools.models import Profile

CURSOR = re.compile(r"(-?\d{1,6})_(\d{1,15})_(\d{1,9})_(\d{1,9})", re.ASCII)
FEW = 1000


class LeaderboardRow(NamedTuple):
    rank: int
    row: Any


@dataclass(frozen=True)
class Leaderboard:
    places: list[LeaderboardRow]
    next: str | None


def _among(rows: QuerySet[Any], players: QuerySet[Any]) -> QuerySet[Any]:
    """A few players are looked up. To come upon them in the order of rating, the whole index would be read."""
    keys = list(players.values_list("pk", flat=True)[: FEW + 1])
    return rows.filter(player__in=keys) if len(keys) <= FEW else rows


def board(
    rows: QuerySet[Any], cursor: str = "", size: int = 50, unit: Unit | None = None, grade: Title | None = None
) -> Leaderboard:
    """`rows` have a rating and a player. Equal ratings share a rank, which counts within the unit or grade."""
    rows = rows.filter(player__is_hidden=False).select_related("player__unit", "player__profile__grade")
    if unit:
        rows = _among(rows.filter(player__unit=unit), Player.objects.filter(unit=unit))
    if grade:
        rows = _among(rows.filter(player__profile__grade=grade), Profile.objects.filter(grade=grade))
    rating, player, position, rank = None, 0, 0, 0
    if cursor:
        if not (parts := CURSOR.fullmatch(cursor)):
            raise Http404
        rating, player, position, rank = map(int, parts.groups())
        rows = rows.filter(Q(rating__lt=rating) | Q(player__gt=player), rating__lte=rating)
    found, places = list(rows.order_by("-rating", "player_id")[: size + 1]), []
    for row in found[:size]:
        position += 1
        rank = rank if row.rating == rating else position
        rating, player = row.rating, row.player_id
        places.append(LeaderboardRow(rank, row))
    return Leaderboard(places, f"{rating}_{player}_{position}_{rank}" if len(found) > size else None)
