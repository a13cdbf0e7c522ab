"""A file of games gives evidence about itself: the points beside the names, and a table of standings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

from federation.core.findings import note, warning
from federation.core.names import name_key
from tournaments.crosstable.cells import Result, read_cell
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import points
from tournaments.formats.headings import Field
from tournaments.formats.log import Log
from tournaments.formats.table import Column, SheetTable
from tournaments.formats.values import ordinal_in, points_in

ROWS_TESTED = 200
MOSTLY = 0.75
FEWEST_CHECKS = 3
MAX_WARNINGS = 10
Running = Mapping[int, Mapping[int, Decimal]]  # by player's number, then by round


@dataclass(frozen=True)
class Standings:
    table: SheetTable
    totals: Mapping[str, Decimal | None]  # by the key of a name that stands there once
    ranks: Mapping[str, int | None]


@dataclass(frozen=True)
class Check:
    row: Row
    round: int | None
    holds: bool


def read_standings(table: SheetTable) -> Iterator[Standings]:
    """It does so once for each column that could be the total."""
    names = {line: name_key(table.text(line, table.having(Field.NAME)[0])) for line in table.lines}
    counts = Counter(names.values())
    lines = {name: line for line, name in names.items() if counts[name] == 1}
    rank = next(iter(table.having(Field.RANK)), None)
    ranks = {name: ordinal_in(table.spread_text(line, rank)) for name, line in lines.items()}
    columns: Sequence[Column | None] = table.totals()
    for column in columns or [None]:
        yield Standings(table, {name: points_in(table.text(line, column)) for name, line in lines.items()}, ranks)


@dataclass(frozen=True)
class Evidence:
    running: Running
    standings: Sequence[Standings]
    scorings: Sequence[Scoring]  # those that the results leave open, the usual one first

    def __bool__(self) -> bool:
        return bool(self.running or self.standings)

    def fit(self, draft: Draft) -> float:
        """Draws are left out, since they fit every reading."""
        return max(self._best(replace(draft, scoring=scoring)) for scoring in self.scorings)

    def _best(self, draft: Draft) -> float:
        tests = [*_running_tests(draft, self.running), *(_standings_test(draft, each) for each in self.standings)]
        return max(_share([check for check in test if not _is_draw(check)]) for test in tests)

    def applied(self, draft: Draft, log: Log) -> Draft:
        """It works in the scoring that the figures show, with the standings' totals and ranks if they are this
        event's."""
        best = max((replace(draft, scoring=scoring) for scoring in self.scorings), key=self._best)
        draft = best if self._best(best) >= MOSTLY else draft
        test = max(_running_tests(draft, self.running), key=_share)
        if _share(test) >= MOSTLY:
            log.assume(note("assumed.checked"))
            for check in [check for check in test if not check.holds][:MAX_WARNINGS]:
                log.add(warning("running_score_differs", check.row.place(check.round)))
        standings = max(self.standings, key=lambda each: _share(_standings_test(draft, each)), default=None)
        if standings is None or _share(_standings_test(draft, standings)) < MOSTLY / 2:
            return draft
        keys = [name_key(row.name) for row in draft.rows]
        if not any(standings.totals.values()) or not set(keys) <= set(standings.totals):
            return draft  # the top few, or the standings of another day
        standings.table.used.update(column.index for column in standings.table.columns)
        log.assume(note("assumed.standings", standings.table.heading_place(standings.table.having(Field.NAME)[0])))
        stated = zip(draft.rows, map(standings.totals.get, keys), map(standings.ranks.get, keys), strict=True)
        return replace(draft, rows=tuple(replace(row, total=total, rank=rank) for row, total, rank in stated))


def _share(checks: Sequence[Check]) -> float:
    return sum(check.holds for check in checks) / max(len(checks), FEWEST_CHECKS)


def _is_draw(check: Check) -> bool:
    sides = read_cell(check.row.cell(check.round)) if check.round else ()
    return bool(sides) and all(side.result is Result.DRAW for side in sides or ())


def _running_tests(draft: Draft, running: Running) -> list[list[Check]]:
    """The points beside a name may be those before the round, those after it, or the final total."""
    before, after, final = [], [], []
    for row in draft.rows[:ROWS_TESTED]:
        stated = running.get(row.no, {})
        for round, score in stated.items():
            sides = read_cell(row.cell(round)) or ()
            if not sides or any(side.opponent is None or side.result is Result.PENDING for side in sides):
                continue  # programs differ in what a bye is worth
            gain = sum(side.points(draft.scoring) for side in sides)
            if round + 1 in stated:
                before.append(Check(row, round, stated[round + 1] - score == gain))
            if round == 1 or round - 1 in stated:
                after.append(Check(row, round, score - stated.get(round - 1, 0) == gain))
        if len(stated) > 1:
            final.append(Check(row, None, set(stated.values()) == {points(row, draft.scoring)}))
    return [before, after, final]


def _standings_test(draft: Draft, standings: Standings) -> list[Check]:
    counted = [(row, name_key(row.name), points(row, draft.scoring)) for row in draft.rows[:ROWS_TESTED]]
    if any(standings.totals.values()):
        return [Check(row, None, standings.totals[k] == total) for row, k, total in counted if k in standings.totals]
    ranked = sorted(
        (each for each in counted if standings.ranks.get(each[1])), key=lambda e: standings.ranks[e[1]] or 0
    )
    return [Check(one[0], None, one[2] > other[2]) for one, other in combinations(ranked, 2) if one[2] != other[2]]
