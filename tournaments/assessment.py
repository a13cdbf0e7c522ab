"""Every check of one report, with the register and the list in force."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from federation.findings import Finding, error, errors_in, warning, warnings_in, worst_first
from federation.models import Unit
from federation.periods import Period
from federation.queries import best_titles, rulebook_for, titles_by_code
from ratings import queries as lists
from ratings.digests import digest
from ratings.engine.period import UNRATED
from ratings.engine.records import WIN, EventResult, Standing, System
from ratings.pools.starts import ratings_for_entry
from tournaments import queries
from tournaments.checks import eligibility
from tournaments.checks.consistency import check_consistency
from tournaments.checks.eligibility import Condition, Member, Official
from tournaments.checks.structure import check_structure, rated_as
from tournaments.extensions import open_checks
from tournaments.matching import Match, match_rows
from tournaments.models import FINDINGS_JSON, Event, Report
from tournaments.report.draft import Draft
from tournaments.report.games import field_of, played_games
from tournaments.report.standings import ranks

LONG_ABSENCE_YEARS = 2


@dataclass(frozen=True)
class Assessment:
    event: Event
    draft: Draft
    matches: dict[int, Match]
    ratings: dict[int, int]  # by row number, on the list in force
    ranks: dict[int, int]
    conditions: list[Condition]
    report_findings: list[Finding]  # what the arbiters can mend; an error among them stops the signature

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
    def seal(self) -> str:
        """Binds an acknowledgement to the warnings that were shown, in whatever language."""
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


def fingerprint(draft: Draft, matches: Mapping[int, Match]) -> str:
    """The same for the same pairings and results, whatever the layout, the numbering or the colours."""
    people = {no: str(match.player.pk if match.player else match.row.person) for no, match in matches.items()}
    games = [
        min((people[red], people[black], score), (people[black], people[red], WIN - score))
        for red, black, score, *_ in played_games(draft)
    ]
    return digest(sorted(games)) if games else ""


def standings_in_force(day: date, matches: Mapping[int, Match]) -> dict[int, Standing]:
    """By row number."""
    revision = lists.list_in_force(day)
    found = lists.standings(revision, (match.key for match in matches.values())) if revision else {}
    return {no: found.get(match.key, UNRATED) for no, match in matches.items()}


def conditions_of_field(
    field: Sequence[Match],
    standings: Mapping[int, Standing],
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
    conditions = eligibility.field_conditions(
        members, system is System.ROUND_ROBIN, bool(level), rules, str(host or "")
    )
    if level:
        lowest = titles_by_code()[rules.entrant_titles[level]]
        conditions.append(eligibility.entrants_graded(members, lowest.level, str(lowest)))
    return conditions


def conditions_of_event(event: Event) -> Iterator[Condition]:
    if event.is_open:
        yield eligibility.sanctioned(event.sanction == Event.Sanction.GRANTED)
        return
    officials = [Official(arbiter.public_id, arbiter.grade, arbiter.valid_until) for arbiter in event.arbiters]
    yield eligibility.enough_arbiters(officials, event.last_day, event.rulebook)
    yield eligibility.rules_approved(event.rules, event.asian_approved)
    if event.rapid:
        yield eligibility.rapid_declared(event.rapid_rated)
    if event.title_level:
        yield eligibility.announced_in_time(event.announced_on, event.first_day)
    yield eligibility.sanctioned(event.sanction == Event.Sanction.GRANTED)


def assess(report: Report, draft: Draft | None = None) -> Assessment:
    """`draft` stands in for the report's content, to preview a file."""
    event, system = report.event, System(report.event.system)
    upload = report.uploads.first() if draft is None else None
    draft = draft or report.draft
    matches = match_rows(draft.rows, None if event.is_open else event)  # an open event changes no name or unit
    # Until a game is entered, the entry list stands for the field.
    field = [matches[row.no] for row in field_of(draft) or draft.rows]
    findings = [
        *(warnings_in(FINDINGS_JSON.validate_python(upload.findings)) if upload else ()),
        *(finding for match in matches.values() for finding in match.findings),
        *check_consistency(draft),
        *check_structure(draft, system, event.double, event.rounds),
        *_check_finished(event),
    ]
    if event.pool:
        findings += _check_open(event, fingerprint(draft, matches), field)
        known = ratings_for_entry(
            event.pool, [m.key for m in matches.values() if m.player], event.rulebook, event.first_day
        )
        ratings = {no: known[match.key] for no, match in matches.items() if match.key in known}
        unmet = [condition for condition in conditions_of_event(event) if not condition.met]
        return Assessment(event, draft, matches, ratings, ranks(draft, system), unmet, worst_first(findings))

    standings = standings_in_force(event.first_day, matches)
    conditions = conditions_of_field(
        field, standings, event.first_day, event.period, rated_as(draft, system), event.title_level, event.host
    )
    findings += [
        *_check_dates(event),
        *_check_absences(event, field, standings),
        *_check_other_events(event, fingerprint(draft, matches), field),
    ]
    ratings = {no: standing.rating for no, standing in standings.items() if standing.rating is not None}
    conditions += conditions_of_event(event)
    return Assessment(event, draft, matches, ratings, ranks(draft, system), conditions, worst_first(findings))


