from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.periods import Period
from federation.web.panels import Panel
from ratings.national.signals import period_panels
from tournaments.events.models import Event, Report, Track
from tournaments.events.queries import with_report_state, with_rulebooks
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.services import side_effects
from tournaments.reports.signals import draft_panels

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


@period_panels.register()
def outstanding_reports(period: Period) -> Panel:
    events = Event.objects.filter(track=Track.NATIONAL, last_day__range=(period.first_day, period.last_day))
    return Panel("tournaments/reports/outstanding_panel.html", {"items": _with_state(events, *Report.OPEN)})


@draft_panels.register()
def reversals_panel(event: Event, assessment: Assessment) -> Panel | None:
    """It shows what approving this version takes back of the version before."""
    found = side_effects.preview(assessment.event, assessment.matches.values())
    return Panel("tournaments/reports/reversals.html", {"reversals": found}) if found else None
