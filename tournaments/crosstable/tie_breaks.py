"""Standings by points, and then by the event's own list of tie-breaks (docs/competitions.md)."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate
from typing import Any

from ratings.national.engine.records import System
from tournaments.crosstable.cells import Result, Side
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.games import field_of, points, sides_of
from tournaments.crosstable.standings import ranked

SWISS_DEFAULT = ("opponents", "wins", "fouls", "black-wins", "black-games")
DEFAULTS = {System.ROUND_ROBIN: ("sonneborn", "wins", "direct"), System.KNOCKOUT: ()}
ZERO = Decimal(0)
SHARE_OF_OPPONENT = {Result.WIN: Decimal(1), Result.FORFEIT_WIN: Decimal(1), Result.DRAW: Decimal("0.5")}


@dataclass(frozen=True)
class Placing:
    row: Row
    rank: int
    points: Decimal
    values: dict[str, Decimal]  # by tie-break, for those that can be shown as one figure


class _Table:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.sides = {row.no: [each for each in sides_of(row) if not each[1].playoff] for row in draft.rows}
        self.scores = {no: self._points([side for _, side in sides]) for no, sides in self.sides.items()}
        lowest = min((self.scores[row.no] for row in field_of(draft)), default=ZERO)
        self.bye = lowest if draft.bye_counts_lowest else ZERO

    def _points(self, sides: Sequence[Side]) -> Decimal:
        return sum((side.points(self.draft.scoring) for side in sides), ZERO)

    def _by_round(self, row: Row, value: Callable[[Side], Decimal]) -> list[Decimal]:
        values = [ZERO] * self.draft.rounds
        for round, side in self.sides[row.no]:
            values[round - 1] += value(side)
        return values

    def opponents(self, row: Row, less_lowest: int = 0, less_highest: int = 0) -> Decimal:
        values = sorted(self._by_round(row, lambda side: self.scores.get(side.opponent or 0, self.bye)))
        return sum(values[less_lowest : len(values) - less_highest], ZERO)

    def sonneborn(self, row: Row) -> Decimal:
        met = (side for _, side in self.sides[row.no] if side.opponent in self.scores)
        return sum((self.scores[side.opponent or 0] * SHARE_OF_OPPONENT.get(side.result, 0) for side in met), ZERO)

    def running_totals(self, row: Row) -> list[Decimal]:
        return list(accumulate(self._by_round(row, lambda side: side.points(self.draft.scoring))))

    def games(self, row: Row, won: bool = False, black: bool = False) -> int:
        played = (side for _, side in self.sides[row.no] if side.played)
        return sum((side.result is Result.WIN or not won) and (side.colour == "b" or not black) for side in played)

    def direct(self, tied: Sequence[int]) -> dict[int, Decimal]:
        among = set(tied)
        games = {no: [side for _, side in self.sides[no] if side.opponent in among] for no in tied}
        all_met = all(len({side.opponent for side in sides}) == len(tied) - 1 for sides in games.values())
        return {no: self._points(sides) if all_met else ZERO for no, sides in games.items()}


FIGURES: dict[str, Callable[[_Table, Row], Any]] = {
    "opponents": _Table.opponents,
    "cut-1": lambda table, row: table.opponents(row, less_lowest=1),
    "median": lambda table, row: table.opponents(row, less_lowest=1, less_highest=1),
    "sonneborn": _Table.sonneborn,
    "progressive": lambda table, row: sum(table.running_totals(row), ZERO),
    "wins": lambda table, row: table.games(row, won=True),
    "black-wins": lambda table, row: table.games(row, won=True, black=True),
    "black-games": lambda table, row: table.games(row, black=True),
    "fouls": lambda table, row: row.fouls,
    "earlier": lambda table, row: table.running_totals(row)[-2::-1],
}
KEYS = (*FIGURES, "direct")


def tie_breaks_of(draft: Draft, system: System) -> tuple[str, ...]:
    return draft.tie_breaks or DEFAULTS.get(system, SWISS_DEFAULT)


def columns(keys: Sequence[str]) -> list[str]:
    return [key for key in keys if key != "earlier"]


def placings(
    draft: Draft, keys: Sequence[str], first: Mapping[int, Any] | None = None, last: Mapping[int, int] | None = None
) -> list[Placing]:
    """In order of rank. `first` comes straight after the points, and `last` settles what is left; more is better."""
    table = _Table(draft)
    order: dict[int, tuple[Any, ...]] = {
        row.no: (points(row, draft.scoring), (first or {}).get(row.no, 0)) for row in draft.rows
    }
    values: dict[str, dict[int, Any]] = {}
    for key in keys:
        if key == "direct":
            tied = defaultdict(list)
            for no, so_far in order.items():
                tied[so_far].append(no)
            values[key] = {no: value for group in tied.values() for no, value in table.direct(group).items()}
        else:
            values[key] = {row.no: FIGURES[key](table, row) for row in draft.rows}
        order = {no: (*so_far, _more_is_better(key, values[key][no])) for no, so_far in order.items()}
    rank = ranked({no: (*so_far, (last or {}).get(no, 0)) for no, so_far in order.items()})
    shown = columns(keys)
    return [
        Placing(row, rank[row.no], order[row.no][0], {key: Decimal(values[key][row.no]) for key in shown})
        for row in sorted(draft.rows, key=lambda row: (rank[row.no], row.no))
    ]


def with_ranks(found: Sequence[Placing], rank: Mapping[int, int]) -> list[Placing]:
    """Under ranks that were settled otherwise. Whoever has none comes last, with 0."""
    stated = (replace(each, rank=rank.get(each.row.no, 0)) for each in found)
    return sorted(stated, key=lambda each: (not each.rank, each.rank))


def _more_is_better(key: str, value: Any) -> Any:
    return -value if key == "fouls" else tuple(value) if key == "earlier" else value
