"""A game list's result may be spread over three columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from federation.core.findings import UnreadableError, error
from federation.core.names import name_key
from tournaments.formats.headings import BLACK, RED, SIDES, Field
from tournaments.formats.log import Log
from tournaments.formats.results import is_result, score_in
from tournaments.formats.table import Column, SheetTable
from tournaments.formats.values import colour_in, plain

SIGNS = frozenset(("-", ":", "+", "=", "比", "vs"))
ORDER_IN_HEADING = re.compile(r"([红紅黑先后後]|red|white|black)\w?\s*[-:/比]\s*(?:[红紅黑先后後]|red|white|black)")
COLOUR_IN_HEADING = re.compile(r"[红紅先]|red|white|(?P<black>黑|[后後][手方走行]|black)")
WINNER = re.compile(r"获?胜[方者]|winner")
SAMPLE = 200


@dataclass(frozen=True)
class ResultColumns:
    table: SheetTable
    columns: Sequence[Column]
    first: str = ""  # the side that comes first, where the headings say so

    @property
    def hints_at_black(self) -> bool:
        """结果(以黑方计) gives Black's results, and 结果(黑胜记0:2) doesn't. Neither can be taken as usual."""
        named = COLOUR_IN_HEADING.search(plain(self.columns[0].heading))
        return bool(named and named["black"] and not self.first)

    @property
    def names_winner(self) -> bool:
        return bool(WINNER.fullmatch(name_key(self.columns[0].heading)))

    def text(self, line: int) -> str:
        texts = [self.table.text(line, column) for column in self.columns]
        if self.names_winner and colour_in(texts[0]):
            return {"r": "红胜", "b": "黑胜"}[colour_in(texts[0])]
        if len(texts) == 3 and (texts[0] or texts[2]):
            texts = [texts[0], texts[2]] if plain(texts[1]) in (*SIGNS, "") else ["".join(texts)]
        return ":".join(texts) if all(texts) else "".join(texts)

    def share(self) -> float:
        """Of the rows with anything in these columns, it counts how many have a result."""
        texts = [text for line in self.table.lines[:SAMPLE] if (text := self.text(line))]
        return sum(map(is_result, texts)) / (len(texts) or 1)


def find_result(table: SheetTable, log: Log) -> ResultColumns:
    found = _headed(table, log)
    if found is None or not found.share():  # the headed column may hold only the colon
        found = _of_each_side(table, log) or found or _unheaded(table) or _of_winners(table)
    if found is None:
        raise UnreadableError(error("missing_result_column", table.heading_place(table.having(Field.NAME, RED)[0])))
    table.used.update(column.index for column in found.columns)
    return found


def _headed(table: SheetTable, log: Log) -> ResultColumns | None:
    twins = table.having(Field.RESULT)
    if len(twins) == 2 and (both := ResultColumns(table, twins)).share() > 0.5:
        return both
    if (column := table.choose(log, Field.RESULT, Field.SCORE) or _headed_by_sides(table)) is None:
        return None
    order = ORDER_IN_HEADING.search(plain(column.heading))
    first = SIDES.get(order[1].translate(str.maketrans("紅先后後", "红红黑黑")), "") if order else ""
    runs = [ResultColumns(table, run, first) for run in _runs(table, column) if column in run]
    return next((run for run in runs if run.share() > 0.5), runs[0])


def _headed_by_sides(table: SheetTable) -> Column | None:
    """先/后 heads a column of colours, unless its cells are results."""
    columns = (column for column in table.columns if ORDER_IN_HEADING.match(plain(column.heading)))
    return next((column for column in columns if ResultColumns(table, [column]).share() > 0.5), None)


def _of_each_side(table: SheetTable, log: Log) -> ResultColumns | None:
    sides = {side: table.choose(log, Field.RESULT, Field.SCORE, side=side) for side in (RED, BLACK)}
    given = {side: column for side, column in sides.items() if column}
    return ResultColumns(table, list(given.values()), next(iter(given))) if given else None


def _unheaded(table: SheetTable) -> ResultColumns | None:
    runs = [ResultColumns(table, run) for run in _runs(table, None)]
    if (best := max(runs, key=ResultColumns.share, default=None)) and best.share() > 0.5:
        return best
    # 积分 is mostly a running total, which soon stops looking like a game's points.
    points = ResultColumns(table, [*table.having(Field.POINTS, RED), *table.having(Field.POINTS, BLACK)], RED)
    scored = len(points.columns) == 2 and any(any(score_in(points.text(line)) or ()) for line in table.lines)
    return points if scored and points.share() > 0.9 else None


def _of_winners(table: SheetTable) -> ResultColumns | None:
    return next((found for column in table.columns if (found := ResultColumns(table, [column])).names_winner), None)


def _runs(table: SheetTable, headed: Column | None) -> list[list[Column]]:
    """It returns one column, or three or two side by side, that have no heading of their own."""
    free = [column == headed or plain(column.heading) in (*SIGNS, "") for column in table.columns]
    spans = (slice(start, start + size) for size in (1, 3, 2) for start in range(len(free) - size + 1))
    return [table.columns[span] for span in spans if all(free[span])]
