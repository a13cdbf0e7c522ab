from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.money import MAX_FEN, with_symbol
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions
from tournaments.payments import queries
from tournaments.payments.models import Bill, Payment
from tournaments.payments.services.base import begin, settle, tell_payer


@transaction.atomic
def receive(actor: User, competition: Competition, payments: Sequence[Payment]) -> None:
    """Every payment passes here, by hand or from a statement, and gets the competition's next receipt number."""
    begin(actor, competition)
    last = Payment.objects.filter(bill__competition=competition).aggregate(last=Max("number"))["last"] or 0
    for number, payment in enumerate(payments, last + 1):
        _require_amount(payment.amount)
        payment.kind, payment.number, payment.recorded_by = Payment.Kind.PAYMENT, number, actor
    _record(actor, gettext_noop("Confirmed a payment"), payments)
    message = gettext_noop("The organiser of %(event)s has received %(amount)s. Your receipt is on the bill.")
    for payment in payments:
        tell_payer(payment.bill, message, amount=with_symbol(payment.amount))


@transaction.atomic
def refund(actor: User, bill: Bill, amount: int, method: str, note: str = "") -> Payment:
    """The organiser has sent the money back, outside Dengji."""
    begin(actor, bill.competition)
    _require_amount(amount)
    if amount > (held := _held(bill)):
        raise RefusalError(_("At most %s can be refunded, which is what this bill has received.") % with_symbol(held))
    made = Payment(bill=bill, kind=Payment.Kind.REFUND, amount=amount, method=method, note=note)
    made.paid_at, made.recorded_by = timezone.now(), actor
    _record(actor, gettext_noop("Recorded a refund"), [made])
    tell_payer(bill, gettext_noop("The organiser of %(event)s has refunded %(amount)s."), amount=with_symbol(amount))
    return made


@transaction.atomic
def reverse(actor: User, payment: Payment, reason: str) -> None:
    """The reversal bears the original's date, so that the two cancel out at any moment."""
    bill = payment.bill
    begin(actor, bill.competition)
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    if payment.reverses_id or Payment.objects.filter(reverses=payment).exists():
        raise RefusalError(_("This record has already been reversed."))
    if payment.movement.amount > _held(bill):
        raise RefusalError(_("Some of this payment has been refunded. Reverse the refund first."))
    made = Payment(bill=bill, kind=payment.kind, amount=-payment.amount, method=payment.method, note=reason)
    made.paid_at, made.reverses, made.recorded_by = payment.paid_at, payment, actor
    _record(actor, gettext_noop("Reversed a payment or a refund"), [made], reason)
    message = gettext_noop("The organiser of %(event)s has reversed a record of %(amount)s. See your bill.")
    tell_payer(bill, message, amount=with_symbol(payment.amount))


def _require_amount(amount: int) -> None:
    if not 0 < amount <= MAX_FEN:
        raise RefusalError(_("An amount must be above zero, and at most %s.") % with_symbol(MAX_FEN))


def _held(bill: Bill) -> int:
    bill.refresh_from_db(fields=["received", "refunded"])
    return bill.received - bill.refunded


def _record(actor: User, action: str, payments: Sequence[Payment], reason: str = "") -> None:
    Payment.objects.bulk_create(payments)
    rows = (audit.entry(actor, action, each, reason, amount=with_symbol(each.amount)) for each in payments)
    AuditEntry.objects.bulk_create(rows)
    settle({each.bill.pk for each in payments})


def may_see(user: User, bill: Bill) -> bool:
    return competitions.organises(user, bill.competition) or queries.bills_of(user).filter(pk=bill.pk).exists()


@transaction.atomic
def save_invoice_details(actor: User, bill: Bill) -> None:
    if not may_see(actor, bill):
        raise PermissionDenied
    bill.save(update_fields=["invoice_title", "tax_number"])
    audit.record(actor, gettext_noop("Saved invoice details"), bill)
