from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from django.db.models import Min, OuterRef, QuerySet, Subquery
from django.utils import timezone

from federation.models import RulebookVersion
from federation.queries import governing
from ratings.queries import current_revisions
from tournaments.models import Entrant, Event, Report
from tournaments.report.draft import Draft, Identity


def sanctioned_events() -> QuerySet[Event]:
    """National and open."""
    return Event.objects.filter(sanction=Event.Sanction.GRANTED).select_related("host")


def events_with_pages() -> QuerySet[Event]:
    """A voided event keeps its page, since old lists link to it."""
    return Event.objects.filter(sanction__in=[Event.Sanction.GRANTED, Event.Sanction.VOIDED]).select_related("host")


def public_events() -> QuerySet[Event]:
    """The national ones."""
    return sanctioned_events().filter(is_open=False)


def with_rulebooks(events: Iterable[Event]) -> list[Event]:
    """Reads them all in one query."""
    found, versions = list(events), list(RulebookVersion.objects.all())
    for event in found:
        event.rulebook = governing(versions, event.period).rules
    return found


def latest_report(event: Event) -> Report:
    return event.reports.latest("number")


def approved_report(event: Event) -> Report | None:
    return event.reports.filter(state=Report.State.APPROVED).first()


def approval_revises(event: Event) -> bool:
    """Whether approving its report now is a correction: of an earlier version, or of a published list."""
    if event.is_open:
        return False
    return bool(approved_report(event)) or current_revisions().filter(list_name__gte=event.period.name).exists()


def with_report_state(events: QuerySet[Event]) -> QuerySet[Event]:
    """Adds `report_state` and `report_number`, of the latest version, and `first_sent`."""
    versions = Report.objects.filter(event=OuterRef("pk")).order_by("-number")
    sent = versions.exclude(sent_at=None).order_by("number")
    return events.select_related("host").annotate(
        report_state=Subquery(versions.values("state")[:1]),
        report_number=Subquery(versions.values("number")[:1]),
        first_sent=Subquery(sent.values("sent_at")[:1]),
    )


def first_sent(event: Event) -> date | None:
    sent = event.reports.aggregate(first=Min("sent_at"))["first"]
    return timezone.localdate(sent) if sent else None


def approved_entrants() -> QuerySet[Entrant]:
    return Entrant.objects.filter(report__state=Report.State.APPROVED)


def last_events(players: Iterable[int], other_than: Event | None = None) -> dict[int, tuple[date, str]]:
    """The last day and the name of each player's latest approved event."""
    entrants = approved_entrants().filter(player__in=list(players))
    if other_than:
        entrants = entrants.exclude(report__event=other_than)
    columns = ("player", "report__event__last_day", "report__event__name")
    return {player: (day, name) for player, day, name in entrants.order_by(columns[1]).values_list(*columns)}


def settled_draft(report: Report) -> Draft:
    """The content, with the IDs that its newcomers got on approval."""
    entrants = Entrant.of_every_pool.filter(report=report)
    ids, draft = dict(entrants.values_list("no", "player__public_id")), report.draft
    if not ids:
        return draft
    rows = (replace(row, id=ids[row.no], identity=Identity.REGISTERED, sex="") for row in draft.rows)
    return replace(draft, rows=tuple(rows))
