"""Mistakes that the public reports."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext_noop

from federation.access import Can, can, operator, those_who_can
from federation.models import User
from federation.services import audit, throttle
from federation.services.notices import notify
from tournaments import access
from tournaments.corrections.models import Complaint, Reply

AN_HOUR_FROM_ONE_ADDRESS = 10  # a whole venue may share one
AN_HOUR_IN_ALL = 200


def _sender(address: str) -> str:
    with suppress(ValueError):
        # One subscriber has a whole IPv6 network.
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address


def report_mistake(complaint: Complaint, address: str) -> Complaint:
    """Open to anyone. The address is not stored."""
    throttle.spend(
        throttle.Limit(f"complaint {_sender(address)}", AN_HOUR_FROM_ONE_ADDRESS, 60),
        throttle.Limit("complaint", AN_HOUR_IN_ALL, 60),
    )
    return _receive(complaint)


@transaction.atomic
def _receive(complaint: Complaint) -> Complaint:
    complaint.save()
    audit.record(operator(), gettext_noop("Received a complaint"), complaint)
    people = [*those_who_can(Can.REVIEW_REPORTS), *(access.result_keepers(complaint.event) if complaint.event else ())]
    message = gettext_noop("A mistake has been reported: %(subject)s.")
    notify(people, message, complaint.get_absolute_url(), subject=str(complaint))
    return complaint


def may_reply(user: User, complaint: Complaint) -> bool:
    return can(user, Can.REVIEW_REPORTS) or bool(complaint.event and access.standing(user, complaint.event).edits)


@transaction.atomic
def reply(actor: User, complaint: Complaint, text: str, outcome: str = Complaint.State.TAKEN_UP) -> None:
    """The sender reads it. An arbiter replies, and only rating staff close or reopen."""
    complaint = Complaint.objects.select_for_update().get(pk=complaint.pk)
    is_decision = outcome not in Complaint.OPEN or complaint.state not in Complaint.OPEN
    if not may_reply(actor, complaint) or (is_decision and not can(actor, Can.REVIEW_REPORTS)):
        raise PermissionDenied
    Reply.objects.create(complaint=complaint, author=actor, text=text)
    complaint.state = outcome
    complaint.save()
    audit.record(actor, gettext_noop("Answered a complaint"), complaint, text, state=outcome)
    if not can(actor, Can.REVIEW_REPORTS):
        message = gettext_noop("An arbiter has answered a complaint: %(subject)s.")
        notify(those_who_can(Can.REVIEW_REPORTS), message, complaint.get_absolute_url(), subject=str(complaint))
