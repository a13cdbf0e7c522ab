"""Each row of a game list or a pairing sheet is given its round."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from federation.core.findings import NOWHERE, Place, UnreadableError, error
from federation.core.names import name_key, unit_key
from tournaments.crosstable.cells import OTHER_COLOUR, Result
from tournaments.crosstable.draft import Scoring
from tournaments.formats import values
from tournaments.formats.headings import BLACK, COLOUR_WORD, RED, TEAM_SIDES, Field, round_in_cell, round_in_title
from tournaments.formats.log import Log, check_round, excerpt
from tournaments.formats.result_columns import find_result
from tournaments.formats.results import BY_FORFEIT, is_result, outcome_of
from tournaments.formats.seats import Seat, SeatColumns
from tournaments.formats.table import CAPTION, SheetTable

PLAYOFF_TITLE = values.PLAYOFF_WORD
MATCH_AND_BOARD = re.compile(r"^[0-9]+[./-](?=[1-9])")  # 3.1 is the first board of the third match


@dataclass(frozen=True)
class Sides:
    """It says what a table's header says of the two seats, 0 for `Pairing.red` and 1 for `Pairing.black`."""

    names_colours: bool = True
    are_teams: bool = False  # home and away, whose colours change from board to board
    left: int = 0
    first: int | None = None  # whose result comes first
    result_between: bool = False
    is_own_format: bool = False  # whose columns may stand in any order
    place: Place = NOWHERE
    hints_at_black: bool = False  # the result's heading speaks of Black, without saying plainly who comes first


@dataclass(frozen=True)
class Pairing:
    round: int  # 0 if the file has none
    red: Seat | None  # None opposite a bye. Whether this seat had Red is for `orientation` to say
    black: Seat | None
    result: str
    source: str
    playoff: bool
    board: int | None
    note: str
    sides: Sides = Sides()
    colour: str = ""  # of the seat `red`, where the row states it
    absence: Result = Result.WIN  # what a round with no opponent is worth, unless the result says
    group: str = ""
    text: str = ""  # the names and the result, in the file's order


def rounds_of(tables: Sequence[SheetTable]) -> set[int]:
    """It returns the rounds that one sheet speaks of, without reading its games."""
    found = {round_in_title(tables[0].sheet.name)}
    for table in tables:
        if columns := table.having(Field.ROUND):
            return set(filter(None, map(round_in_cell, table.values(columns[0]))))
        lines = (*table.titles, *table.header_lines, *table.lines)
        found.update(round_in_title(" ".join(table.sheet.rows[line])) for line in lines)
    return set(filter(None, found))


def read_pairings(tables: Sequence[SheetTable], log: Log) -> list[Pairing]:
    pairings: list[Pairing] = []
    previous: _Reader | None = None
    for table in tables:
        reader = _Reader(table, log)
        if previous and previous.table.sheet is table.sheet:
            reader.round, reader.playoffs = previous.round, previous.playoffs
        pairings += reader.pairings()
        previous = reader
    return pairings


