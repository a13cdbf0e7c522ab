"""A title event's category and standard scores are announced (art. 6(3))."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.jobs import services as jobs
from federation.jobs.notices import notify
from federation.site.permissions import Can, can
from ratings.national.queries import list_in_force, published
from titles.norms import queries
from titles.norms.models import ENTRIES_JSON, STANDARDS_JSON, Announcement, Listed, RateTable
from titles.rules.standards import standards_of
from tournaments.events.models import Event
from tournaments.events.permissions import concerned, standing
from tournaments.events.services import events

ANNOUNCED = ("entries", "standards", "list_name")


def may_announce(actor: User, event: Event) -> bool:
    return standing(actor, event).organises or can(actor, Can.DECIDE_TITLES)


def obstacle(event: Event) -> str:
    if not event.title_level:
        return _("This is not a title event.")
    if event.sanction != Event.Sanction.GRANTED:
        return _("The category can be announced once the event is approved to be held.")
    if timezone.localdate() >= event.first_day:
        return _("The event has begun. A category must be announced before the first day.")
    return ""


def newer_list(announcement: Announcement) -> str:
    """It returns the list that takes effect by the event's first day, if the announcement was worked out from an
    older one."""
    day = announcement.event.first_day
    due = f"{day.year}-{'07' if day.month >= 7 else '01'}"
    return due if "" < announcement.list_name < due else ""


@jobs.schedule.register()
def remind_of_new_lists() -> None:
    """It does so once, as soon as that list is published."""
    for announcement in queries.coming_announcements().filter(event__first_day__gt=timezone.localdate()):
        event, due = announcement.event, newer_list(announcement)
        if due and published(Period.named(due)):
            message = gettext_noop(
                "The list %(list)s is now in force. The category of %(event)s was announced from an older one: "
                "announce it again before %(day)s."
            )
            people = [announcement.announced_by, *concerned(event)]
            link, key = reverse("announce", args=[event.pk]), f"newer-list:{announcement.pk}:{due}"
            notify(people, message, link, once_key=key, list=due, event=event.name, day=event.first_day)


def prepare(event: Event, entries: Sequence[Listed]) -> Announcement:
    """It returns what would be announced today. Nothing is stored."""
    table, in_force = RateTable.in_force(), list_in_force(event.first_day)
    standards = standards_of(entries, event.title_level, table.rates, event.rulebook)
    return Announcement(
        event=event,
        number=event.announcements.count() + 1,
        level=event.title_level,
        announced_on=timezone.localdate(),
        list_name=in_force.list_name if in_force else "",
        rate_table=table,
        entries_data=ENTRIES_JSON.dump_python(list(entries), mode="json"),
        standards_data=STANDARDS_JSON.dump_python(standards, mode="json"),
    )


@transaction.atomic
def announce(actor: User, event: Event, entries: Sequence[Listed]) -> Announcement:
    """The day is always today."""
    events.lock(event)
    event.refresh_from_db()
    if not may_announce(actor, event):
        raise PermissionDenied
    if why := obstacle(event):
        raise RefusalError(why)
    new, standing = prepare(event, entries), queries.announcement_of(event)
    if standing and all(getattr(standing, name) == getattr(new, name) for name in ANNOUNCED):
        return standing
    new.announced_by = actor
    new.save()
    events.put_in_force(actor, event, event.details(event.arbiters) | {"announced_on": new.announced_on}, "")
    categories = ", ".join(f"{title} {standard.category}" for title, standard in new.standards.items())
    audit.record(actor, gettext_noop("Announced the category"), event, number=new.number, categories=categories)
    people = set(concerned(event)) - {actor}
    notify(people, gettext_noop("The category of %(event)s is announced."), new.get_absolute_url(), event=event.name)
    return new
