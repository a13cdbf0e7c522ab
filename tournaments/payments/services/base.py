"""Every change to a bill holds its competition's lock, and ends in `settle`."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone

from federation.core.models import User
from federation.jobs.notices import notify
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions, gate
from tournaments.payments import queries, rules
from tournaments.payments.models import Bill, Charge, Payment

FIGURES = ("billed", "waived", "received", "refunded", "balance")


def begin(actor: User, competition: Competition) -> None:
    if not competitions.organises(actor, competition):
        raise PermissionDenied
    gate.lock(competition)


def settle(keys: Iterable[int] | QuerySet[Any, Any]) -> None:
    """The bills with these primary keys get their figures afresh."""
    bills = list(queries.all_bills().filter(pk__in=keys).prefetch_related("payments"))
    changed = [charge for bill in bills for charge in _work_out(bill)]
    Charge.objects.bulk_update(changed, ["owed", "unpaid_since", "is_reminded"], batch_size=200)
    Bill.objects.bulk_update(bills, FIGURES, batch_size=100)


def _work_out(bill: Bill) -> Iterable[Charge]:
    charges, payments = bill.charges.all(), bill.payments.all()
    lines, movements = [each.line for each in charges], [each.movement for each in payments]
    owed = rules.owed(lines, movements)
    bill.waived = sum(line.waived for line in lines)
    bill.billed = sum(owed) + bill.waived
    bill.received = sum(each.amount for each in payments if each.kind == Payment.Kind.PAYMENT)
    bill.refunded = sum(each.amount for each in payments if each.kind == Payment.Kind.REFUND)
    bill.balance = bill.billed - bill.waived - bill.received + bill.refunded
    for charge, amount, is_unpaid in zip(charges, owed, rules.unpaid(lines, movements), strict=True):
        since = (charge.unpaid_since or timezone.now()) if is_unpaid else None
        if (amount, since) != (charge.owed, charge.unpaid_since):
            charge.owed, charge.unpaid_since, charge.is_reminded = amount, since, charge.is_reminded and is_unpaid
            yield charge


def tell_payer(bill: Bill, message: str, **arguments: str) -> None:
    payers = queries.payers_of(Bill.objects.filter(pk=bill.pk))
    notify(payers, message, bill.get_absolute_url(), event=bill.competition.name, **arguments)
