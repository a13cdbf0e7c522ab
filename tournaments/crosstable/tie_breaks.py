"""Each tie-break is a figure that is worked out from a draft's results, and each system has a default order of them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any

from ratings.national.engine.records import System
from tournaments.crosstable.cells import Result, Side
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.games import field_of, sides_of

SWISS_DEFAULT = ("opponents", "wins", "fouls", "black-wins", "black-games")
DEFAULTS = {System.ROUND_ROBIN: ("sonneborn", "wins", "direct"), System.KNOCKOUT: ()}
# These rank a report that has neither ranks nor tie-breaks of its own.
SWISS_FALLBACK = ("opponents", "wins")
FALLBACKS = {System.ROUND_ROBIN: ("sonneborn", "wins")}

ZERO = Decimal(0)
SHARE_OF_OPPONENT = {Result.WIN: Decimal(1), Result.FORFEIT_WIN: Decimal(1), Result.DRAW: Decimal("0.5")}


def tie_breaks_of(draft: Draft, system: System) -> tuple[str, ...]:
    return draft.tie_breaks or DEFAULTS.get(system, SWISS_DEFAULT)


class TieBreaks:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.sides = {row.no: [each for each in sides_of(row) if not each[1].playoff] for row in draft.rows}
        self.scores = {no: self._points([side for _, side in sides]) for no, sides in self.sides.items()}
        lowest = min((self.scores[row.no] for row in field_of(draft)), default=ZERO)
        self.bye = lowest if draft.bye_counts_lowest else ZERO

    def _points(self, sides: Sequence[Side]) -> Decimal:
        return sum((side.points(self.draft.scoring) for side in sides), ZERO)

    def _by_round(self, row: Row, value: Callable[[Side], Decimal]) -> list[Decimal]:
        values = [ZERO] * max(self.draft.rounds, len(row.cells))
        for round, side in self.sides[row.no]:
            values[round - 1] += value(side)
        return values

    def opponents(self, row: Row, less_lowest: int = 0, less_highest: int = 0) -> Decimal:
        """An opponent counts once in a round, however many games they played in it."""
        values = [ZERO] * max(self.draft.rounds, len(row.cells))
        for round, opponent in {(round, side.opponent) for round, side in self.sides[row.no]}:
            values[round - 1] += self.scores.get(opponent or 0, self.bye)
        values.sort()
        return sum(values[less_lowest : len(values) - less_highest], ZERO)

    def sonneborn(self, row: Row) -> Decimal:
        met = (side for _, side in self.sides[row.no] if side.opponent in self.scores)
        return sum((self.scores[side.opponent or 0] * SHARE_OF_OPPONENT.get(side.result, 0) for side in met), ZERO)

    def running_totals(self, row: Row) -> list[Decimal]:
        return list(accumulate(self._by_round(row, lambda side: side.points(self.draft.scoring))))

    def games(self, row: Row, won: bool = False, black: bool = False) -> int:
        played = (side for _, side in self.sides[row.no] if side.played)
        return sum((side.result is Result.WIN or not won) and (side.colour == "b" or not black) for side in played)

    def values(self, key: str, order: Mapping[int, Hashable]) -> dict[int, Any]:
        """The figures come by row number. Rows that are equal in `order` are still tied."""
        if key != "direct":
            return {row.no: FIGURES[key](self, row) for row in self.draft.rows}
        tied = defaultdict(list)
        for no, so_far in order.items():
            tied[so_far].append(no)
        return {no: value for group in tied.values() for no, value in self._direct(group).items()}

    def _direct(self, tied: Sequence[int]) -> dict[int, Decimal]:
        among = set(tied)
        games = {no: [side for _, side in self.sides[no] if side.opponent in among] for no in tied}
        all_met = all(len({side.opponent for side in sides}) == len(tied) - 1 for sides in games.values())
        return {no: self._points(sides) if all_met else ZERO for no, sides in games.items()}


FIGURES: dict[str, Callable[[TieBreaks, Row], Any]] = {
    "opponents": TieBreaks.opponents,
    "cut-1": lambda table, row: table.opponents(row, less_lowest=1),
    "median": lambda table, row: table.opponents(row, less_lowest=1, less_highest=1),
    "sonneborn": TieBreaks.sonneborn,
    "progressive": lambda table, row: sum(table.running_totals(row), ZERO),
    "wins": lambda table, row: table.games(row, won=True),
    "black-wins": lambda table, row: table.games(row, won=True, black=True),
    "black-games": lambda table, row: table.games(row, black=True),
    "fouls": lambda table, row: row.fouls,
    "earlier": lambda table, row: tuple(table.running_totals(row)[-2::-1]),
}
KEYS = (*FIGURES, "direct")


def columns(keys: Sequence[str]) -> list[str]:
    """These are the tie-breaks that can be shown as one figure."""
    return [key for key in keys if key != "earlier"]


def more_is_better(key: str, value: Any) -> Any:
    return -value if key == "fouls" else value
