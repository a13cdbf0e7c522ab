from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.register.services.clubs import club_of
from federation.web.inbox import MAX_TASKS, Task, task_sources
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.services import entries, entry_requests
from tournaments.events.models import Event, Track


def for_each_competition(events: Iterable[Event], task_for: Callable[[Event], Task], route: str = "") -> Iterator[Task]:
    """The sections of one competition make one task, which leads to its page at `route`, or to the first of them."""
    events = list(events)
    sections = Section.objects.filter(event__in=events).select_related("competition")
    competition_of = {section.event_id: section.competition for section in sections}
    groups = defaultdict(list)
    for event in events:
        groups[competition_of.get(event.pk, event)].append(task_for(event))
    for whole, tasks in list(groups.items())[:MAX_TASKS]:
        if len(tasks) == 1:
            yield tasks[0]
        else:
            url = reverse(route, args=[whole.pk]) if route else tasks[0].url
            yield replace(tasks[0], url=url, subject=whole.name, count=sum(task.count or 1 for task in tasks))


def _closing_day(competition: Competition) -> date | None:
    return timezone.localdate(competition.entries_close_at) if competition.entries_close_at else None


@task_sources.register(order=15)
def requests_to_answer(user: User) -> Iterator[Task]:
    asking = entry_requests.for_organisers().filter(competition__organiser=user)
    counts = dict(asking.order_by().values_list("competition").annotate(Count("pk")))
    for competition in Competition.objects.filter(pk__in=counts)[:MAX_TASKS]:
        text = _("Answer clubs’ requests to enter players")
        yield Task(text, competition.desk_url, competition.name, _closing_day(competition), counts[competition.pk])


@task_sources.register(order=16)
def squads_to_enter(user: User) -> Iterator[Task]:
    """Another unit's open competition is no task, though its page still takes a squad."""
    if not ((club := club_of(user)) or user.unit_ids):
        return
    units = [*user.unit_ids, *([club.unit_id] if club else [])]
    near = ~Q(event__track=Track.OPEN) | Q(event__host=None) | Q(event__host__in=units)
    entered = Entry.objects.filter(entries.own_squad(user)).values("competition")
    taking_entries = Competition.objects.filter(
        pk__in=queries.sections_taking_entries().filter(near).values("competition")
    )
    for competition in taking_entries.exclude(pk__in=entered).order_by("entries_close_at")[:MAX_TASKS]:
        url = reverse("squad", args=[competition.pk])
        yield Task(_("Enter a squad"), url, competition.name, _closing_day(competition))
