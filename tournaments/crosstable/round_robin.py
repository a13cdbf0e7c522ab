"""A round robin's pairings are written into its rows."""

from collections.abc import Sequence
from dataclasses import replace

from federation.core.findings import UnreadableError, error
from tournaments.crosstable.berger import berger_rounds
from tournaments.crosstable.cells import Result, Side, read_cell, write_cell
from tournaments.crosstable.draft import MAX_ROUNDS, Row


def laid_out(rows: Sequence[Row], double: bool) -> list[Row]:
    """It works in the order of the rows. No result is ever lost to it."""
    if len(rows) < 2:
        raise UnreadableError(error("edit_refused.layout"))
    rounds = berger_rounds([row.no for row in rows], double)
    if len(rounds) > MAX_ROUNDS:
        raise UnreadableError(error("edit_refused.range", text=len(rounds), most=MAX_ROUNDS))
    tables: dict[int, dict[int, Side]] = {row.no: {} for row in rows}
    for round, pairs in enumerate(rounds, 1):
        for red, black in pairs:
            tables[red][round] = Side(black, Result.PENDING, "r")
            tables[black][round] = Side(red, Result.PENDING, "b")
    return [_with_pairings(row, tables[row.no]) for row in rows]


def _with_pairings(row: Row, pairings: dict[int, Side]) -> Row:
    cells = {round: write_cell([side]) for round, side in pairings.items()}
    for round, cell in enumerate(row.cells, 1):
        sides = read_cell(cell)
        if sides is not None and all(side.result is Result.PENDING for side in sides):
            continue
        if sides is None or {side.opponent for side in sides} != {pairings[round].opponent if round in cells else None}:
            raise UnreadableError(error("layout_moves_a_result", row.place(round)))
        cells[round] = cell
    return replace(row, cells=tuple(cells.get(round, "") for round in range(1, max(cells) + 1)))
