"""A seat is one side of a row in a game list: who sat there, and what stands beside the name."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from federation.core.findings import error
from federation.core.names import tidy
from tournaments.formats import values
from tournaments.formats.headings import BLACK, RED, Field
from tournaments.formats.log import Log, excerpt
from tournaments.formats.table import SheetTable

MARKED_NAME = re.compile(r"([□■])?\s*(.*?)\s*(?:[(（【\[]\s*(\w{1,5})\s*[)）】\]]|([□■]))?", re.DOTALL)
SPACED_REMARK = re.compile(r"(\w{2,})\s+(弃[权赛]|缺席|未到|退赛|迟到)")


@dataclass(frozen=True)
class Seat:
    name: str
    unit: str
    id: str
    number: int | None
    team: str
    source: str
    points: Decimal | None = None  # as they stand beside the name
    colour: str = ""
    remark: str = ""  # in brackets after the name
    fouls: int = 0


class SeatColumns:
    def __init__(self, table: SheetTable, side: str, log: Log) -> None:
        self.table, self.log = table, log
        self.fouls = table.choose(log, Field.FOULS, side=side)
        self.name = table.choose(log, Field.NAME, side=side) or table.columns[0]
        self.unit = table.choose(log, Field.UNIT, Field.TEAM, Field.FEDERATION, side=side)
        self.team = table.choose(log, Field.TEAM, side=side)
        self.id = table.choose(log, Field.ID, side=side)
        self.number = table.choose(log, Field.NO, side=side)
        self.colour = table.choose(log, Field.COLOUR, side=side)
        self.points = next((c for f in (Field.RUNNING, Field.POINTS, Field.TOTAL) for c in table.having(f, side)), None)
        table.used.update(column.index for column in (self.points, *table.having(Field.GROUP, side)) if column)
        if either := table.choose(log, Field.NO_OR_ID, side=side):
            both_sides = (*table.having(Field.NO_OR_ID, RED), *table.having(Field.NO_OR_ID, BLACK))
            if values.are_start_numbers(text for column in both_sides for text in table.values(column)):
                self.number = either
            else:
                self.id = self.id or either

    def seat(self, line: int) -> Seat:
        table = self.table
        id = table.text(line, self.id)
        name, colour, remark = _marked(table.text(line, self.name))
        return Seat(
            name=name,
            unit=tidy(table.spread_text(line, self.unit)),
            id=id if values.is_given(id) else "",
            number=values.number_in(table.text(line, self.number)),
            team=tidy(table.spread_text(line, self.team)),
            source=table.cell(line, self.name),
            points=values.points_in(table.text(line, self.points)) if self.points else None,
            colour=colour or values.colour_in(table.text(line, self.colour)),
            remark=remark,
            fouls=self._fouls(line),
        )

    def _fouls(self, line: int) -> int:
        if self.fouls is None:
            return 0
        if (count := values.count_in(text := self.table.text(line, self.fouls))) is None:
            self.log.add(error("unreadable_value.fouls", self.table.place(line, self.fouls), text=excerpt([text])))
        return count or 0


@lru_cache(maxsize=20_000)
def _marked(text: str) -> tuple[str, str, str]:
    """It returns the name, and the colour or the absence that is marked beside it. Other brackets tell namesakes
    apart."""
    if spaced := SPACED_REMARK.fullmatch(text[:200]):
        text = f"{spaced[1]}({spaced[2]})"
    box, name, remark, last_box = marked.groups("") if (marked := MARKED_NAME.fullmatch(text[:200])) else [""] * 4
    if not name or name == text[:200]:
        return tidy(text), "", ""
    colour = values.colour_in(box or last_box or remark)
    if not remark or values.colour_in(remark):
        return tidy(name), colour, ""
    if values.absence_in(remark) is not None or values.DOUBT_WORD.search(remark):
        return tidy(name), colour, remark
    return tidy(text.removeprefix(box)), colour, ""