class _Reader:
    def __init__(self, table: SheetTable, log: Log) -> None:
        self.table, self.log = table, log
        if len(table.having(Field.NAME, RED)) > 1 and len(table.having(Field.NAME, BLACK)) > 1:
            raise UnreadableError(error("tables_side_by_side", table.heading_place(table.having(Field.NAME, RED)[1])))
        self.red, self.black = SeatColumns(table, RED, log), SeatColumns(table, BLACK, log)
        self.result = find_result(table, log)
        self.sides = self._sides()
        self.round_column, self.playoff, self.board, self.note, self.colour, _ = (
            table.choose(log, field)
            for field in (Field.ROUND, Field.PLAYOFF, Field.BOARD, Field.NOTE, Field.COLOUR, Field.GROUP)
        )
        stated = Counter(table.values(self.round_column)) if self.round_column else Counter()
        self.round_column = self.round_column if stated else None
        self.round_stated_once = max(stated.values(), default=1) == 1  # beside each round's first game only
        self.round = round_in_title(table.sheet.name)
        self.playoffs = bool(PLAYOFF_TITLE.search(table.sheet.name))
        columns = (column for side in (self.red, self.black) for column in (side.unit, side.team) if column)
        self.units = {unit_key(text) for column in columns for text in set(table.values(column))}

    def _sides(self) -> Sides:
        table, red, black, result = self.table, self.red.name.index, self.black.name.index, self.result.columns[0]
        sided = [column for column in table.columns if column.meaning.side and column.meaning.field is not Field.COLOUR]
        headings = name_key(" ".join(column.heading for column in sided))
        names_colours = bool(COLOUR_WORD.search(headings))
        return Sides(
            names_colours=names_colours,
            are_teams=not names_colours and any(word in headings for word in TEAM_SIDES),
            left=int(black < red),
            first={RED: 0, BLACK: 1}.get(self.result.first),
            result_between=min(red, black) < result.index < max(red, black),
            is_own_format={"red", "red_unit", "black", "black_unit"} <= {column.heading.lower() for column in sided},
            place=table.heading_place(result),
            hints_at_black=self.result.hints_at_black,
        )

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

    def _is_game(self, line: int) -> bool:
        table = self.table
        names = [name for side in (self.red, self.black) if any(map(str.isalnum, name := table.text(line, side.name)))]
        result = self.result.text(line)
        is_rule = not any(map(str.isalnum, "".join(table.sheet.rows[line])))
        if is_rule or (len(names) == 2 and self._is_match(line, names)):
            return False
        if is_result(result) or (names and round_in_cell(table.text(line, self.round_column))):
            return True
        if len(names) == 2 and result and not CAPTION.search("".join(names)):
            return True
        if not names or table.is_caption(line) or any(map(round_in_title, names)):
            return False
        return sum(map(bool, table.sheet.rows[line])) > 1

    def _is_match(self, line: int, names: list[str]) -> bool:
        """It is true for a team match's own line, above its boards."""
        return not self.table.text(line, self.red.unit) and all(unit_key(name) in self.units for name in names)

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
        if self.round and PLAYOFF_TITLE.search(text) and not round_in_title(text):
            return self.round
        if column and (text or not (self.round and self.round_stated_once)):
            round = round_in_cell(text) or values.number_in(text) or round_in_title(text)
            if round is None:
                wording = "unreadable_value.round" if text else "missing_round.game"
                self.log.add(error(wording, table.place(line, column), text=excerpt([text])))
                return None
            self.playoffs &= round == self.round
            self.round = round
        if self.round is None:
            return 0
        check_round(self.round, table.cell(line, column or self.red.name))
        return self.round

    def _pairing(self, line: int) -> Pairing | None:
        table = self.table
        round = self._round(line)
        result, note = self.result.text(line), table.text(line, self.note)
        seats = [self.red.seat(line), self.black.seat(line)]
        red, black = (s if values.is_given(s.name) and values.absence_in(s.name) is None else None for s in seats)
        absence: Result | None = Result.WIN
        if not (red and black):
            absence = _absence(seats, result, note)
            if absence is None or not (red or black):
                place = table.place(line, (self.black if red else self.red).name)
                self.log.add(error("nameless_row", place, text=excerpt(table.sheet.rows[line])))
                return None
        playoff = values.flag_in(table.text(line, self.playoff))
        if playoff is None and self.playoff:
            text = table.text(line, self.playoff)
            self.log.add(error("unreadable_value.flag", table.place(line, self.playoff), text=excerpt([text])))
        if round is None:
            return None
        left, right = seats[self.sides.left], seats[1 - self.sides.left]
        of_left = values.colour_in(table.text(line, self.colour))
        stated = OTHER_COLOUR[of_left] if self.sides.left else of_left
        return Pairing(
            round,
            red,
            black,
            self._by_seat(result, seats),
            source=table.cell(line, self.result.columns[0]),
            playoff=bool(playoff or self.playoffs or PLAYOFF_TITLE.search(table.text(line, self.round_column))),
            board=values.ordinal_in(MATCH_AND_BOARD.sub("", table.text(line, self.board))),
            note=note or " ".join(seat.name + seat.remark for seat in seats if seat.remark),
            sides=self.sides,
            colour=seats[0].colour or OTHER_COLOUR[seats[1].colour] or stated,
            absence=Result.WIN if absence is None else absence,
            group=table.groups.get(line, ""),
            text=f"{left.name} {result} {right.name}",
        )

    def _by_seat(self, result: str, seats: Sequence[Seat]) -> str:
        """It returns a result that names its winner, in words that name the seat and leave the colours alone."""
        said = name_key(result)
        winner = said.removesuffix("胜") if said.endswith("胜") else said if self.result.names_winner else ""
        won = [word for word, seat in zip(("主胜", "客胜"), seats, strict=True) if winner == name_key(seat.name)]
        return won[0] if winner and len(won) == 1 else result


def _absence(seats: Sequence[Seat], result: str, note: str) -> Result | None:
    """It says why a seat is empty. None if nothing says, as the name may have been lost."""
    texts = (*(seat.name for seat in seats), result, note, *(seat.remark for seat in seats))
    if found := [worth for text in texts if (worth := values.absence_in(text)) is not None]:
        return found[0]
    if outcome_of(result, Scoring.TWO) in BY_FORFEIT.values():
        return Result.FORFEIT_WIN
    return Result.WIN if all(seat.name for seat in seats) else None  # a dash
