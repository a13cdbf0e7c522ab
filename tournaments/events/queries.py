from collections.abc import Iterable
from datetime import date

from django.db.models import Min, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from federation.rulebook.models import RulebookVersion
from federation.rulebook.queries import governing
from federation.site.permissions import Can, can
from federation.site.queries import the_federation
from ratings.national.queries import current_revisions
from tournaments.events.models import Event, Report, Track


def sanctioned_events() -> QuerySet[Event]:
    """It covers every track."""
    return Event.objects.filter(sanction=Event.Sanction.GRANTED).select_related("host")


def events_with_pages() -> QuerySet[Event]:
    """It includes them whatever became of them, since notices and old lists link to them."""
    return Event.objects.filter(Q(was_granted=True) | Q(sanction=Event.Sanction.GRANTED)).select_related("host")


def public_events() -> QuerySet[Event]:
    """It returns those of the federation's calendar: national and unrated."""
    return sanctioned_events().exclude(track=Track.OPEN)


def with_rulebooks(events: Iterable[Event]) -> list[Event]:
    """It reads them all in one query."""
    found = list(events)
    versions = list(RulebookVersion.objects.all()) if found else []
    for event in found:
        event.rulebook = governing(versions, event.period).rules
    return found


def latest_report(event: Event) -> Report:
    """It returns the version in hand, or else the approved one."""
    return event.reports.filter(state__in=Report.LIVE).latest("number")


def approved_report(event: Event) -> Report | None:
    return event.reports.filter(state=Report.State.APPROVED).first()


def was_ever_approved(event: Event) -> bool:
    """It is true also once it has been voided."""
    return event.reports.exclude(state=Report.State.RETURNED).exclude(reviewed_at=None).exists()


def twin_of(event: Event, fingerprint: str) -> Event | None:
    """It returns another event with the same games. Open events are compared only with each other."""
    filed = Report.objects.filter(state__in=[Report.State.SUBMITTED, Report.State.APPROVED]).exclude(event=event)
    is_open = Q(event__track=Track.OPEN)
    twins = filed.filter(is_open if event.track == Track.OPEN else ~is_open, fingerprint=fingerprint).select_related(
        "event"
    )
    return twin.event if fingerprint and (twin := twins.first()) else None


def approval_revises(event: Event) -> bool:
    """It says whether approving its report now is a correction: of an earlier version, or of a published list."""
    event = latest_report(event).stated_event
    if not event.feeds_lists:
        return False
    return bool(approved_report(event)) or current_revisions().filter(list_name__gte=event.period.name).exists()


def with_report_state(events: QuerySet[Event]) -> QuerySet[Event]:
    """It adds `report_state` and `report_number`, of the latest version, and `first_sent`."""
    sent = Report.objects.filter(event=OuterRef("pk")).exclude(sent_at=None).order_by("number")
    versions = Report.objects.filter(event=OuterRef("pk"), state__in=Report.LIVE).order_by("-number")
    return events.select_related("host").annotate(
        report_state=Subquery(versions.values("state")[:1]),
        report_number=Subquery(versions.values("number")[:1]),
        first_sent=Subquery(sent.values("sent_at")[:1]),
    )


def first_sent(event: Event) -> date | None:
    sent = event.reports.aggregate(first=Min("sent_at"))["first"]
    return timezone.localdate(sent) if sent else None


def host_name(event: Event) -> str:
    """Without a host unit the federation is the host, unless an outside organiser made the event."""
    if event.host:
        return str(event.host)
    return "" if event.is_self_run and not can(event.applicant, Can.REVIEW_REPORTS) else the_federation().name
