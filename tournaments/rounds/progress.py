"""The control room shows how far each section has got, and what it needs next."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.functional import cached_property

from federation.core.models import User
from ratings.national.engine.records import System
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.queries import sections_on
from tournaments.events.models import SYSTEMS, Event, Report
from tournaments.events.permissions import standing
from tournaments.events.queries import latest_report
from tournaments.pairing.suggestions import Format, suggested
from tournaments.rounds import pairings
from tournaments.rounds.models import Board
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import sections, starters

MOVES_IN_A_GAME = 60


class Step(StrEnum):
    WAIT = "wait"  # for the approval to hold it, or for entries
    CHECK_IN = "check_in"
    DRAW = "draw"
    PAIR = "pair"
    PUBLISH = "publish"
    RESULTS = "results"
    PLAYOFF = "playoff"
    FILE = "file"
    SIGN = "sign"
    DONE = "done"


@dataclass
class Progress:
    section: Section
    user: User
    entered: int
    present: int
    uses_check_in: bool  # anywhere in the competition
    is_behind: bool = False

    @cached_property
    def sheet(self) -> Scoresheet:
        return Scoresheet(sections.play_of(self.section))

    @cached_property
    def edits(self) -> bool:
        return standing(self.user, self.section.event).edits

    @cached_property
    def report(self) -> Report:
        return latest_report(self.section.event)

    @cached_property
    def step(self) -> Step:
        sheet = self.sheet
        if self.section.event.sanction != Event.Sanction.GRANTED:
            return Step.WAIT
        if self.report.state != Report.State.DRAFT or (self.report.number > 1 and not sheet.starters):
            return Step.DONE
        if sections.is_over(sheet):
            return Step.SIGN
        if sheet.play.is_from_files:
            return Step.FILE
        if not sheet.starters:
            return (
                Step.WAIT
                if self.entered < 2
                else Step.CHECK_IN
                if self.uses_check_in and self.present < 2
                else Step.DRAW
            )
        is_all_paired = len(sheet.rounds) == sheet.planned_rounds
        if any(is_all_paired or not board.is_postponed for board in self.missing):
            return Step.RESULTS
        if sheet.play.system is System.KNOCKOUT and sheet.rounds and pairings.level_tables(sheet, sheet.rounds[-1]):
            return Step.PLAYOFF
        return Step.PUBLISH if sheet.proposed else Step.PAIR

    @property
    def is_ready(self) -> bool:
        return self.edits and self.step in (Step.PAIR, Step.PUBLISH)

    @property
    def can_draw(self) -> bool:
        return self.edits and self.step is Step.DRAW

    @property
    def seen(self) -> str:
        """It changes with anything that the next step depends on."""
        return f"{self.step}:{self.sheet.play.version}:{self.players if not self.sheet.starters else ''}"

    @cached_property
    def missing(self) -> list[Board]:
        """Rounds that are published ahead are not missing their results yet."""
        return [board for board in self.sheet.pending() if board.round.number <= self.sheet.current_round]

    @property
    def missing_tables(self) -> list[tuple[Board, int | None]]:
        first = {(board.round.number, board.table): board for board in reversed(self.missing)}
        return [(board, board.round.hall_table(board.table)) for board in reversed(first.values())]

    @property
    def minutes_in_play(self) -> int | None:
        is_the_last = self.step is Step.RESULTS and self.sheet.current_round == len(self.sheet.rounds)
        began = self.sheet.rounds[-1].published_at if is_the_last else None
        return (timezone.now() - began) // timedelta(minutes=1) if began else None

    @property
    def is_late(self) -> bool:
        """Its round has outlasted both clocks, or most other sections have gone on."""
        event = self.section.event
        longest = 2 * ((event.minutes or 0) + (event.increment or 0) * MOVES_IN_A_GAME // 60)
        return self.is_behind or 0 < longest < (self.minutes_in_play or 0)

    @cached_property
    def latecomers(self) -> list[Entry]:
        """They have checked in since the draw."""
        play = self.sheet.play
        is_open = self.step in (Step.PAIR, Step.PUBLISH, Step.RESULTS) and self.present
        return [entry for entry in starters.without_a_number(play) if entry.checked_in] if is_open else []

    @property
    def players(self) -> int:
        return len(self.sheet.starters) or (self.present if self.uses_check_in and self.present else self.entered)

    @cached_property
    def suggestion(self) -> Format | None:
        event = self.section.event
        if self.sheet.rounds or event.double or self.step in (Step.FILE, Step.SIGN, Step.DONE):
            return None
        return suggested(self.players, System(event.system), event.rounds)

    @property
    def suggested_system(self) -> object:
        return SYSTEMS[self.suggestion.system] if self.suggestion else ""


def progress_of(user: User, competition: Competition, only: int | None = None) -> list[Progress]:
    counts = {"entered": Count("entries"), "present": Count("entries", filter=Q(entries__checked_in=True))}
    rows = sections_on(competition).annotate(**counts)
    uses_check_in = competition.entries.filter(checked_in=True).exists()
    chosen = rows.filter(pk=only) if only else rows.order_by("pk")
    found = [Progress(each, user, each.entered, each.present, uses_check_in) for each in chosen]  # type: ignore[attr-defined]
    finished = [each.sheet.current_round - (each.step is Step.RESULTS) for each in found if each.sheet.rounds]
    for each in (each for each in found if each.step is Step.RESULTS):
        each.is_behind = 2 * sum(round >= each.sheet.current_round for round in finished) > len(finished)
    return found
