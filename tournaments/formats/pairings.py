"""The rows of a game list or a pairing sheet, each with its round."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from federation.findings import UnreadableError, error, warning
from federation.names import tidy
from tournaments.formats import values
from tournaments.formats.headings import BLACK, RED, Field, round_in_cell, round_in_title
from tournaments.formats.log import Log, check_round, excerpt
from tournaments.formats.results import is_result, score_in
from tournaments.formats.table import CAPTION, Column, Table

PLAYOFF_TITLE = re.compile(r"加[赛賽]|play-?off", re.IGNORECASE)


@dataclass(frozen=True)
class Seat:
    name: str
    unit: str
    id: str
    number: int | None
    team: str
    source: str


@dataclass(frozen=True)
class Pairing:
    round: int
    red: Seat | None  # None opposite a bye
    black: Seat | None
    result: str
    source: str
    playoff: bool
    board: int | None
    note: str


def rounds_of(tables: Sequence[Table]) -> set[int]:
    """The rounds that one sheet speaks of, without reading its games."""
    found = {round_in_title(tables[0].sheet.name)}
    for table in tables:
        if columns := table.having(Field.ROUND):
            return set(filter(None, map(round_in_cell, table.values(columns[0]))))
        lines = (*table.titles, *table.header_lines, *table.lines)
        found.update(round_in_title(" ".join(table.sheet.rows[line])) for line in lines)
    return set(filter(None, found))


def read_pairings(tables: Sequence[Table], log: Log) -> list[Pairing]:
    pairings: list[Pairing] = []
    previous: _Reader | None = None
    for table in tables:
        reader = _Reader(table, log)
        if previous and previous.table.sheet is table.sheet:
            reader.round, reader.playoffs = previous.round, previous.playoffs
        pairings += reader.pairings()
        previous = reader
    return pairings


class _Side:
    def __init__(self, table: Table, side: str, log: Log) -> None:
        self.table = table
        self.name = table.choose(log, Field.NAME, side=side) or table.columns[0]
        self.unit = table.choose(log, Field.UNIT, Field.TEAM, Field.FEDERATION, side=side)
        self.team = table.choose(log, Field.TEAM, side=side)
        self.id = table.choose(log, Field.ID, side=side)
        self.number = table.choose(log, Field.NO, side=side)
        if either := table.choose(log, Field.NO_OR_ID, side=side):
            both_sides = (*table.having(Field.NO_OR_ID, RED), *table.having(Field.NO_OR_ID, BLACK))
            if values.are_start_numbers(text for column in both_sides for text in table.values(column)):
                self.number = either
            else:
                self.id = self.id or either

    def seat(self, line: int) -> Seat:
        table = self.table
        id = table.text(line, self.id)
        return Seat(
            name=tidy(table.text(line, self.name)),
            unit=tidy(table.spread_text(line, self.unit)),
            id=id if values.is_given(id) else "",
            number=values.number_in(table.text(line, self.number)),
            team=tidy(table.spread_text(line, self.team)),
            source=table.cell(line, self.name),
        )


class _Reader:
    def __init__(self, table: Table, log: Log) -> None:
        self.table, self.log = table, log
        if len(table.having(Field.NAME, RED)) > 1 and len(table.having(Field.NAME, BLACK)) > 1:
            raise UnreadableError(error("tables_side_by_side", table.heading_place(table.having(Field.NAME, RED)[1])))
        self.red, self.black = _Side(table, RED, log), _Side(table, BLACK, log)
        self.results = self._result_columns()
        self.round_column, self.playoff, self.board, self.note = (
            table.choose(log, field) for field in (Field.ROUND, Field.PLAYOFF, Field.BOARD, Field.NOTE)
        )
        stated = Counter(table.values(self.round_column)) if self.round_column else Counter()
        self.round_stated_once = max(stated.values(), default=1) == 1  # beside each round's first game only
        self.round = round_in_title(table.sheet.name)
        self.playoffs = bool(PLAYOFF_TITLE.search(table.sheet.name))

    def _result_columns(self) -> list[Column]:
        """One for the result, or one for each side's points."""
        if column := self.table.choose(self.log, Field.RESULT, Field.SCORE):
            return [column]
        sides = [self.table.choose(self.log, Field.RESULT, Field.SCORE, side=side) for side in (RED, BLACK)]
        if sides[0] and sides[1]:
            return [sides[0], sides[1]]
        for column in self.table.columns:
            texts = self.table.values(column)
            if not column.heading and sum(map(is_result, texts)) * 2 > len(texts):
                self.table.used.add(column.index)
                return [column]
        raise UnreadableError(error("missing_result_column", self.table.heading_place(self.red.name)))

    def pairings(self) -> Iterator[Pairing]:
        table = self.table
        body = set(table.lines)
        read, headings = [], []
        for line in sorted((*table.titles, *table.header_lines, *table.lines)):
            if line in body and self._is_game(line):
                read.append(line)
                if pairing := self._pairing(line):
                    yield pairing
            elif self._take_heading(line):
                headings.append(line)
        table.note_unused(self.log, read, headings)
        between = self.black.name.index < self.results[0].index < self.red.name.index
        if between and len(self.results) == 1 and any(score_in(self._result(line)) for line in read):
            self.log.add(warning("black_stands_first", table.heading_place(self.results[0])))

    def _result(self, line: int) -> str:
        texts = [self.table.text(line, column) for column in self.results]
        return ":".join(texts) if all(texts) else "".join(texts)

    def _is_game(self, line: int) -> bool:
        table = self.table
        names = [name for side in (self.red, self.black) if any(map(str.isalnum, name := table.text(line, side.name)))]
        result = self._result(line)
        if is_result(result) or (names and round_in_cell(table.text(line, self.round_column))):
            return True
        if len(names) == 2 and result and not CAPTION.search("".join(names)):
            return True
        if not names or table.is_caption(line) or any(map(round_in_title, names)):
            return False
        return sum(map(bool, table.sheet.rows[line])) > 1

    def _take_heading(self, line: int) -> bool:
        text = " ".join(filter(None, self.table.sheet.rows[line]))
        playoffs = line not in self.table.header_lines and bool(PLAYOFF_TITLE.search(text))
        if round := round_in_title(text):
            self.round, self.playoffs = round, playoffs or bool(PLAYOFF_TITLE.search(self.table.sheet.name))
            return True
        if playoffs and len(text) < 12:  # a heading, not a sentence about the rules
            self.playoffs = True
            return True
        return False

    def _round(self, line: int) -> int | None:
        table, column = self.table, self.round_column
        text = table.spread_text(line, column)
        if column and (text or not (self.round and self.round_stated_once)):
            round = round_in_cell(text) or values.number_in(text)
            if round is None:
                wording = "unreadable_value.round" if text else "missing_round.game"
                self.log.add(error(wording, table.place(line, column), text=excerpt([text])))
                return None
            self.playoffs &= round == self.round
            self.round = round
        if self.round is None:
            raise UnreadableError(error("missing_round.games", table.place(line, self.red.name)))
        check_round(self.round, table.cell(line, column or self.red.name))
        return self.round

    def _pairing(self, line: int) -> Pairing | None:
        table = self.table
        round = self._round(line)
        result, note = self._result(line), table.text(line, self.note)
        seats = [self.red.seat(line), self.black.seat(line)]
        red, black = (seat if values.is_given(seat.name) and not values.is_bye(seat.name) else None for seat in seats)
        if not (red and black):
            is_bye = any(map(values.is_bye, (result, note, *(seat.name for seat in seats))))
            if not (is_bye and (red or black)):
                place = table.place(line, (self.black if red else self.red).name)
                self.log.add(error("nameless_row", place, text=excerpt(table.sheet.rows[line])))
                return None
        playoff = values.flag_in(table.text(line, self.playoff))
        if playoff is None and self.playoff:
            text = table.text(line, self.playoff)
            self.log.add(error("unreadable_value.flag", table.place(line, self.playoff), text=excerpt([text])))
        if round is None:
            return None
        board = values.ordinal_in(table.text(line, self.board))
        source = table.cell(line, self.results[0])
        return Pairing(round, red, black, result, source, bool(playoff) or self.playoffs, board, note)
