"""A table found in a sheet: its columns and its rows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from federation.findings import Place, note
from federation.tables.reader import Sheet, cell_name
from tournaments.formats.headings import Field, Meaning
from tournaments.formats.log import Choice, Log, excerpt, spans

# How a signature, a footnote or a line of sums begins.
CAPTION = re.compile(r"[:：]|裁判|[编編]排|[记記][录錄]|[制製]表|[签簽][名字]|^# |\b(arbiter|signed|signature)\b", re.I)
SUMS = re.compile(r"([合总總小共]\s*[计計]|(grand |sub)?totals?|sum)\W*", re.I)


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    meaning: Meaning

    @property
    def letter(self) -> str:
        return cell_name(0, self.index)[:-1]

    @property
    def label(self) -> str:
        return f"{self.letter}: {self.heading}" if self.heading else self.letter


@dataclass
class Table:
    sheet: Sheet
    columns: list[Column]
    lists_games: bool  # a row for each game, not for each player
    header_lines: list[int]
    titles: list[int] = field(default_factory=list)  # the filled rows above the header
    lines: list[int] = field(default_factory=list)  # the filled rows below it
    prefix: str = ""  # names the sheet, where a report is spread over several
    used: set[int] = field(default_factory=set)  # the columns that were read

    def text(self, line: int, column: Column | None) -> str:
        return self.sheet.rows[line][column.index] if column else ""

    def spread_text(self, line: int, column: Column | None) -> str:
        """Also for a cell that is merged with those above it."""
        if column is None:
            return ""
        return self.text(line, column) or self.text(self._merged_into.get((line, column.index), line), column)

    @cached_property
    def _merged_into(self) -> dict[tuple[int, int], int]:
        last = len(self.sheet.rows) - 1
        return {
            (line, left): top
            for (top, left), (bottom, right) in self.sheet.merged
            if left == right
            for line in range(top, min(bottom, last) + 1)
        }

    def cell(self, line: int, column: Column) -> str:
        return self.prefix + cell_name(line, column.index)

    def place(self, line: int, column: Column) -> Place:
        return Place(self.cell(line, column))

    def heading_place(self, column: Column) -> Place:
        return self.place(self.header_lines[0], column)

    def values(self, column: Column) -> list[str]:
        return [text for line in self.lines if (text := self.text(line, column))]

    def having(self, field: Field, side: str = "") -> list[Column]:
        return [column for column in self.columns if column.meaning == Meaning(field, side=side)]

    def choose(self, log: Log, *fields: Field, side: str = "") -> Column | None:
        """The column of the first of these fields that the table has. Rival columns are asked about."""
        for wanted in fields:
            columns = self.having(wanted, side)
            if not columns:
                continue
            rivals = list({tuple(values): c for c in columns if (values := self.values(c))}.values()) or columns[:1]
            chosen = rivals[0]
            if len(rivals) > 1:
                key = "-".join(filter(None, (side, wanted.name.lower(), "column")))
                choices = [Choice(column.letter, column.label) for column in rivals]
                letter = log.ask(key, "ambiguous_column", choices, self.heading_place(chosen))
                chosen = next(column for column in rivals if column.letter == letter)
            self.used.add(chosen.index)
            return chosen
        return None

    def is_caption(self, line: int) -> bool:
        first = next(filter(None, self.sheet.rows[line]))
        return bool(CAPTION.search(first) or SUMS.fullmatch(first))

    def unused_columns(self, lines: Sequence[int]) -> list[Column]:
        unused = (column for column in self.columns if column.index not in self.used)
        return [column for column in unused if any(self.text(line, column) for line in lines)]

    def note_unused(self, log: Log, read: Sequence[int], headings: Iterable[int] = ()) -> None:
        """Accounts for everything but the rows that were `read` as data or as `headings`."""
        if lines := sorted({*self.titles, *self.lines}.difference(read, headings)):
            text = excerpt(text for line in lines for text in self.sheet.rows[line])
            log.add(note("unused_rows", rows=self.prefix + spans(lines), text=text))
        if columns := self.unused_columns(read):
            finding = note("unused_columns", columns=", ".join(column.label for column in columns[:30]))
            if finding not in log.findings:
                log.add(finding)
