"""Everyday events are rated in the pool of their time control (docs/reference/open-ratings.md)."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from federation.core.findings import Finding, warning
from federation.core.models import User
from federation.web.panels import Panel
from ratings.national.closing.services.results import record_result
from ratings.national.models import Result
from ratings.pools.models import Step
from ratings.pools.queries.players import rulebook_on
from ratings.pools.queries.starts import ratings_for_entry
from ratings.pools.rules import Pool, rate_event
from ratings.pools.services import rating
from tournaments.crosstable.draft import Row, Scoring
from tournaments.crosstable.games import tally
from tournaments.events.models import Event, Report
from tournaments.events.queries import twin_of
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.matching import Match
from tournaments.reports.signals import open_report_sent
from tournaments.reports.tracks.base import PlayerFigures, TrackHandler, names_left_alone


class OpenHandler(TrackHandler):
    results_template = "tournaments/reports/open_results.html"

    def entry_ratings(self, event: Event, players: Sequence[int]) -> dict[int, int]:
        return ratings_for_entry(_pool(event), players, event.rulebook, event.first_day)

    def findings(self, report: Report, event: Event, field: Sequence[Match], fingerprint: str) -> Iterator[Finding]:
        # A few club-mates may well repeat their results. The other event goes unnamed, as it may be pseudonymous.
        if twin_of(event, fingerprint):
            yield warning("duplicate_report.open")
        yield from names_left_alone(field, "name_changed.open")

    def projection(self, assessment: Assessment) -> Panel | None:
        event, result = assessment.event, assessment.result()
        rows = {match.key: match.row for match in assessment.matches.values()}
        before, _new = rating.standings_before(result, _pool(event), rows, event.rulebook)
        rated = rate_event(result.games, before, event.rulebook)
        outcomes = [
            (row, _points(row, assessment.draft.scoring), rated[key]) for key, row in rows.items() if key in rated
        ]
        return Panel("tournaments/reports/open_projection.html", {"outcomes": outcomes}) if outcomes else None

    def follow_sending(self, actor: User, report: Report) -> None:
        open_report_sent.send(Report, actor=actor, report=report)

    def feed(self, report: Report, assessment: Assessment) -> Result:
        event = assessment.event
        result = record_result(assessment.result(), event.name, report.number, assessment.unplayed(), _pool(event))
        rating.place(result, rulebook_on(event.last_day), is_public=not event.pseudonymous)
        return result

    def withdraw(self, event: Event) -> None:
        rating.withdraw(event.code)

    def figures(self, report: Report, players: dict[int, int]) -> tuple[dict[int, PlayerFigures], None]:
        steps = Step.objects.filter(event=report.result_id)
        moves = {step.player_id: PlayerFigures(step.before, change=step.change) for step in steps}
        return {no: moves[player] for no, player in players.items() if player in moves}, None

    def outcome(self, event: Event) -> str:
        return _("Approved. The open ratings have moved.")


def _points(row: Row, scoring: Scoring) -> Decimal:
    """Only games over the board are rated, so only they are counted."""
    won, drawn, _lost = tally(row)
    return won * scoring.win + drawn * scoring.draw


def _pool(event: Event) -> Pool:
    assert event.pool
    return event.pool
