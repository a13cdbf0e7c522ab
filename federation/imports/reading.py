"""This module turns a file into rows. Every line that is neither empty nor a header becomes exactly one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError
from federation.core.packed import PackedList
from federation.core.tables.reader import read_sheets
from federation.core.tables.sheet import Sheet
from federation.core.tables.titles import TITLES_KEPT
from federation.core.wording import in_words
from federation.imports.importer import NOT_READ, TableResource
from federation.imports.layouts import Choices, Layout, guessed, key_of, named_by_headings
from federation.imports.rows import Row

HEADER_WITHIN = 1000  # rows of several cells; a saved page may have any number of lines above its table
LONE_HEADING_WITHIN = 50
GUESSED_FROM = 200
MAX_COLUMNS = 200
FOOTER = re.compile(r"[^\d:：]+[:：]|(合计|总计|共\s*\d|total\b)", re.IGNORECASE)
WHOLE_LINE = ""  # the key of a row's text, if it isn't put into columns


@dataclass
class Table:
    rows: list[Row] | PackedList[Row] = field(default_factory=list)
    layouts: dict[str, Layout] = field(default_factory=dict)
    encoding: str = ""
    hidden_sheets: list[str] = field(default_factory=list)  # that were read

    @property
    def columns(self) -> set[str]:
        return {name for layout in self.layouts.values() for name in layout.names} - {NOT_READ}

    def faults(self, resource: TableResource) -> list[str]:
        return list(dict.fromkeys(fault for layout in self.layouts.values() for fault in layout.faults(resource)))

    def unread(self) -> Iterator[str]:
        labels = (
            layout.label(index)
            for layout in self.layouts.values()
            for index, name in enumerate(layout.names)
            if not name and (layout.headings[index] or layout.samples[index])
        )
        if found := list(dict.fromkeys(labels)):
            yield _("These columns are not read: %s.") % _(", ").join(found)
        yield from (_("The sheet “%s” is hidden, and was read.") % name for name in self.hidden_sheets)


def read(
    resource: TableResource,
    data: bytes,
    encoding: str = "",
    choices: Choices | None = None,
    header_line: int | None = None,
    max_rows: int | None = None,
) -> Table:
    """`header_line` counts from 1, and 0 says that there is no header. Without it, the header is looked for."""
    try:
        sheets = read_sheets(
            data,
            encoding=encoding,
            max_bytes=resource.max_bytes,
            max_unpacked=resource.max_unpacked_bytes,
            max_rows=max_rows,
        )
    except UnreadableError as fault:
        raise RefusalError(in_words(fault.finding)) from fault
    resource.receive(data, encoding)
    filled = [_upright(sheet, resource) for sheet in sheets if any(map(any, sheet.rows))]
    return _Reader(resource, choices or {}, header_line).read(filled)


def _upright(sheet: Sheet, resource: TableResource) -> Sheet:
    for line in islice(_filled_lines(sheet), LONE_HEADING_WITHIN):
        if resource.is_sideways(sheet.rows[line]) and not sheet.hidden_rows:
            columns = [list(column) for column in zip(*sheet.rows[line:], strict=True)]
            return replace(sheet, rows=columns, merged=())
    return sheet


class _Reader:
    def __init__(self, resource: TableResource, choices: Choices, header_line: int | None) -> None:
        self.resource, self.choices, self.header_line = resource, choices, header_line
        self.table, self.names_sheets = Table(PackedList() if resource.packs_rows else []), False
        self.essential = set(resource.one_of) or {name for name, each in resource.fields.items() if each.required}

    def read(self, sheets: Sequence[Sheet]) -> Table:
        """Hidden sheets, and those without a header, are read only where there is no other."""
        self.names_sheets = len(sheets) > 1
        headers = [self._header_of(sheet) for sheet in sheets]
        merits = [(merit, not sheet.hidden) for sheet, (_line, merit) in zip(sheets, headers, strict=True)]
        for sheet, (start, _merit), merit in zip(sheets, headers, merits, strict=True):
            self.table.encoding = sheet.encoding
            self.table.rows.extend(self._left_out(sheet, line, _("The row is hidden.")) for line in sheet.hidden_rows)
            if merit == max(merits):
                self.table.hidden_sheets += [sheet.name] if sheet.hidden else []
                self.table.rows.extend(self._rows(sheet, start))
                continue
            reason = (
                _("Its sheet is hidden.") if sheet.hidden else _("Its sheet has no header with the needed columns.")
            )
            self.table.rows.extend(self._left_out(sheet, line, reason) for line in _filled_lines(sheet))
        if not self.table.rows:
            raise RefusalError(_("The file has no rows under its header."))
        return self.table

    def _header_of(self, sheet: Sheet) -> tuple[int | None, int]:
        """It returns the first of the likeliest lines, and its merit."""
        if self.header_line is not None:
            return (self.header_line - 1, 1) if 0 < self.header_line <= len(sheet.rows) else (None, 0)
        best: tuple[int | None, int] = (None, 0)
        lines = enumerate(_filled_lines(sheet))
        likely = ((count, line) for count, line in lines if count < LONE_HEADING_WITHIN or _is_wide(sheet.rows[line]))
        for count, line in islice(likely, HEADER_WITHIN):
            if (merit := self._merit(sheet.rows[line], is_first=not count)) == 2:
                return line, merit
            best = (line, merit) if merit > best[1] else best
        return best

    def _merit(self, cells: Sequence[str], is_first: bool = False) -> int:
        """It is 2 for a header that names an essential column, 1 for another header, and 0 for any other line."""
        if key_of(cells) in self.choices:
            return 2
        names = named_by_headings(cells[:MAX_COLUMNS], self.resource)
        known = {name for name, cell in zip(names, cells, strict=False) if name and not cell.endswith((":", "："))}
        if len(set(names) - {NOT_READ}) > 1 and set(names) & self.essential:
            return 2
        # 运动员 is a heading, but also a value beside a name and a sex.
        others = (cell for name, cell in zip(names, cells, strict=False) if cell and not name)
        if any(self.resource.guess(cell) in ("sex", "birth_date", "id") for cell in others):
            return 0
        return 2 if is_first and known & self.essential else int(len(known) > 1 or bool(known & self.essential))

    def _shared(self, layout: Layout) -> Layout:
        if len(layout.names) > MAX_COLUMNS:
            raise RefusalError(_("A table can have at most %s columns. Delete those that aren't needed.") % MAX_COLUMNS)
        layout.choose(self.choices, self.resource)
        return self.table.layouts.setdefault(layout.key, layout)

    def _headed(self, sheet: Sheet, line: int) -> Layout:
        headings = sheet.rows[line][: sheet.filled_width(line)]
        return self._shared(Layout(key_of(headings), headings, named_by_headings(headings, self.resource)))

    def _without_header(self, sheet: Sheet) -> Layout | None:
        """The result is None for freely typed lines, whose words don't stand one under the other."""
        lines = [cells for cells in sheet.rows[:GUESSED_FROM] if any(cells) and not self._aside(cells)]
        is_loose = sheet.spaced or any(" " in cells[0] and not any(cells[1:]) for cells in lines)
        if (is_loose or len(sheet.rows[0]) == 1) and self.resource.sort_words("") is not None:
            return None
        return self._shared(guessed(lines, len(sheet.rows[0]), self.resource))

    def _aside(self, cells: Sequence[str]) -> str:
        """It says why a line is no row of the table."""
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and self.resource.read_title(filled[0]):
            return _("It is a title, and applies to the rows below it.")
        if reason := self.resource.reason_to_leave_out(filled):
            return reason
        is_note = FOOTER.match(filled[0]) and (len(filled) < 3 or filled[0].endswith((":", "：")))
        return _("It was taken for a note or a total.") if is_note else ""

    def _rows(self, sheet: Sheet, start: int | None) -> Iterator[Row]:
        layout = self._without_header(sheet) if start is None else self._headed(sheet, start)
        marks, titled = self._marks(layout), dict(self.resource.read_title(sheet.name) if sheet.name else {})
        titles: tuple[str, ...] = (sheet.name,)
        for line in _filled_lines(sheet):
            cells = sheet.rows[line]
            if line == start or (line > (start or 0) and not marks.isdisjoint(cells) and self._merit(cells) == 2):
                layout = self._headed(sheet, line)
                continue
            reason = self._aside(cells) or (_("It stands above the header.") if line < (start or 0) else "")
            if reason:
                if len(filled := [cell for cell in cells if cell]) == 1:
                    titled.update(self.resource.read_title(filled[0]))
                titles = (*titles, " ".join(filled))[-TITLES_KEPT:]
                yield self._left_out(sheet, line, reason)
                continue
            row = self._in_columns(sheet, line, layout) if layout else self._from_words(sheet, line)
            if row.is_usable and not any(row.cells.values()):
                yield self._left_out(sheet, line, _("It has nothing in the columns that are read."))
                continue
            row.titles, titles = titles, ()
            if titled:
                row.cells.update({name: text for name, text in titled.items() if not row.cells.get(name)})
            yield row

    def _marks(self, layout: Layout | None) -> set[str]:
        """A line with one of these headings may be another header."""
        pairs = zip(layout.headings, layout.names, strict=True) if layout else ()
        return {heading for heading, name in pairs if heading and name}

    def _in_columns(self, sheet: Sheet, line: int, layout: Layout) -> Row:
        cells, width = sheet.rows[line], len(layout.names)
        layout.note_samples(cells)
        texts = {name: sheet.spread_text(line, index) for index, name in enumerate(layout.names) if name}
        row = Row(self._place(sheet, line), texts)
        if any(cells[width:]):
            row.refuse(_("The row has more cells than the header, so its columns may have shifted."))
        elif sheet.spaced and not all(cells[:width]):
            row.refuse(_("The row has fewer cells than the others, and spaces don't show which is empty. Use commas."))
        return row

    def _from_words(self, sheet: Sheet, line: int) -> Row:
        """The words are set under columns of their kinds, which the user can check like any others."""
        guesses = [*self.resource.fields, NOT_READ, None]
        layout = self._shared(Layout("words", [""] * len(guesses), [name or NOT_READ for name in guesses]))
        cells = [""] * len(guesses)
        for name, word in self.resource.sort_words(" ".join(filter(None, sheet.rows[line]))) or ():
            index = guesses.index(name)
            index = -1 if name and cells[index] else index
            cells[index] = f"{cells[index]} {word}".strip()
        layout.note_samples(cells)
        row = Row(
            self._place(sheet, line), {name: cell for name, cell in zip(layout.names, cells, strict=True) if name}
        )
        if cells[-1] and not layout.names[-1]:
            row.refuse(_("It isn't clear what “%s” is. Remove it, or give the list a header.") % cells[-1])
        return row

    def _left_out(self, sheet: Sheet, line: int, reason: str) -> Row:
        row = Row(self._place(sheet, line), {WHOLE_LINE: " ".join(filter(None, sheet.rows[line]))})
        row.leave_out(reason)
        return row

    def _place(self, sheet: Sheet, line: int) -> str:
        return f"{sheet.name} {line + 1}" if self.names_sheets else str(line + 1)


def _is_wide(cells: list[str]) -> bool:
    return len(cells) - cells.count("") > 1


def _filled_lines(sheet: Sheet) -> Iterator[int]:
    return (line for line, cells in enumerate(sheet.rows) if any(cells))
