"""A sheet is a table of text, whichever kind of file it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from xlsxwriter.utility import xl_rowcol_to_cell

from federation.core.findings import Finding, UnreadableError, error, warning
from federation.core.packed import PackedList

Position = tuple[int, int]  # row and column, from 0
FREE_CELLS = 3_000_000
CELLS_PER_VALUE = 10


@dataclass(frozen=True)
class Sheet:
    """`rows[i][j]` is the cell that a spreadsheet shows in row i + 1, column j + 1. All rows are equally long."""

    name: str
    rows: Sequence[list[str]]
    encoding: str = ""  # for text files
    hidden: bool = False
    merged: tuple[tuple[Position, Position], ...] = ()  # first and last cell; only the first holds the value
    spaced: bool = False  # only spaces part the cells, so an empty cell leaves no trace
    hidden_rows: tuple[int, ...] = ()  # they held text and were emptied, which each reader must tell its user

    def spread_text(self, line: int, column: int) -> str:
        """It also works for a cell that is merged with those above it."""
        return self.rows[line][column] or self.rows[self._merged_into.get((line, column), line)][column]

    @cached_property
    def _merged_into(self) -> dict[Position, int]:
        return {
            (line, left): top
            for (top, left), (bottom, _) in self.merged
            for line in range(top + 1, min(bottom + 1, len(self.rows)))
        }

    def filled_width(self, line: int) -> int:
        return max((index for index, text in enumerate(self.rows[line], 1) if text), default=0)


def without_rows(sheet: Sheet, hidden: Iterable[int]) -> Sheet:
    """It empties the hidden rows. A merged cell that begins in one still shows in its other rows."""
    rows, lines = list(sheet.rows), set(hidden)
    if not lines:
        return sheet
    merged = []
    for (top, left), (bottom, right) in sheet.merged:
        shown = next((line for line in range(top, min(bottom + 1, len(rows))) if line not in lines), None)
        if shown is not None and left < len(rows[top]):
            rows[shown] = [*rows[shown][:left], rows[top][left], *rows[shown][left + 1 :]]
            merged.append(((shown, left), (bottom, right)))
    emptied = sorted(line for line in lines if line < len(rows) and any(rows[line]))
    for line in emptied:
        rows[line] = [""] * len(rows[line])
    return replace(sheet, rows=rows, merged=tuple(merged), hidden_rows=tuple(emptied))


def hidden_rows_warning(sheet: Sheet) -> Finding:
    return warning("hidden_rows", rows=(f"{sheet.name}!" if sheet.name else "") + spans(sheet.hidden_rows))


def spans(indexes: Iterable[int]) -> str:
    """It returns rows counted from 0, as a spreadsheet numbers them: "1-3, 9"."""
    runs: list[list[int]] = []
    for index in sorted(indexes):
        if runs and runs[-1][1] == index:
            runs[-1][1] += 1
        else:
            runs.append([index + 1, index + 1])
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def cell_name(row: int, column: int) -> str:
    return str(xl_rowcol_to_cell(row, column))


def refuse_sparse(height: int, width: int, values: int) -> None:
    """One stray cell far from the table would cost memory for the whole rectangle between them."""
    if height * width > max(FREE_CELLS, values * CELLS_PER_VALUE):
        raise UnreadableError(error("stray_cells", corner=cell_name(height - 1, width - 1)))


def rectangular(rows: list[list[str]]) -> list[list[str]]:
    """It drops the empty rows at the end and pads the others, in place."""
    while rows and not any(rows[-1]):
        rows.pop()
    width = max(map(len, rows), default=0)
    refuse_sparse(len(rows), width, sum(map(len, rows)))
    for row in rows:
        if len(row) < width:
            row.extend([""] * (width - len(row)))
    return rows


def packed_rectangle(rows: Iterable[list[str]]) -> Sequence[list[str]]:
    """It does what `rectangular` does, and never holds all the rows as lists."""
    ragged, height, width, values = PackedList[list[str]](), 0, 0, 0
    for number, row in enumerate(rows, 1):
        ragged.extend([row])
        if any(row):
            height, width, values = number, max(width, len(row)), values + len(row)
    refuse_sparse(height, width, values)
    return PackedList((row + [""] * (width - len(row)))[:width] for row in islice(ragged, height))
