"""What goes into the national engine and what comes out.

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


class Standing(NamedTuple):
    """A player on a list. Without a rating, it keeps only the peak."""

    rating: int | None = None
    peak: int | None = None
    events: int | None = 0  # None with `games`: imported without counts, and so past the newcomer's K
    games: int | None = 0
    idle: int = 0


class Kind(StrEnum):
    EVENT = "event"
    FIRST_RATING = "first_rating"
    INACTIVITY = "inactivity"
    REMOVAL = "removal"
    TITLE_LIFT = "title_lift"


class Line(NamedTuple):
    """One line of the change sheet."""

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
    standings: dict[int, Standing]
    ledger: list[Line]


def quick_maker(record: type[T]) -> Callable[[tuple[Any, ...]], T]:
    """From all of a named tuple's values, unchecked. A close makes millions, and this takes half the time."""
    return partial(tuple.__new__, record)


standing_from, line_from = quick_maker(Standing), quick_maker(Line)
