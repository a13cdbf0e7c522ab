"""Bans and players' statuses bear on an event of any track."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from federation.core.findings import Finding, errors_in, warning
from federation.discipline.models import Penalty
from federation.discipline.queries import ban_finding, banned_players, bans_covering
from federation.discipline.signals import Mention, events_under_ban
from federation.register.models import Arbiter, Player
from tournaments.checks.eligibility import Condition
from tournaments.events.models import Event, Report
from tournaments.reports.matching import Match
from tournaments.reports.models import Entrant

APPROVED = Report.State.APPROVED


def check_players(event: Event, field: Sequence[Match]) -> Iterator[Finding]:
    """A ban that came after the approval only warns, so that the report can still be corrected."""
    bans = banned_players(event.first_day, event.last_day)
    for match in field:
        if not (player := match.player):
            continue
        if ban := bans.get(player.pk):
            approved = Entrant.of_every_pool.filter(report__event=event.pk or 0, report__state=APPROVED, player=player)
            if approved.exists():
                yield warning("banned_since_approval", match.row.place(), first=ban.first_day.isoformat())
            else:
                yield replace(ban_finding(ban), place=match.row.place())
        has_left = player.status in (Player.Status.RETIRED, Player.Status.DECEASED)
        if has_left and (player.status_since is None or player.status_since < event.first_day):
            yield warning(f"player_status.{player.status}", match.row.place())


def bans_as_conditions(event: Event, field: Sequence[Match]) -> list[Condition]:
    """It is for the check of an entry list, which has no report yet."""
    return [Condition(False, finding) for finding in errors_in(check_players(event, field))]


def suspended_arbiters(event: Event) -> list[Arbiter]:
    """It leaves out those with whom the event has already been approved."""
    arbiters = event.arbiters
    bans = bans_covering(event.first_day, event.last_day).filter(arbiter__in=arbiters)
    suspended = set(bans.values_list("arbiter", flat=True))
    if suspended and event.pk and event.reports.filter(state=APPROVED).exists():
        suspended -= set(event.posts.values_list("arbiter", flat=True))
    return [arbiter for arbiter in arbiters if arbiter.pk in suspended]


@events_under_ban.register()
def events_under(ban: Penalty) -> list[Mention]:
    reports = Report.objects.filter(state=APPROVED, event__last_day__gte=ban.first_day)
    if ban.last_day:
        reports = reports.filter(event__first_day__lte=ban.last_day)
    if ban.player:
        reports = reports.filter(pk__in=Entrant.of_every_pool.filter(player=ban.player.kept).values("report"))
    else:
        reports = reports.filter(event__posts__arbiter=ban.arbiter)
    events = Event.objects.filter(pk__in=reports.values("event")).order_by("first_day")
    return [Mention(event.name, event.desk_url, event.first_day) for event in events]