def _check_finished(event: Event) -> Iterator[Finding]:
    today = timezone.localdate()
    if today < event.last_day:
        yield error("not_finished", day=event.last_day.isoformat())
    if (sent := queries.first_sent(event) or today) > event.deadline:
        yield warning("late_report", deadline=event.deadline.isoformat(), days=(sent - event.deadline).days)


def _twin(event: Event, own_fingerprint: str) -> Event | None:
    """Another event of the same kind with the same games."""
    filed = Report.objects.filter(state__in=[Report.State.SUBMITTED, Report.State.APPROVED]).exclude(event=event)
    twins = filed.filter(fingerprint=own_fingerprint, event__is_open=event.is_open).select_related("event")
    return twin.event if own_fingerprint and (twin := twins.first()) else None


def _check_open(event: Event, own_fingerprint: str, field: Sequence[Match]) -> Iterator[Finding]:
    # A few club-mates may well repeat their results. The other event goes unnamed, as it may be pseudonymous.
    if _twin(event, own_fingerprint):
        yield warning("duplicate_report.open")
    for match in field:
        if match.renames and match.player:
            yield warning("name_changed.open", match.row.place(), old=match.player.name)
    for check in open_checks.all():
        yield from check(event, field)


def _check_dates(event: Event) -> Iterator[Finding]:
    earliest = lists.current_revisions().first()
    if earliest is None:
        yield warning("no_list")
    elif event.period <= earliest.period:
        yield warning("before_first_list.not_rated", list=earliest.list_name)
    elif event.first_day < earliest.period.takes_effect:
        yield warning("before_first_list", list=earliest.list_name)
    if earliest and event.period > earliest.period and lists.published(event.period):
        yield warning("list_published", list=event.period.name)


def _check_absences(event: Event, field: Sequence[Match], standings: Mapping[int, Standing]) -> Iterator[Finding]:
    """Someone long unseen may well be a namesake."""
    long_ago = event.first_day - timedelta(days=365 * LONG_ABSENCE_YEARS)
    for match in field:
        standing = standings[match.row.no]
        removed = standing.rating is None and standing.peak is not None
        if match.last_event < long_ago if match.last_event else removed or standing.idle >= 2 * LONG_ABSENCE_YEARS:
            yield warning("long_absence", match.row.place(), years=LONG_ABSENCE_YEARS)


def _check_other_events(event: Event, own_fingerprint: str, field: Sequence[Match]) -> Iterator[Finding]:
    if twin := _twin(event, own_fingerprint):
        yield error("duplicate_report", code=twin.code, name=twin.name)
        return
    overlapping = queries.approved_entrants().filter(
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
