from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tournaments.crosstable.cells import OVER_THE_BOARD
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.games import sides_of


class Method(StrEnum):
    """It says how the first round of a Swiss is paired."""

    ADJACENT = "adjacent"
    HALVES = "halves"
    FOLD = "fold"


class Pair(NamedTuple):
    red: int
    black: int | None  # None for a bye


class UnpairableError(Exception):
    """Every pairing repeats an opponent or a bye."""


@dataclass(frozen=True)
class Contender:
    no: int
    score: int = 0  # twice the event's own points, so that it is whole
    met: frozenset[int] = frozenset()
    colours: str = ""  # r or b for each game over the board, in order
    had_bye: bool = False
    floated: bool = False  # the last opponent had another score
    unit: str = ""


def contenders(draft: Draft) -> list[Contender]:
    """Points given or taken change the standings only, so they play no part here."""
    before_last = {row.no: _score(row, draft, draft.rounds - 1) for row in draft.rows}

    def contender(row: Row) -> Contender:
        sides = [(round, side) for round, side in sides_of(row) if not side.playoff]
        last = [side.opponent for round, side in sides if round == draft.rounds and side.opponent in before_last]
        return Contender(
            no=row.no,
            score=_score(row, draft, draft.rounds),
            met=frozenset(side.opponent for _, side in sides if side.opponent),
            colours="".join(side.colour for _, side in sides if side.played),
            had_bye=any(side.opponent is None and side.result in OVER_THE_BOARD for _, side in sides),
            floated=any(before_last[opponent] != before_last[row.no] for opponent in last if opponent),
            unit=row.unit,
        )

    return [contender(row) for row in draft.rows]


def _score(row: Row, draft: Draft, until: int) -> int:
    return int(2 * sum(side.points(draft.scoring) for round, side in sides_of(row) if round <= until))
