"""An assessment is a report with all that its checks found. `assessment.assess` makes one."""

from dataclasses import dataclass

from federation.core.findings import Finding, errors_in, warnings_in, worst_first
from ratings.national.closing.digests import digest
from ratings.national.engine.records import EventResult, System
from tournaments.checks.eligibility import Condition
from tournaments.checks.structure import rated_as
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import played_games, unplayed_games
from tournaments.events.models import Event
from tournaments.reports.matching import Match


@dataclass(frozen=True)
class Assessment:
    event: Event  # as the report states it
    draft: Draft
    matches: dict[int, Match]
    ratings: dict[int, int]  # by row number, on the list in force
    ranks: dict[int, int]
    conditions: list[Condition]
    report_findings: list[Finding]  # what the arbiters can fix; an error among them stops the signature

    @property
    def findings(self) -> list[Finding]:
        unmet = (condition.finding for condition in self.conditions if not condition.met)
        return worst_first([*unmet, *self.report_findings])

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.findings)

    @property
    def warnings(self) -> list[Finding]:
        return warnings_in(self.findings)

    @property
    def checksum(self) -> str:
        """It binds an acknowledgement to the warnings that were shown, in whatever language."""
        return digest([(found.key, found.place.row, found.place.round, found.args) for found in self.warnings])

    @property
    def women(self) -> set[int]:
        return {match.key for match in self.matches.values() if match.is_woman}

    def result(self) -> EventResult:
        keys = {no: match.key for no, match in self.matches.items()}
        games = tuple((keys[red], keys[black], *rest) for red, black, *rest in played_games(self.draft))
        first = frozenset(keys[no] for no, rank in self.ranks.items() if rank == 1)
        system = rated_as(self.draft, System(self.event.system))
        return EventResult(self.event.code, self.event.first_day, self.event.last_day, system, games, first)  # type: ignore[arg-type]

    def unplayed(self) -> list[tuple[int, int, str]]:
        return [(self.matches[no].key, round, kind) for no, round, kind in unplayed_games(self.draft)]
