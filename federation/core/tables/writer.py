"""Rows are written as CSV or XLSX. Text never turns into a formula."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, count, islice
from typing import Any, TextIO

from xlsxwriter import Workbook

FORMULA = re.compile(r"'*[=+\-@\t\r]")
NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\]")
SHEET_ROWS = 1_048_576  # all that a sheet holds
ROWS_MEASURED = 200
NARROWEST, WIDEST = 6, 100
TYPING_COLUMNS, TYPING_WIDTH = 80, 11


def write_csv(rows: Iterable[Sequence[object]], out: TextIO) -> None:
    """`out` should be opened with `newline=""`."""
    csv.writer(out).writerows(map(_csv_cell, row) for row in rows)


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if FORMULA.match(value) else value
    return f"{value:f}" if isinstance(value, Decimal) else value


def write_xlsx(sheets: Mapping[str, Iterable[Sequence[object]]], *, for_typing: Collection[str] = ()) -> bytes:
    """The sheets named in `for_typing` are formatted as text, so that 00045 and 1-0 stay as typed."""
    out = io.BytesIO()
    with Workbook(out, {"constant_memory": True}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name, rows in _pages(sheets):
            sheet = book.add_worksheet(NOT_IN_SHEET_NAMES.sub(" ", name)[:31])
            sheet.freeze_panes(1, 0)
            widths = _write_rows(sheet, rows, bold)
            if name in for_typing:
                sheet.set_column(0, TYPING_COLUMNS - 1, TYPING_WIDTH, text)
                continue
            for column, width in widths.items():
                sheet.set_column(column, column, min(max(width + 2, NARROWEST), WIDEST))
    return out.getvalue()


def _pages(sheets: Mapping[str, Iterable[Sequence[object]]]) -> Iterator[tuple[str, Iterable[Sequence[object]]]]:
    """A table that is too long for a sheet goes on in the next, under its header again."""
    for name, rows in sheets.items():
        rest = iter(rows)
        header = list(islice(rest, 1))
        yield name, chain(header, islice(rest, SHEET_ROWS - 1))
        for page in count(2):
            if not (first := list(islice(rest, 1))):
                break
            yield f"{name[:25]} ({page})", chain(header, first, islice(rest, SHEET_ROWS - 2))


def _write_rows(sheet: Any, rows: Iterable[Sequence[object]], bold: Any) -> dict[int, int]:
    """Returns the width that each column needs."""
    widths: dict[int, int] = {}
    for index, row in enumerate(rows):
        style = None if index else bold
        for column, value in enumerate(row):
            if value is None or value == "":
                continue
            if isinstance(value, int | float | Decimal):
                sheet.write_number(index, column, float(value), style)
            else:
                sheet.write_string(index, column, str(value), style)
            if index < ROWS_MEASURED:
                shown = len(str(value).encode("gb18030", "replace"))  # a Chinese character is two bytes, and as wide
                widths[column] = max(widths.get(column, 0), shown)
    return widths
