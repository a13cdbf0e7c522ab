"""An event's placings follow from its level and its approved report."""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.findings import Finding, warning
from federation.core.models import User
from federation.register.models import Player
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.national.engine.records import System
from ratings.national.signals import Fault, verifiers
from ratings.rankings.models import ARCHIVE, RankedEvent
from ratings.rankings.queries import rankings
from ratings.rankings.rules import results
from ratings.rankings.services import events as ranked_events
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.standings import team_standings
from tournaments.events.models import Event, Report
from tournaments.events.queries import approved_report
from tournaments.placings.services import archive
from tournaments.reports.matching import Match
from tournaments.reports.models import Entrant
from tournaments.reports.queries import reports
from tournaments.reports.signals import field_checks


def _rows_out_of_the_points(draft: Draft) -> set[int]:
    """In a team Swiss, which is a team event in which some teams never met, only the top half of the teams score."""
    teams = team_standings(draft)
    if all(len({match.opponent for match in team.matches} - {""}) == len(teams) - 1 for team in teams):
        return set()
    lower = (team for team in teams if not (team.rank and results.in_top_half(team.rank, len(teams))))
    return {row.no for team in lower for row in team.members}


def placings_of(event: Event) -> list[tuple[int, int]]:
    """It returns Ranks and players: those that the report states, for players with a game over the board.

    A pseudonymous event has none, since its points and its day would show who is behind each alias.
    """
    report = approved_report(event)
    if report is None or event.pseudonymous:
        return []
    entrants = Entrant.of_every_pool.filter(report=report, rank_is_stated=True, rank__isnull=False, games__gt=0)
    out = _rows_out_of_the_points(report.draft) if event.system == System.TEAM else set()
    return [
        (rank, player) for no, rank, player in entrants.values_list("no", "rank", "player") if rank and no not in out
    ]


def _version(event: Event, level: str) -> RankedEvent:
    return ranked_events.version_of(event.code, event.name, event.last_day, level, event.host_id, placings_of(event))


@transaction.atomic
def set_level(actor: User, event: Event, level: str, reason: str = "") -> None:
    """It works on any track, before or after the approval. An empty level takes the event out of the rankings."""
    require(actor, Can.REVIEW_REPORTS)
    site.lock()
    event = Event.objects.select_for_update().get(pk=event.pk)
    before, level = rankings.level_of(event.code), ranked_events.known_level(level)
    if level != before:
        ranked_events.record(_version(event, level))
        audit.record(actor, gettext_noop("Set an event's ranking level"), event, reason, level=[before, level])


def hand_down(actor: User, event: Event) -> None:
    """It runs inside the transaction that has approved, voided or masked the event."""
    level, replaced = rankings.level_of(event.code), archive.follow_report(actor, event)
    if replaced and not level:
        level = replaced.level
        audit.record(actor, gettext_noop("Set an event's ranking level"), event, level=["", level])
    if level:
        ranked_events.record(_version(event, level))


@field_checks.register()
def check_ranks_for_points(event: Event, field: Sequence[Match]) -> Iterator[Finding]:
    """The arbiter learns before signing that a report without the players' own ranks will earn them nothing."""
    is_unranked = field and not any(match.row.rank for match in field) and not event.pseudonymous
    if is_unranked and (rankings.level_of(event.code) or archive.loaded_as(event)):
        yield warning("no_ranking_points.team" if event.system == System.TEAM else "no_ranking_points")


def follow_approval(actor: User, report: Report) -> None:
    hand_down(actor, report.event)


def follow_merge(actor: User, duplicate: Player, kept: Player, is_merged: bool) -> None:
    """A merge, and its undoing, move the rows of national events from one record to the other."""
    entered = reports.approved_entrants().filter(player__in=[duplicate, kept]).values("report__event")
    for event in Event.objects.filter(pk__in=entered, code__in=rankings.current_events().values("code")):
        hand_down(actor, event)


@verifiers.register()
def faults() -> Iterator[Fault]:
    """It is for `verify`."""
    for stored in rankings.current_events().exclude(code__startswith=ARCHIVE).exclude(level="").iterator(100):
        due = _version(Event.objects.get(code=stored.code), stored.level)
        if (due.players or stored.players) and due.digest != stored.content_digest():
            yield Fault(stored.code, _("its placings in the rankings differ from its approved report"))
