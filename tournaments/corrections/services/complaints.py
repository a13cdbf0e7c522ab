from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop

from federation.accounts.services import throttle
from federation.audit import services as audit
from federation.core.models import User
from federation.jobs.notices import notify
from federation.site.permissions import Can, can, operator, those_who_can
from tournaments.corrections import queries
from tournaments.corrections.models import Complaint, Correction, Reply
from tournaments.crosstable.games import tally
from tournaments.events.models import Event, Report
from tournaments.events.permissions import events_kept_by, result_keepers
from tournaments.reports.models import Entrant

AN_HOUR_FROM_ONE_ADDRESS = 10  # a whole venue may share one
AN_HOUR_IN_ALL = 200
LATEST_EVENTS_TOLD = 3  # whose arbiters hear of a complaint that names no event


def _sender(address: str) -> str:
    with suppress(ValueError):
        # One subscriber has a whole IPv6 network.
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address


def report_mistake(complaint: Complaint, address: str) -> Complaint:
    """Anyone may use it. The address is not stored."""
    throttle.spend(
        throttle.Limit(f"complaint {_sender(address)}", AN_HOUR_FROM_ONE_ADDRESS, 60),
        throttle.Limit("complaint", AN_HOUR_IN_ALL, 60),
    )
    return _receive(complaint)


@transaction.atomic
def _receive(complaint: Complaint) -> Complaint:
    complaint.save()
    audit.record(operator(), gettext_noop("Received a complaint"), complaint)
    keepers = (user for event in _likely_events(complaint) for user in result_keepers(event))
    people = [*those_who_can(Can.REVIEW_REPORTS), *keepers]
    message = gettext_noop("A mistake has been reported: %(subject)s.")
    notify(people, message, complaint.get_absolute_url(), subject=str(complaint))
    return complaint


def _likely_events(complaint: Complaint) -> list[Event]:
    if complaint.event:
        return [complaint.event]
    entered = queries.named_entrants().filter(player=complaint.player).select_related("report__event")
    return [each.report.event for each in entered.order_by("-report__event__last_day")[:LATEST_EVENTS_TOLD]]


def may_reply(user: User, complaint: Complaint) -> bool:
    own = Complaint.objects.filter(queries.about_events(events_kept_by(user)), pk=complaint.pk)
    return can(user, Can.REVIEW_REPORTS) or own.exists()


@transaction.atomic
def reply(actor: User, complaint: Complaint, text: str, outcome: str = Complaint.State.TAKEN_UP) -> None:
    """The sender reads it. An arbiter replies, and only rating staff close or reopen."""
    complaint = Complaint.objects.select_for_update().get(pk=complaint.pk)
    is_decision = outcome not in Complaint.OPEN or complaint.state not in Complaint.OPEN
    if not may_reply(actor, complaint) or (is_decision and not can(actor, Can.REVIEW_REPORTS)):
        raise PermissionDenied
    Reply.objects.create(complaint=complaint, author=actor, text=text)
    complaint.move_to(outcome)
    complaint.save()
    audit.record(actor, gettext_noop("Answered a complaint"), complaint, text, state=outcome)
    if not can(actor, Can.REVIEW_REPORTS):
        message = gettext_noop("An arbiter has answered a complaint: %(subject)s.")
        notify(those_who_can(Can.REVIEW_REPORTS), message, complaint.get_absolute_url(), subject=str(complaint))


def follow_approval(actor: User, report: Report) -> None:
    """A corrected report closes the complaints of the players whose results it changes, and takes the others up."""
    earlier = report.event.reports.filter(state=Report.State.SUPERSEDED).order_by("number").last()
    waiting = Complaint.objects.filter(state__in=Complaint.OPEN, correction=None)
    if earlier is None or not waiting.exists():
        return
    before, after = _results(earlier), _results(report)
    changed = {player for player in before | after if before.get(player) != after.get(player)}
    if report.event.corrections.filter(kind=Correction.Kind.REPORT, state__in=Correction.UNCOMMITTED).exists():
        changed = set()  # the officer chooses them on the correction's page
    if report.event.pseudonymous:
        before = after = {}  # or a complaint's state would tell that its player was there
    for complaint in waiting.filter(Q(event=report.event) | Q(event=None, player__in=list(before | after))):
        if complaint.player_id in changed:
            complaint.move_to(Complaint.State.CORRECTED)
            audit.save(actor, gettext_noop("Closed a complaint"), complaint, ["state"], report.correction_reason)
        elif complaint.event_id:
            complaint.move_to(Complaint.State.TAKEN_UP)
            complaint.save(update_fields=["state"])


def _results(report: Report) -> dict[int | None, tuple[object, ...]]:
    rows = {row.no: row for row in report.draft.rows}
    entered = Entrant.of_every_pool.filter(report=report)
    return {each.player_id: (tally(rows[each.no]), each.rank, each.unit_id) for each in entered}
