"""Every change to a bill holds its competition's lock, and ends in `settle`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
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
    now = timezone.now()
    changed = [charge for bill in bills for charge in _work_out(bill, now)]
    _update(Charge.objects.all(), changed, ("owed", "unpaid_since", "is_reminded"))
    _update(Bill.objects.all(), bills, FIGURES)


def _update(table: QuerySet[Any], rows: Iterable[Model], fields: Sequence[str]) -> None:
    """A squad's rows share a few sets of figures. `bulk_update` would build an expression for each cell."""
    alike = defaultdict(list)
    for row in rows:
        alike[tuple(getattr(row, name) for name in fields)].append(row.pk)
    for values, keys in alike.items():
        table.filter(pk__in=keys).update(**dict(zip(fields, values, strict=True)))


def _work_out(bill: Bill, now: datetime) -> Iterable[Charge]:
    charges, payments = bill.charges.all(), bill.payments.all()
    lines, movements = [each.line for each in charges], [each.movement for each in payments]
    owed = rules.owed(lines, movements)
    bill.waived = sum(line.waived for line in lines)
    bill.billed = sum(owed) + bill.waived
    bill.received = sum(each.amount for each in payments if each.kind == Payment.Kind.PAYMENT)
    bill.refunded = sum(each.amount for each in payments if each.kind == Payment.Kind.REFUND)
    bill.balance = bill.billed - bill.waived - bill.received + bill.refunded
    for charge, amount, is_unpaid in zip(charges, owed, rules.unpaid(lines, movements), strict=True):
        since = (charge.unpaid_since or now) if is_unpaid else None
        if (amount, since) != (charge.owed, charge.unpaid_since):
            charge.owed, charge.unpaid_since, charge.is_reminded = amount, since, charge.is_reminded and is_unpaid
            yield charge


def tell_payer(bill: Bill, message: str, **arguments: str) -> None:
    payers = queries.payers_of(Bill.objects.filter(pk=bill.pk))
    notify(payers, message, bill.get_absolute_url(), event=bill.competition.name, **arguments)
