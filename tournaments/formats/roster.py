"""The players of a table are read here, without their results."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeVar

from federation.core.findings import UnreadableError, error, warning
from federation.core.names import tidy
from tournaments.crosstable.draft import Identity, Row
from tournaments.formats import values
from tournaments.formats.headings import Field, Meaning
from tournaments.formats.log import Log, check_players, excerpt
from tournaments.formats.table import SUMS, Column, SheetTable

T = TypeVar("T")
GAME_LIKE = re.compile(r"(?:[0-9]{1,5} ?[rwb先后後红紅黑] ?\S{1,3}|(?:[+=-][rwb]|[先后後][胜勝和负負]) ?[0-9]{1,5})")
RESULT_LIKE = re.compile(
    rf"{GAME_LIKE.pattern}.*|[0-9]{{1,3}}(\.5)?|[0-9]+:?[wdl]|[wdl][0-9]+|[½胜勝和负負]|bye|[轮輪]空"
)


@dataclass(frozen=True)
class RosterRow:
    row: Row  # numbered by position, until `numbering` has seen the opponents
    lines: tuple[int, ...]  # some programs give each player two

    @property
    def is_dummy(self) -> bool:
        """Pairing programs even up an odd field with a player called 轮空."""
        return values.absence_in(self.row.name) is not None


class Roster:
    def __init__(self, table: SheetTable, results: Sequence[Column], log: Log, *, exact: bool = False) -> None:
        """An `exact` table is the product's own export, where every numbered row is a player."""
        self.table, self.results, self.log, self.exact = table, results, log, exact
        _settle_no_or_id(table)
        self.numbers = [column for column in table.having(Field.NO) if table.values(column)]
        self.columns = {
            field: table.choose(log, field)
            for field in (
                Field.NAME, Field.ID, Field.RANK, Field.TEAM, Field.BOARD, Field.NOTE, Field.ADJUSTMENT, Field.RESERVE,
                Field.IDENTITY, Field.SEX, Field.FOULS,
            )
        }  # fmt: skip
        self.columns[Field.UNIT] = table.choose(log, Field.UNIT, Field.TEAM, Field.FEDERATION)
        self.columns[Field.TOTAL] = table.choose(log, Field.TOTAL, Field.POINTS, Field.SCORE)
        if self.columns[Field.UNIT] == self.columns[Field.TEAM] and not self.columns[Field.BOARD]:
            self.columns[Field.TEAM] = None  # individual events call a player's unit 代表队 too
        self.name = self.columns[Field.NAME] or table.columns[0]
        table.used.update(column.index for column in (*results, *self.numbers))

    def entrants(self) -> list[RosterRow]:
        lines = [line for line in self.table.lines if self._is_data(line)]
        groups = self._grouped(lines)
        check_players(len(groups) - sum(values.is_bye(self.table.text(g[0], self.name)) for g in groups[-1:]))
        if not groups and not self.exact:
            raise UnreadableError(error("no_players", self.table.heading_place(self.name)))
        self._refuse_unread_games(lines)
        self.table.note_unused(self.log, lines)
        return [RosterRow(self._row(position, group[0]), group) for position, group in enumerate(groups, 1)]

    def _is_data(self, line: int) -> bool:
        table = self.table
        name = table.text(line, self.name)
        keys: Sequence[Column | None] = self.numbers or (self.columns[Field.RANK],)
        if any(values.number_in(table.text(line, column)) for column in keys):
            # A form may be numbered further than it was filled in.
            return self.exact or bool(name) or sum(map(bool, table.sheet.rows[line])) > 1
        texts = [values.plain(table.text(line, column)) for column in self.results]
        if any(GAME_LIKE.fullmatch(text) for text in texts):
            return True
        if any(SUMS.fullmatch(text) for text in (name, next(filter(None, table.sheet.rows[line])))):
            return False
        results = sum(bool(RESULT_LIKE.fullmatch(text)) for text in texts)
        if results or table.is_caption(line):
            return results > 1 or not table.is_caption(line)  # a signature may have a number beside it, but not several
        details = any(table.text(line, self.columns[field]) for field in (Field.ID, Field.UNIT, Field.TOTAL))
        return details and any(map(str.isalpha, name))

    def _grouped(self, lines: list[int]) -> list[tuple[int, ...]]:
        named = [bool(self.table.text(line, self.name)) for line in lines]
        if not self.exact and len(lines) > 2 and named == [True, False] * (len(lines) // 2):
            pairs = list(zip(lines[::2], lines[1::2], strict=True))
            if not any(self.table.text(second, column) for _, second in pairs for column in self.numbers):
                return list(pairs)
        return [(line,) for line in lines]

    def _refuse_unread_games(self, lines: list[int]) -> None:
        for column in self.table.unused_columns(lines):
            for line in lines:
                if GAME_LIKE.fullmatch(values.plain(text := self.table.text(line, column))):
                    self.log.add(error("unknown_column", self.table.place(line, column), text=text))
                    break

    def _row(self, position: int, line: int) -> Row:
        table, columns = self.table, self.columns
        name = table.text(line, self.name)
        if not name and not self.exact:
            self.log.add(error("nameless_row", table.place(line, self.name), text=excerpt(table.sheet.rows[line])))
        id = table.text(line, columns[Field.ID])
        return Row(
            no=position,
            name=tidy(name),
            id=id if values.is_given(id) else "",
            unit=tidy(table.spread_text(line, columns[Field.UNIT])),
            rank=self._value(line, Field.RANK, values.ordinal_in, "unreadable_value.rank"),
            total=self._value(line, Field.TOTAL, values.points_in, "ignored_value.total"),
            adjustment=self._value(line, Field.ADJUSTMENT, values.points_in, "unreadable_value.points") or Decimal(0),
            fouls=self._value(line, Field.FOULS, values.count_in, "unreadable_value.fouls") or 0,
            note=table.text(line, columns[Field.NOTE]),
            team=tidy(table.spread_text(line, columns[Field.TEAM])),
            board=self._value(line, Field.BOARD, values.ordinal_in, "unreadable_value.board"),
            reserve=bool(self._value(line, Field.RESERVE, values.flag_in, "unreadable_value.flag")),
            identity=self._value(line, Field.IDENTITY, values.identity_in, "unreadable_value.identity")
            or Identity.REGISTERED,
            sex=self._value(line, Field.SEX, values.sex_in, "ignored_value.sex") or "",
            source=table.cell(line, self.name),
        )

    def _value(self, line: int, field: Field, read: Callable[[str], T | None], wording: str) -> T | None:
        column = self.columns[field]
        text = self.table.spread_text(line, column)
        if column is None or not values.is_given(text):
            return None
        value = read(text)
        if value is None:
            finding = warning if wording.startswith("ignored") else error
            self.log.add(finding(wording, self.table.place(line, column), text=excerpt([text])))
        return value


def _settle_no_or_id(table: SheetTable) -> None:
    for column in table.having(Field.NO_OR_ID):
        field = Field.NO if values.are_start_numbers(table.values(column)) else Field.ID
        table.columns[column.index] = replace(column, meaning=Meaning(field))
