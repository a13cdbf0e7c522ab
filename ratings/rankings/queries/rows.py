"""A ranking is read in one way, whether it is worked out for a day or published."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q

from federation.register.models import Player
from federation.register.queries.players import search_players
from ratings.rankings.ages import BANDS
from ratings.rankings.queries.rankings import public_players, shown_players
from ratings.rankings.rules.results import Row


class RankingRow(NamedTuple):
    rank: int
    player: Player | None  # None for someone who is hidden
    unit: str
    points: int
    events: int
    best: int
    places_gained: int | None  # None for a new entry


def narrowed(
    rows: Sequence[Row], day: date, unit: str, age: str, text: str, units: Mapping[str, list[int]] | None = None
) -> Sequence[Row]:
    """The ranks stay those of the whole ranking. No filter finds someone who is hidden."""
    if not (unit or age or text):
        return rows
    players = public_players().filter(Q(pk__in=search_players(text).values("pk")) if text else Q())
    players = players.filter(BANDS[age].born(day.year) if age else Q()).order_by()
    if unit and units is None:
        players = players.filter(unit__name=unit)
    found = set(players.values_list("pk", flat=True))
    if unit and units is not None:
        found.intersection_update(units.get(unit, ()))
    return [row for row in rows if row[1] in found]


def lines(rows: Sequence[Row], earlier: Sequence[Row], units: Mapping[int, str] | None = None) -> list[RankingRow]:
    keys = {row[1] for row in rows}
    players, before = shown_players(keys), {row[1]: row[0] for row in earlier if row[1] in keys}

    def line(rank: int, key: int, *figures: Any) -> RankingRow:
        player = players.get(key)
        unit = "" if player is None else units[key] if units else player.unit.name
        return RankingRow._make((rank, player, unit, *figures, before[key] - rank if key in before else None))

    return [line(*row) for row in rows]
