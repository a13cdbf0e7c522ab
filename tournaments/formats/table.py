import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from xlsxwriter.utility import xl_cell_to_rowcol

from federation.core.findings import Place, error, note, warning
from federation.core.tables.sheet import Sheet, cell_name, spans
from tournaments.formats.headings import Field, Meaning
from tournaments.formats.log import Choice, Log, excerpt
from tournaments.formats.values import DOUBT_WORD, FORFEIT_WORD, PLAYOFF_WORD, flag_in

# How a signature, a footnote or a line of sums begins.
CAPTION = re.compile(r"[:：]|裁判|[编編]排|[记記][录錄]|[制製]表|[签簽][名字]|^# |\b(arbiter|signed|signature)\b", re.I)
MAX_NOTES = 20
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
class SheetTable:
    sheet: Sheet
    columns: list[Column]
    lists_games: bool  # a row for each game, not for each player
    header_lines: list[int]
    titles: list[int] = field(default_factory=list)  # the filled rows above the header
    lines: list[int] = field(default_factory=list)  # the filled rows below it
    prefix: str = ""  # names the sheet, where a report is spread over several
    used: set[int] = field(default_factory=set)  # the columns that were read
    lists_standings: bool = False  # players and their totals, with no games
    groups: dict[int, str] = field(default_factory=dict)  # the label of each row of data

    def text(self, line: int, column: Column | None) -> str:
        return self.sheet.rows[line][column.index] if column else ""

    def spread_text(self, line: int, column: Column | None) -> str:
        """It also works for a cell that is merged with those above it."""
        return self.sheet.spread_text(line, column.index) if column else ""

    def text_at(self, cell: str) -> str:
        line, index = xl_cell_to_rowcol(cell.removeprefix(self.prefix))
        return str(self.sheet.rows[line][index])

    def copy(self) -> "SheetTable":
        """It is for a trial reading, which marks and renames columns."""
        return replace(self, columns=list(self.columns), used=set())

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

    def totals(self) -> list[Column]:
        """It returns the columns that could hold a player's total, the likeliest first."""
        fields = (Field.TOTAL, Field.POINTS, Field.SCORE)
        return [column for field in fields for column in self.having(field) if self.values(column)]

    def choose(self, log: Log, *fields: Field, side: str = "") -> Column | None:
        """It returns the column of the first of these fields that the table has. Rival columns are asked about."""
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
        """It accounts for everything but the rows that were `read` as data or as `headings`."""
        if lines := sorted({*self.titles, *self.lines}.difference(read, headings)):
            text = excerpt(text for line in lines for text in self.sheet.rows[line])
            log.add(note("unused_rows", rows=self.prefix + spans(lines), text=text))
        if columns := self.unused_columns(read):
            finding = note("unused_columns", columns=", ".join(column.label for column in columns[:30]))
            if finding not in log.findings:
                log.add(finding)
        self._warn_of_notes(log, read, set(headings), columns)
        if self.sheet.spaced:
            self._check_spaces(log, read)

    def _warn_of_notes(self, log: Log, read: Sequence[int], headings: set[int], unused: Sequence[Column]) -> None:
        """A footnote, or a column of any name, may say that a game was not played."""
        unread = sorted(set(self.lines).difference(read))
        notes = [(line, column, self.text(line, column)) for line in unread for column in self.columns]
        for line, column in product(read, unused):
            text = self.text(line, column)
            notes.append((line, column, f"{column.heading} {text}" if flag_in(text) else text))  # a tick under 弃权
        # A footnote that names a round passes for a heading. But a heading's 加赛 has been followed.
        found = [
            (line, column, text)
            for line, column, text in notes
            if FORFEIT_WORD.search(text) or DOUBT_WORD.search(text) or PLAYOFF_WORD.search(text)
            if not (line in headings and PLAYOFF_WORD.search(text))
        ]
        for line, column, text in found[:MAX_NOTES]:
            log.add(warning("unread_note", self.place(line, column), note=excerpt([text])))

    def _check_spaces(self, log: Log, read: Sequence[int]) -> None:
        width = self.sheet.filled_width(self.header_lines[0])
        if long := [line for line in read if self.sheet.filled_width(line) > width]:
            log.add(error("uneven_spaces", rows=spans(long[:MAX_NOTES])))
        if short := [line for line in read if self.sheet.filled_width(line) < width]:
            log.add(warning("uneven_spaces.short", rows=spans(short[:MAX_NOTES])))
