"""These records go into the national engine, and come out of it.

Arithmetic is in integers: scores in half points, expected scores and changes in hundredths.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T", bound=tuple[Any, ...])

WIN, DRAW, LOSS = 2, 1, 0


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    TEAM = "team"
    KNOCKOUT = "knockout"


# Red, Black, Red's half points, round, whether the colours are known. Only games over the board, and no playoffs.
PlayedGame = tuple[int, int, int, int, bool]


@dataclass(frozen=True)
class EventResult:
    code: str
    first_day: date
    last_day: date
    system: System
    games: tuple[PlayedGame, ...]
    ranked_first: frozenset[int] = frozenset()


class RatingState(NamedTuple):
    """It says what a list carries forward for a player. Without a rating, it keeps only the peak."""

    rating: int | None = None
    peak: int | None = None
    events: int | None = 0  # None with `games`: imported without counts, and so past the newcomer's K
    games: int | None = 0
    idle: int = 0


UNRATED = RatingState()

Scorecard = list[tuple[int, int]]  # for each of a player's games, the opponent and the player's half points
Scorecards = dict[int, Scorecard]


@dataclass(slots=True)
class Performance:
    """This is a player in one event, and the games that count for that player."""

    player: int
    own: int  # the player's own rating in the formula
    for_men: int = 0  # what a man's calculation takes it for
    rated: bool = True
    woman: bool = False
    games: int = 0
    score: int = 0
    values: int = 0  # the opponents', summed
    against_men: int = 0  # of a woman's games
    field: int | None = None  # M, in a complete round robin


class Kind(StrEnum):
    EVENT = "event"
    FIRST_RATING = "first_rating"
    INACTIVITY = "inactivity"
    REMOVAL = "removal"
    TITLE_LIFT = "title_lift"


class ChangeLine(NamedTuple):
    """This is one line of the change sheet."""

    player: int
    kind: Kind
    change: int
    source: str = ""  # the event's code, or the code of the title that lifts
    games: int | None = None
    score: int | None = None
    average: int | None = None
    expected: int | None = None
    k: int | None = None
    field: int | None = None  # M, where the round-robin formula applied
    protected: bool = False  # a champion's loss was cancelled


@dataclass(frozen=True)
class Outcome:
    standings: dict[int, RatingState]
    ledger: list[ChangeLine]


def quick_maker(record: type[T]) -> Callable[[tuple[Any, ...]], T]:
    """It makes a record from all of a named tuple's values, unchecked. A close makes millions, and this takes
    half the time."""
    return partial(tuple.__new__, record)


state_from, line_from = quick_maker(RatingState), quick_maker(ChangeLine)
