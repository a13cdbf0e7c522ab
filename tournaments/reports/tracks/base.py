"""A track's handler decides what is checked in a report, and what its approval feeds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from federation.core.findings import Finding, error, warning
from federation.core.models import User
from federation.web.panels import Panel
from ratings.national.engine.records import ChangeLine, System
from ratings.national.models import Result
from ratings.national.players.projection import EventChanges
from ratings.national.queries import ratings_in_force
from tournaments.checks import eligibility
from tournaments.checks.eligibility import Condition
from tournaments.events.models import Event, Report
from tournaments.events.queries import twin_of
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.matching import Match

if TYPE_CHECKING:
    pass


class PlayerFigures(NamedTuple):
    """It says what an approved event did to one player's rating."""

    rating: int | None = None
    performance: int | None = None
    line: ChangeLine | None = None
    change: int | None = None


class TrackHandler:
    """By default an event is sanctioned, signed and reviewed, and its approval does no more than publish it."""

    results_template = "tournaments/reports/plain_results.html"

    def entry_ratings(self, event: Event, players: Sequence[int]) -> dict[int, int]:
        return ratings_in_force(event.first_day, players)

    def conditions_of_event(self, event: Event) -> Iterator[Condition]:
        if event.sanction != Event.Sanction.GRANTED:
            yield eligibility.sanctioned(False)

    def conditions_of_field(self, event: Event, field: Sequence[Match], system: System) -> list[Condition]:
        return []

    def findings(self, report: Report, event: Event, field: Sequence[Match], fingerprint: str) -> Iterable[Finding]:
        """`event` is as the report states it."""
        if twin := twin_of(event, fingerprint):
            yield error("duplicate_report", code=twin.code, name=twin.name)
        yield from names_left_alone(field, "name_changed.unrated")

    def projection(self, assessment: Assessment) -> Panel | None:
        """It returns what approving the report would do to the ratings."""
        return None

    def follow_sending(self, actor: User, report: Report) -> None:
        """It runs inside the transaction that sends a report. It may approve the report."""

    def feed(self, report: Report, assessment: Assessment) -> Result | None:
        """It runs inside the approval's transaction, once every row has its player."""
        return None

    def withdraw(self, event: Event) -> None:
        """It undoes `feed`, inside the transaction that voids the event."""

    def figures(self, report: Report, players: dict[int, int]) -> tuple[dict[int, PlayerFigures], EventChanges | None]:
        """It covers an approved report. Both `players` and the figures go by row number."""
        return {}, None

    def outcome(self, event: Event) -> str:
        """It returns what the desk says once the report is approved."""
        raise NotImplementedError


def names_left_alone(field: Sequence[Match], key: str) -> Iterator[Finding]:
    for match in field:
        if match.renames and match.player:
            yield warning(key, match.row.place(), old=match.player.name)
