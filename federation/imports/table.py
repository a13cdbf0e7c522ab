"""Finds the header of a register file, in Chinese or English, and the rows under it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from federation.errors import RefusalError
from federation.findings import UnreadableError
from federation.tables.headers import header_key
from federation.tables.reader import Sheet, read_sheets
from federation.wording import in_words

MAX_BYTES = 100 * 1024 * 1024
MAX_UNPACKED_BYTES = 500 * 1024 * 1024
FOOTER = re.compile(r".+[:：]|(合计|总计|共\s*\d|total\b)", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    place: str
    values: dict[str, str]
    overflows: bool  # it has text beyond the header's last column


@dataclass
class Table:
    lines: list[Line] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    encoding: str = ""


def read_table(data: bytes, encoding: str, headers: Mapping[str, Sequence[str]], required: Sequence[str]) -> Table:
    """`headers` gives each column's other spellings."""
    try:
        sheets = read_sheets(data, encoding=encoding, max_bytes=MAX_BYTES, max_unpacked=MAX_UNPACKED_BYTES)
    except UnreadableError as fault:
        raise RefusalError(in_words(fault.finding)) from fault
    known = {header_key(text): column for column, others in headers.items() for text in (column, *others)}
    table = Table()
    for sheet in sheets:
        table.encoding = sheet.encoding
        start = next((i for i, row in enumerate(sheet.rows[:50]) if _is_header(row, known)), None)
        if start is None:
            if any(map(any, sheet.rows)):
                table.warnings.append(_("The sheet “%s” has no header row and was not read.") % sheet.name)
            continue
        columns = _columns(sheet.rows[start], known, table)
        if missing := [f"{column} ({headers[column][0]})" for column in required if column not in columns]:
            raise RefusalError(_("The file lacks these columns: %s.") % ", ".join(missing))
        table.columns.update(columns)
        table.lines += _lines(sheet, start, columns, table, len(sheets) > 1)
    if not table.columns:
        wanted = ", ".join(f"{column} ({headers[column][0]})" for column in required)
        raise RefusalError(_("No header row was found. The file needs these columns: %s.") % wanted)
    if not table.lines:
        raise RefusalError(_("The file has no rows under its header."))
    return table


def _is_header(row: list[str], known: Mapping[str, str]) -> bool:
    return len({known.get(header_key(cell)) for cell in row} - {None}) >= 2


def _columns(header: list[str], known: Mapping[str, str], table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, text in enumerate(header):
        column = known.get(header_key(text))
        if column in columns:
            names = {"first": header[columns[column]], "second": text}
            raise RefusalError(_("The columns “%(first)s” and “%(second)s” mean the same. Remove one.") % names)
        if column:
            columns[column] = index
        elif text:
            table.warnings.append(_("The column “%s” is not one of ours and was not read.") % text)
    return columns


def _lines(sheet: Sheet, start: int, columns: dict[str, int], table: Table, name_sheet: bool) -> Iterator[Line]:
    header = sheet.rows[start]
    width = max(index for index, text in enumerate(header) if text) + 1
    for number, row in enumerate(sheet.rows[start + 1 :], start + 2):
        if not any(row) or row[:width] == header[:width]:
            continue
        place = f"{sheet.name} {number}" if name_sheet else str(number)
        filled = [cell for cell in row if cell]
        if len(filled) < 3 and FOOTER.match(filled[0]):
            skipped = {"line": place, "text": " ".join(filled)}
            table.warnings.append(_("Line %(line)s was taken for a footer and not read: %(text)s") % skipped)
            continue
        values = {column: row[index] if index < len(row) else "" for column, index in columns.items()}
        yield Line(place, values, any(row[width:]))
