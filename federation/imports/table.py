"""This module finds the header of a table of rates or promotions, in Chinese or English, and the rows under it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError
from federation.core.tables.headers import header_key, shared_columns
from federation.core.tables.reader import read_sheets
from federation.core.tables.sheet import Sheet, hidden_rows_warning
from federation.core.tables.titles import sexes_in
from federation.core.wording import in_words
from federation.imports.widgets import spelled

MAX_BYTES = 100 * 1024 * 1024
MAX_UNPACKED_BYTES = 500 * 1024 * 1024
T = TypeVar("T")
FAULTS_SHOWN = 20
HEADER_WITHIN = 1000  # rows of several cells; a saved page may have any number of lines above its table
FOOTER = re.compile(r".+[:：]|(合计|总计|共\s*\d|total\b)", re.IGNORECASE)


@dataclass(slots=True)
class FileRow:
    place: str
    values: dict[str, str]
    overflows: bool  # it has text beyond the header's last column


@dataclass
class FileTable:
    lines: list[FileRow] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


def read_table(data: bytes, headers: Mapping[str, Sequence[str]], required: Sequence[str]) -> FileTable:
    """`headers` gives each column's other spellings."""
    try:
        sheets = read_sheets(data, max_bytes=MAX_BYTES, max_unpacked=MAX_UNPACKED_BYTES)
    except UnreadableError as fault:
        raise RefusalError(in_words(fault.finding)) from fault
    known = {header_key(text): column for column, others in headers.items() for text in (column, *others)}
    table = FileTable()
    for sheet, start in _headed(sheets, known, table):
        if sheet.hidden_rows:
            table.warnings.append(in_words(hidden_rows_warning(sheet)))
        columns = _columns(sheet.rows[start], known, table)
        if missing := [spelled(column, headers[column][0]) for column in required if column not in columns]:
            raise RefusalError(_("The file lacks these columns: %s.") % _(", ").join(missing))
        table.columns.update(columns)
        table.lines += _lines(sheet, start, columns, table, len(sheets) > 1)
    if not table.columns:
        wanted = _(", ").join(spelled(column, headers[column][0]) for column in required)
        raise RefusalError(_("No header row was found. The file needs these columns: %s.") % wanted)
    if not table.lines:
        raise RefusalError(_("The file has no rows under its header."))
    return table


def each_line(lines: Sequence[FileRow], read: Callable[[Mapping[str, str]], T]) -> list[T]:
    """It refuses the whole table, naming the lines that are wrong."""
    found, faults = [], []
    for line in lines:
        try:
            if line.overflows:
                raise RefusalError(_("The line has more cells than the header. Check it for a stray separator."))
            found.append(read(line.values))
        except (RefusalError, UnreadableError) as fault:
            words = in_words(fault.finding) if isinstance(fault, UnreadableError) else str(fault)
            faults.append(f"{_('line %s') % line.place}: {words}")
    if faults:
        raise RefusalError("\n".join([_("Nothing was saved."), *faults[:FAULTS_SHOWN]]))
    return found


def _headed(sheets: Sequence[Sheet], known: Mapping[str, str], table: FileTable) -> list[tuple[Sheet, int]]:
    """It returns the sheets to read, each with its header's row. Hidden ones are a last resort."""
    found = []
    for sheet in sheets:
        wide = ((i, row) for i, row in enumerate(sheet.rows) if len(row) - row.count("") > 1)
        start = next((i for i, row in islice(wide, HEADER_WITHIN) if len(_places(row, known)) > 1), None)
        if start is not None:
            found.append((sheet, start))
        elif any(map(any, sheet.rows)):
            table.warnings.append(_("The sheet “%s” has no header row and was not read.") % sheet.name)
    chosen = [(sheet, start) for sheet, start in found if not sheet.hidden] or found
    for sheet, _start in found:
        if sheet.hidden and any(sheet is each for each, _start in chosen):
            table.warnings.append(_("The sheet “%s” is hidden, and was read.") % sheet.name)
        elif sheet.hidden:
            table.warnings.append(_("The sheet “%s” is hidden, and was not read.") % sheet.name)
    return chosen


def _places(header: list[str], known: Mapping[str, str]) -> dict[str, list[int]]:
    """It says where each column stands. The file's own kind of heading comes before those that all files share."""
    own: dict[str, list[int]] = {}
    for index, text in enumerate(header):
        if column := known.get(header_key(text)):
            own.setdefault(column, []).append(index)
    shared = {
        column: free
        for column, indexes in shared_columns(header).items()
        if column in known.values() and (free := [i for i in indexes if header_key(header[i]) not in known])
    }
    return shared | own


def _columns(header: list[str], known: Mapping[str, str], table: FileTable) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, (index, *rivals) in _places(header, known).items():
        if rivals:
            names = {"first": header[index], "second": header[rivals[0]]}
            raise RefusalError(_("The columns “%(first)s” and “%(second)s” mean the same. Remove one.") % names)
        columns[column] = index
    for index, text in enumerate(header):
        if text and index not in columns.values():
            table.warnings.append(_("The column “%s” is not one of ours and was not read.") % text)
    return columns


def _lines(sheet: Sheet, start: int, columns: dict[str, int], table: FileTable, name_sheet: bool) -> Iterator[FileRow]:
    header = sheet.rows[start]
    width = max(index for index, text in enumerate(header) if text) + 1
    for number, row in enumerate(sheet.rows[start + 1 :], start + 2):
        if not any(row) or row[:width] == header[:width]:
            continue
        place = f"{sheet.name} {number}" if name_sheet else str(number)
        filled = [cell for cell in row if cell]
        if len(filled) == 1 < len(columns) and sexes_in(filled[0]):
            skipped = {"line": place, "text": filled[0]}
            table.warnings.append(_("Line %(line)s was taken for a title: %(text)s") % skipped)
            continue
        if len(filled) < 3 and FOOTER.match(filled[0]):
            skipped = {"line": place, "text": " ".join(filled)}
            table.warnings.append(_("Line %(line)s was taken for a footer and not read: %(text)s") % skipped)
            continue
        if sheet.spaced and len(filled) < width:
            message = _("Line %s has fewer cells than the header, and spaces don't show which is empty. Use commas.")
            raise RefusalError(message % place)
        values = {column: sheet.spread_text(number - 1, index) for column, index in columns.items()}
        yield FileRow(place, values, any(row[width:]))
