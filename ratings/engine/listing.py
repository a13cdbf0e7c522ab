"""From standings to a list's rows (art. 2)."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from federation.rules import Rulebook
from ratings.engine.period import UNRATED
from ratings.engine.records import Outcome, Standing


class Identity(NamedTuple):
    public_id: str
    name: str
    sex: str
    unit: str
    title: str


class ListRow(NamedTuple):
    player_id: int
    public_id: str
    name: str
    sex: str
    unit: str
    title: str
    rating: int | None
    peak: int | None
    total_events: int | None
    total_games: int | None
    idle: int
    change: int | None
    games: int
    rank: int | None
    position: int | None
    listed: bool


def places(standings: Mapping[int, Standing], people: Mapping[int, Identity]) -> dict[int, tuple[int, int]]:
    """Rank and position. Men and women are ranked separately, and equal ratings share a rank: 1, 2, 2, 4."""
    order = sorted(
        (people[player].sex, -standing.rating, people[player].public_id, player)
        for player, standing in standings.items()
        if standing.rating is not None
    )
    positions: Counter[str] = Counter()
    ranks: dict[tuple[str, int], int] = {}
    found = {}
    for sex, rating, _public_id, player in order:
        positions[sex] += 1
        found[player] = ranks.setdefault((sex, rating), positions[sex]), positions[sex]
    return found


def list_rows(
    opening: Mapping[int, Standing], outcome: Outcome, people: Mapping[int, Identity], rules: Rulebook
) -> list[ListRow]:
    """One row for each of `people`, in the order of their keys."""
    games: Counter[int] = Counter()
    for line in outcome.ledger:
        games[line.player] += line.games or 0
    placed = places(outcome.standings, people)
    rows = []
    for player in sorted(people):
        person, standing = people[player], outcome.standings.get(player, UNRATED)
        rating, before = standing.rating, opening.get(player, UNRATED).rating
        change = None if rating is None or before is None else rating - before
        listed = rating is not None and rating >= rules.floor(person.sex == "F")
        rank, position = placed.get(player, (None, None))
        rows.append(ListRow(player, *person, *standing, change, games[player], rank, position, listed))
    return rows
