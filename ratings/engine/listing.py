"""From standings to a list's rows (art. 2)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from federation.rules import Rulebook
from ratings.engine.period import UNRATED
from ratings.engine.records import Outcome, Standing

UNPLACED = (None, None)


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

    @property
    def standing(self) -> Standing:
        return Standing(self.rating, self.peak, self.total_events, self.total_games, self.idle)


def places(rated: Iterable[tuple[str, int, str, int]]) -> dict[int, tuple[int, int]]:
    """From sex, rating, ID and player to rank and position.

    Men and women are ranked separately, and equal ratings share a rank: 1, 2, 2, 4.
    """
    equals = defaultdict(list)
    for sex, rating, public_id, player in rated:
        equals[sex, rating].append((public_id, player))
    ahead: Counter[str] = Counter()
    found = {}
    for (sex, _rating), players in sorted(equals.items(), reverse=True):
        rank = ahead[sex] + 1
        for position, (_public_id, player) in enumerate(sorted(players), rank):
            found[player] = rank, position
        ahead[sex] += len(players)
    return found


def ranked(rows: list[ListRow]) -> list[ListRow]:
    """In place, to spare the memory."""
    placed = places((row.sex, row.rating, row.public_id, row.player_id) for row in rows if row.rating is not None)
    for index, row in enumerate(rows):
        if (place := placed.get(row.player_id, UNPLACED)) != row[-3:-1]:
            rows[index] = ListRow._make((*row[:-3], *place, row.listed))
    return rows


def list_rows(
    opening: Mapping[int, Standing], outcome: Outcome, people: Mapping[int, Identity], rules: Rulebook
) -> list[ListRow]:
    """One row for each of `people`, in the order of their keys."""
    games: dict[int, int] = {}
    for line in outcome.ledger:
        games[line.player] = games.get(line.player, 0) + (line.games or 0)
    placed = places(
        (people[player].sex, standing.rating, people[player].public_id, player)
        for player, standing in outcome.standings.items()
        if standing.rating is not None
    )
    floors, rows = {"M": rules.floor(False), "F": rules.floor(True)}, []
    for player in sorted(people):
        person, standing = people[player], outcome.standings.get(player, UNRATED)
        rating, before = standing.rating, opening.get(player, UNRATED).rating
        change = None if rating is None or before is None else rating - before
        listed = rating is not None and rating >= floors[person.sex]
        place = placed.get(player, UNPLACED)
        rows.append(ListRow._make((player, *person, *standing, change, games.get(player, 0), *place, listed)))
    return rows
