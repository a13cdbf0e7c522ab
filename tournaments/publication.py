"""What the public sees of an event."""

from dataclasses import dataclass

from django.utils import timezone

from ratings.engine.records import Line, System
from ratings.projection import EventChanges, event_changes
from tournaments import queries
from tournaments.models import Event, Report
from tournaments.report.draft import Draft, Row
from tournaments.report.games import tally
from tournaments.report.standings import ranks


@dataclass(frozen=True)
class PlayerResult:
    row: Row
    rank: int | None
    rating: int | None  # on the opening list
    performance: int | None
    line: Line | None

    @property
    def tally(self) -> tuple[int, int, int]:
        return tally(self.row)


@dataclass(frozen=True)
class Results:
    draft: Draft
    ranks: dict[int, int]
    players: list[PlayerResult]
    changes: EventChanges | None


def stage_of(event: Event) -> str:
    """Where the report stands, without saying what is in it."""
    states = set(event.reports.values_list("state", flat=True))
    if Report.State.APPROVED in states:
        return "approved"
    if Report.State.SUBMITTED in states:
        return "under_review"
    return "awaiting_report" if event.last_day < timezone.localdate() else "scheduled"


def results_of(event: Event) -> Results | None:
    report = queries.approved_report(event)
    if report is None or report.result is None:
        return None
    draft = queries.settled_draft(report)
    placed, changes = ranks(draft, System(event.system)), event_changes(report.result)
    keys = dict(report.entrants.values_list("no", "player"))
    players = [
        PlayerResult(row, placed.get(row.no), *(changes.of(keys[row.no]) if changes else (None, None, None)))
        for row in sorted(draft.rows, key=lambda row: (row.no not in placed, placed.get(row.no), row.no))
    ]
    return Results(draft, placed, players, changes)
