"""An event is in the inbox of whoever must act on it next."""

from collections.abc import Callable, Iterable, Iterator

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.inbox import Task, task_sources
from ratings.national.queries import next_period
from tournaments.competitions.inbox import for_each_competition
from tournaments.events.models import Event, Report, Track
from tournaments.events.permissions import events_kept_by
from tournaments.events.queries import with_rulebooks

State = Report.State
MAX_EVENTS = 200


def _in_state(events: QuerySet[Event], *states: str) -> list[Event]:
    events = events.exclude(sanction__in=Event.ENDED).filter(reports__state__in=states)
    return with_rulebooks(events.order_by("last_day", "code")[:MAX_EVENTS])


def _tasks(events: Iterable[Event], task_for: Callable[[Event], Task]) -> Iterator[Task]:
    return for_each_competition(events, task_for, "competition_reports")


@task_sources.register(order=10)
def own_reports(user: User) -> Iterator[Task]:
    yield from _tasks(
        _in_state(events_kept_by(user).filter(first_day__lte=timezone.localdate()), State.DRAFT),
        lambda event: Task(_("Fill in and sign the report"), event.desk_url, event.name, event.deadline),
    )
    yield from _tasks(
        _in_state(Event.objects.filter(host__in=user.unit_ids), State.SIGNED),
        lambda event: Task(_("Confirm and send the report"), event.desk_url, event.name, event.deadline),
    )


@task_sources.register(order=11)
def reviews(user: User) -> Iterator[Task]:
    if not can(user, Can.REVIEW_REPORTS):
        return
    events, today, coming = Event.objects.all(), timezone.localdate(), next_period()

    def review(event: Event) -> Task:
        """A rated report is due with the list that it counts for."""
        due = coming.takes_effect if coming and event.track == Track.NATIONAL and event.period == coming else None
        return Task(_("Review the report"), event.desk_url, event.name, due)

    yield from _tasks(_in_state(events, State.SUBMITTED), review)
    yield from _tasks(
        _in_state(events.filter(sanction=Event.Sanction.APPLIED), *Report.OPEN),
        lambda event: Task(_("Decide the approval to hold"), event.desk_url, event.name, event.first_day),
    )
    ended = events.filter(sanction=Event.Sanction.GRANTED, last_day__lt=today).exclude(track=Track.OPEN)
    unsent = _in_state(ended.exclude(reports__sent_at__isnull=False), State.DRAFT, State.SIGNED)
    yield from _tasks(
        (event for event in unsent if event.deadline < today),
        lambda event: Task(_("Ask for the overdue report"), event.desk_url, event.name),
    )
