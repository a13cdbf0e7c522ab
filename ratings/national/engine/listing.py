"""Standings become a list's rows (art. 2)."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from federation.rulebook.rules import Rulebook
from ratings.national.engine.records import UNRATED, Outcome, RatingState, quick_maker
from ratings.national.engine.versions import ENGINES, Engine, engine_of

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
    def standing(self) -> RatingState:
        return RatingState(self.rating, self.peak, self.total_events, self.total_games, self.idle)


identity_from, row_from = quick_maker(Identity), quick_maker(ListRow)


def ranked(rows: list[ListRow], engine: Engine = ENGINES[1], left_off: Set[int] = frozenset()) -> list[ListRow]:
    """It works in place, to spare the memory."""
    rated = (
        (row.sex, row.rating, row.public_id, row.player_id)
        for row in rows
        if row.rating is not None and row.player_id not in left_off
    )
    placed = engine.places(rated)
    for index, row in enumerate(rows):
        if (place := placed.get(row.player_id, UNPLACED)) != row[-3:-1]:
            rows[index] = row_from((*row[:-3], *place, row.listed))
    return rows


def list_rows(
    opening: Mapping[int, RatingState],
    outcome: Outcome,
    people: Mapping[int, Identity],
    rules: Rulebook,
    left_off: Set[int] = frozenset(),
) -> list[ListRow]:
    """It returns one row for each of `people`, in the order of their keys. Those `left_off` keep a rating, but
    get no place."""
    games: dict[int, int] = {}
    for line in outcome.ledger:
        games[line.player] = games.get(line.player, 0) + (line.games or 0)
    players = sorted(people)
    standings = [outcome.standings.get(player, UNRATED) for player in players]
    persons = [people[player] for player in players]
    placed = engine_of(rules).places(
        (person.sex, standing.rating, person.public_id, player)
        for player, standing, person in zip(players, standings, persons, strict=True)
        if standing.rating is not None and player not in left_off
    )
    floors, rows = {"M": rules.floor(False), "F": rules.floor(True)}, []
    for player, standing, person in zip(players, standings, persons, strict=True):
        rating, before = standing.rating, opening.get(player, UNRATED).rating
        change = None if rating is None or before is None else rating - before
        listed = rating is not None and rating >= floors[person.sex] and player not in left_off
        place = placed.get(player, UNPLACED)
        rows.append(row_from((player, *person, *standing, change, games.get(player, 0), *place, listed)))
    return rows
