"""These events move the national rating (docs/reference/rules.md)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from django.utils.translation import gettext as _

from federation.core.findings import Finding, error, warning
from federation.core.periods import Period
from federation.register.models import Unit
from federation.register.queries.titles import best_titles, titles_by_code
from federation.rulebook.queries import rulebook_for
from federation.web.panels import Panel
from ratings.national.closing.services.results import record_result, withdraw_result
from ratings.national.engine.records import UNRATED, RatingState, System
from ratings.national.models import Result
from ratings.national.players.projection import EventChanges, event_changes, project
from ratings.national.queries import current_revisions, list_in_force, published, standings
from tournaments.checks import eligibility
from tournaments.checks.advice import Terms, with_advice
from tournaments.checks.eligibility import Condition, Member, Official
from tournaments.events.models import Event, Report
from tournaments.events.queries import twin_of
from tournaments.reports.assessment.discipline import suspended_arbiters
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.matching import Match
from tournaments.reports.queries.reports import approved_entrants
from tournaments.reports.tracks.base import PlayerFigures, TrackHandler

LONG_ABSENCE_YEARS = 2


class NationalHandler(TrackHandler):
    results_template = "tournaments/reports/results.html"

    def conditions_of_event(self, event: Event) -> Iterator[Condition]:
        suspended = suspended_arbiters(event)
        serving = (arbiter for arbiter in event.arbiters if arbiter not in suspended)
        officials = [Official(a.public_id, a.grade_on(event.first_day), a.valid_until) for a in serving]
        yield from (Condition(False, warning("suspended_arbiter", name=arbiter.name)) for arbiter in suspended)
        yield eligibility.enough_arbiters(officials, event.last_day, event.rulebook)
        yield eligibility.rules_approved(event.rules, event.asian_approved)
        if event.rapid:
            yield eligibility.rapid_declared(event.rapid_rated)
        if event.title_level:
            yield eligibility.announced_in_time(event.announced_on, event.first_day)
        yield eligibility.sanctioned(event.sanction == Event.Sanction.GRANTED)

    def conditions_of_field(self, event: Event, field: Sequence[Match], system: System) -> list[Condition]:
        standings = standings_in_force(event.first_day, {match.row.no: match for match in field})
        return conditions_of_field(
            field, standings, event.first_day, event.period, system, event.title_level, event.host
        )

    def findings(self, report: Report, event: Event, field: Sequence[Match], fingerprint: str) -> Iterator[Finding]:
        yield from _check_dates(event)
        yield from _check_move(report, event)
        yield from _check_absences(event, field)
        if twin := twin_of(event, fingerprint):
            yield error("duplicate_report", code=twin.code, name=twin.name)
        else:
            yield from _check_overlaps(event, field)

    def projection(self, assessment: Assessment) -> Panel | None:
        entrants = [match.key for match in assessment.matches.values()]
        if (projection := project(assessment.result(), assessment.women, entrants)) is None:
            return None
        changes = [
            (match.row, projection.opening.get(match.key, UNRATED).rating, projection.lines.get(match.key))
            for match in assessment.matches.values()
        ]
        return Panel("tournaments/reports/projection.html", {"projection": projection, "changes": changes})

    def feed(self, report: Report, assessment: Assessment) -> Result:
        return record_result(assessment.result(), assessment.event.name, report.number, assessment.unplayed())

    def withdraw(self, event: Event) -> None:
        withdraw_result(event.code)

    def figures(self, report: Report, players: dict[int, int]) -> tuple[dict[int, PlayerFigures], EventChanges | None]:
        if report.result is None or (changes := event_changes(report.result, players.values())) is None:
            return {}, None
        return {no: PlayerFigures(*changes.of(player)) for no, player in players.items()}, changes

    def outcome(self, event: Event) -> str:
        return _("Approved. It counts for the list %(name)s.") % {"name": event.period}


def standings_in_force(day: date, matches: Mapping[int, Match]) -> dict[int, RatingState]:
    """It goes by row number."""
    revision = list_in_force(day)
    found = standings(revision, (match.key for match in matches.values())) if revision else {}
    return {no: found.get(match.key, UNRATED) for no, match in matches.items()}


def conditions_of_field(
    field: Sequence[Match],
    standings: Mapping[int, RatingState],
    first_day: date,
    period: Period,
    system: System,
    level: str,
    host: Unit | None,
) -> list[Condition]:
    rules = rulebook_for(period).rules
    titles = best_titles(first_day, (match.key for match in field)) if level else {}
    members = [
        Member(
            match.row.name,
            match.unit,
            standings[match.row.no].rating is not None,
            titles[match.key].level if match.key in titles else 0,
        )
        for match in field
    ]
    terms = Terms(system is System.ROUND_ROBIN, rules, str(host or ""))
    if level:
        lowest = titles_by_code()[rules.entrant_titles[level]]
        terms = replace(terms, lowest_title=str(lowest), lowest_level=lowest.level)
    return with_advice(members, terms)


def _check_dates(event: Event) -> Iterator[Finding]:
    earliest = current_revisions().first()
    if earliest is None:
        yield warning("no_list")
    elif event.period <= earliest.period:
        yield warning("before_first_list.not_rated", list=earliest.list_name)
    elif event.first_day < earliest.period.takes_effect:
        yield warning("before_first_list", list=earliest.list_name)
    if earliest and event.period > earliest.period and published(event.period):
        yield warning("list_published", list=event.period.name)


def _check_move(report: Report, event: Event) -> Iterator[Finding]:
    """It compares with the approved version, or else the first that was sent."""
    earlier = report.event.reports.filter(number__lt=report.number).defer("content")
    known = earlier.filter(state=Report.State.APPROVED).first() or earlier.exclude(sent_at=None).first()
    if known and (before := known.stated_event.period) != event.period:
        yield warning("period_moved", number=known.number, old=before.name, new=event.period.name)


def _check_absences(event: Event, field: Sequence[Match]) -> Iterator[Finding]:
    """Someone long unseen may well be a namesake."""
    standings = standings_in_force(event.first_day, {match.row.no: match for match in field})
    long_ago = event.first_day - timedelta(days=365 * LONG_ABSENCE_YEARS)
    for match in field:
        standing = standings[match.row.no]
        removed = standing.rating is None and standing.peak is not None
        if match.last_event < long_ago if match.last_event else removed or standing.idle >= 2 * LONG_ABSENCE_YEARS:
            yield warning("long_absence", match.row.place(), years=LONG_ABSENCE_YEARS)


def _check_overlaps(event: Event, field: Sequence[Match]) -> Iterator[Finding]:
    overlapping = approved_entrants().filter(
        player__in=[match.key for match in field],
        games__gt=0,
        report__event__first_day__lte=event.last_day,
        report__event__last_day__gte=event.first_day,
    )
    names = defaultdict(list)
    columns = ("report__event__code", "report__event__name", "player__name")
    for code, name, player in overlapping.exclude(report__event=event).order_by("pk").values_list(*columns):
        names[code, name].append(player)
    for (code, name), players in names.items():
        yield warning("overlapping_events", code=code, name=name, count=len(players), names="、".join(players[:10]))
