from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.core.periods import Period
from federation.site.permissions import Can, can
from federation.web.panels import Panel, desk_panels
from ratings.national.signals import period_panels
from tournaments.events.models import Event, Report, Track
from tournaments.events.permissions import events_kept_by, own_events
from tournaments.events.queries import with_report_state, with_rulebooks
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.services import side_effects
from tournaments.reports.signals import draft_panels
from tournaments.reports.tracks.handlers import HANDLERS

SHOWN = 50


@dataclass(frozen=True)
class Summary:
    event: Event
    state: str
    tone: str
    is_due: bool  # the deadline is still of interest
    is_late: bool


def summaries(events: Iterable[Any]) -> list[Summary]:
    """`events` come from `queries.with_report_state`."""
    today, found = timezone.localdate(), []
    annotated: list[Any] = with_rulebooks(events)
    for event in annotated:
        state, tone = str(Report.State(event.report_state).label), event.report_state
        if event.sanction != Event.Sanction.GRANTED:
            state, tone = event.get_sanction_display(), event.sanction
        elif event.report_state == Report.State.DRAFT and event.report_number > 1:
            state, tone = _("Being corrected"), "returned"
        elif event.report_state == Report.State.DRAFT and today < event.last_day:
            state, tone = event.get_sanction_display(), event.sanction
        live = event.sanction not in Event.ENDED
        sent = timezone.localdate(event.first_sent) if event.first_sent else today
        found.append(Summary(event, state, tone, live and not event.first_sent, live and sent > event.deadline))
    return found


def _with_state(events: QuerySet[Event], *states: str) -> list[Summary]:
    events = events.exclude(sanction__in=Event.ENDED).filter(reports__state__in=states)
    return summaries(with_report_state(events).order_by("last_day", "code")[:SHOWN])


@desk_panels.register(order=10)
def desk_panel(user: User) -> Panel | None:
    """Each event stands on the desk of whoever must act next."""
    own, today = own_events(user), timezone.localdate()
    drafts = _with_state(own, Report.State.DRAFT)
    to_write = _with_state(events_kept_by(user).filter(first_day__lte=today), Report.State.DRAFT)
    signed = _with_state(own, Report.State.SIGNED, Report.State.SUBMITTED)
    to_send = _with_state(own.filter(host__in=user.unit_ids), Report.State.SIGNED)
    groups = [(_("Reports to fill in and sign"), to_write), (_("Reports to confirm and send"), to_send)]
    if can(user, Can.REVIEW_REPORTS):
        events = Event.objects.all()
        groups += [
            *(
                (str(handler.review_heading), _with_state(events.filter(track=track), Report.State.SUBMITTED))
                for track, handler in HANDLERS.items()
            ),
            (_("Sanctions to decide"), _with_state(events.filter(sanction=Event.Sanction.APPLIED), *Report.OPEN)),
            (
                _("Reports not yet sent"),
                _with_state(events.filter(~Q(track=Track.OPEN), last_day__lt=today), *Report.OPEN[:2]),
            ),
        ]
    groups.append((_("Your other events"), [s for s in (*drafts, *signed) if s not in (*to_write, *to_send)]))
    groups = [(title, items) for title, items in groups if items]
    if not groups and not can(user, Can.APPLY_FOR_EVENT):
        return None
    return Panel("tournaments/reports/desk_panel.html", {"groups": groups})


@period_panels.register()
def outstanding_reports(period: Period) -> Panel:
    events = Event.objects.filter(track=Track.NATIONAL, last_day__range=(period.first_day, period.last_day))
    return Panel("tournaments/reports/outstanding_panel.html", {"items": _with_state(events, *Report.OPEN)})


@draft_panels.register()
def reversals_panel(event: Event, assessment: Assessment) -> Panel | None:
    """It shows what approving this version takes back of the version before."""
    found = side_effects.preview(assessment.event, assessment.matches.values())
    return Panel("tournaments/reports/reversals.html", {"reversals": found}) if found else None
