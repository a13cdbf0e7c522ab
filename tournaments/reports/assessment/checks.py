"""A report passes the checks of all events, and those of its track."""

from collections.abc import Iterator, Mapping

from django.utils import timezone

from federation.core.findings import Finding, error, warning, warnings_in, worst_first
from federation.core.pdf import unprintable
from ratings.national.closing.digests import digest
from ratings.national.engine.records import WIN, System
from tournaments.checks.consistency import check_consistency
from tournaments.checks.eligibility import Condition
from tournaments.checks.structure import check_structure, rated_as
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import field_of, played_games
from tournaments.crosstable.standings import ranks
from tournaments.events.models import FINDINGS_JSON, Event, Report
from tournaments.events.queries import first_sent
from tournaments.reports.assessment.discipline import check_players
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.lookalikes import Lookalikes
from tournaments.reports.matching import Match, match_rows
from tournaments.reports.signals import field_checks
from tournaments.reports.tracks.handlers import handler_for


def fingerprint(draft: Draft, matches: Mapping[int, Match]) -> str:
    """The result is the same for the same pairings and results, whatever the layout, the numbering or the colours."""
    people = {no: str(match.player.pk if match.player else match.row.person) for no, match in matches.items()}
    games = [
        min((people[red], people[black], score), (people[black], people[red], WIN - score))
        for red, black, score, *_ in played_games(draft)
    ]
    return digest(sorted(games)) if games else ""


def conditions_of_event(event: Event) -> Iterator[Condition]:
    return handler_for(event).conditions_of_event(event)


def conditions_of_sanction(event: Event) -> list[Condition]:
    """It returns those that can be judged before it is granted."""
    return [each for each in conditions_of_event(event) if each.finding.code not in ("not_sanctioned", "not_announced")]


def assess(report: Report, draft: Draft | None = None, alike: Lookalikes | None = None) -> Assessment:
    """`draft` stands in for the report's content, to preview a file. `alike` were found before the lock."""
    event = report.stated_event
    handler, system = handler_for(event), System(event.system)
    upload = report.uploads.first() if draft is None else None
    draft = draft or report.draft
    matches = match_rows(draft.rows, event if event.feeds_lists else None, alike=alike)
    # Until a game is entered, the entry list stands for the field.
    field = [matches[row.no] for row in field_of(draft) or draft.rows]
    findings = [
        *(warnings_in(FINDINGS_JSON.validate_python(upload.findings)) if upload else ()),
        *(finding for match in matches.values() for finding in match.findings),
        *check_consistency(draft),
        *check_structure(draft, system, event.double, event.rounds),
        *check_players(event, field),
        *_check_finished(event),
        *_check_printable(draft),
        *handler.findings(report, event, field, fingerprint(draft, matches)),
        *(finding for check in field_checks.all() for finding in check(event, field)),
    ]
    conditions = [
        *handler.conditions_of_field(event, field, rated_as(draft, system)),
        *handler.conditions_of_event(event),
    ]
    known = handler.entry_ratings(event, [match.key for match in matches.values() if match.player])
    ratings = {no: known[match.key] for no, match in matches.items() if match.key in known}
    return Assessment(event, draft, matches, ratings, ranks(draft, system), conditions, worst_first(findings))


def _check_finished(event: Event) -> Iterator[Finding]:
    today = timezone.localdate()
    if today < event.last_day:
        yield error("not_finished", day=event.last_day.isoformat())
    if (sent := first_sent(event) or today) > event.deadline:
        yield warning("late_report", deadline=event.deadline.isoformat(), days=(sent - event.deadline).days)


def _check_printable(draft: Draft) -> Iterator[Finding]:
    rare = unprintable("".join(row.name + row.unit for row in draft.rows))
    for row in draft.rows:
        for character in (each for each in rare if each in row.name + row.unit):
            yield warning("unprintable", row.place(), character=f"{character} (U+{ord(character):04X})")
