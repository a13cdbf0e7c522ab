"""A draft is a report's content, as typed or read from a file. It can hold mistakes, so that they can be fixed in
place."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Literal

from federation.core.findings import Place
from federation.core.names import name_key, unit_key
from ratings.national.engine.records import System

MAX_PLAYERS = 5000
MAX_ROUNDS = 60
MAX_NUMBER = 99_999


class Scoring(StrEnum):
    """This is the event's own points for a win, a draw and a loss."""

    TWO = "2-1-0"
    ONE = "1-0.5-0"
    THREE = "3-1-0"

    @cached_property
    def win(self) -> Decimal:
        return Decimal(self.split("-")[0])

    @cached_property
    def draw(self) -> Decimal:
        return Decimal(self.split("-")[1])


class Identity(StrEnum):
    REGISTERED = ""
    RENAMED = "renamed"  # the player with this ID, who now has this name
    NEWCOMER = "newcomer"  # to be added to the register on approval


@dataclass(frozen=True)
class Row:
    no: int  # unique in the report; cells name opponents by it
    name: str
    id: str = ""
    unit: str = ""
    rank: int | None = None
    cells: tuple[str, ...] = ()  # from round 1, in the notation of `cells`; text that can't be read stays as it is
    total: Decimal | None = None  # as the file states it, in the event's own points
    adjustment: Decimal = Decimal(0)  # given or taken apart from the results, in the event's own points
    note: str = ""
    team: str = ""
    board: int | None = None
    reserve: bool = False
    identity: Identity = Identity.REGISTERED
    sex: Literal["M", "F", ""] = ""  # needed for a newcomer only
    source: str = ""  # where the row stands in the uploaded file, as in `Place.cell`
    cell_sources: tuple[str, ...] = ()
    fouls: int = 0
    is_annulled: bool = False  # left a round robin early: the games are rated, but count in no standings
    # The fields as the file gave them, so that what was typed since can outlast a corrected file.
    as_filed: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def person(self) -> str | tuple[str, str]:
        """The result is equal for two rows that name the same player in the same way."""
        return self.id or (name_key(self.name), unit_key(self.unit))

    def cell(self, round: int) -> str:
        return self.cells[round - 1] if round <= len(self.cells) else ""

    def place(self, round: int | None = None) -> Place:
        known = round is not None and round <= len(self.cell_sources)
        return Place(self.cell_sources[round - 1] if round and known else self.source, self.no, self.name, round)


@dataclass(frozen=True)
class Stage:
    """It runs from its first round until the next stage begins."""

    name: str
    system: System
    first_round: int
    double: bool = False


@dataclass(frozen=True)
class Team:
    name: str
    rank: int | None = None


@dataclass(frozen=True)
class Draft:
    rows: tuple[Row, ...] = ()
    rounds: int = 0
    scoring: Scoring = Scoring.TWO
    stages: tuple[Stage, ...] = ()  # empty for an event of one stage
    teams: tuple[Team, ...] = ()  # the stated team ranks; membership is in the rows
    remarks: str = ""
    tie_breaks: tuple[str, ...] = ()  # empty for the system's default
    bye_counts_lowest: bool = False  # among the opponents' points
