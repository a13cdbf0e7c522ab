from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Sum
from django.utils import timezone

from federation.accounts.models import Claim
from federation.core.models import User
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import sections_to_come
from tournaments.competitions.signals import entry_closings
from tournaments.entering.models import Answer
from tournaments.payments import rules
from tournaments.payments.models import ANSWERS, Bill, Charge, Payment, PaymentTerms

OWNERLESS = Q(account=None, club=None, unit=None)


def all_charges() -> QuerySet[Charge]:
    return Charge.objects.select_related("section__event", "entry__player__merged_into", "player__merged_into")


def all_bills() -> QuerySet[Bill]:
    bills = Bill.objects.select_related("competition", "account", "club", "unit")
    return bills.prefetch_related(Prefetch("charges", all_charges()))


def standing_payments() -> QuerySet[Payment]:
    """Refunds, reversals and what they reversed are left out."""
    return Payment.objects.filter(kind=Payment.Kind.PAYMENT, reverses=None, reversal=None)


def terms_of(competition: Competition) -> PaymentTerms:
    return PaymentTerms.objects.filter(competition=competition).first() or PaymentTerms(competition=competition)


def has_money(competition: Competition) -> bool:
    return competition.sections.filter(fee__gt=0).exists() or Bill.objects.filter(competition=competition).exists()


def refund_deadline(terms: PaymentTerms, section: Section) -> datetime:
    return terms.refund_until or datetime.combine(section.event.first_day, time(), timezone.get_default_timezone())


def bills_of(user: User) -> QuerySet[Bill]:
    """A player whom the organiser entered may join a family later, and that family then has the bill."""
    players = user.claims.filter(state=Claim.State.CONFIRMED).values("player")
    charged = Charge.objects.filter(Q(entry__player__in=players) | Q(player__in=players)).values("bill")
    led = Q(club__in=user.roles.values("club")) | Q(unit__in=user.roles.values("unit"))
    return all_bills().filter(Q(account=user) | led | (OWNERLESS & Q(pk__in=charged)))


def payers_of(bills: QuerySet[Bill]) -> QuerySet[User]:
    charges = Charge.objects.filter(bill__in=bills.filter(OWNERLESS))
    whose = Q(player__in=charges.values("entry__player")) | Q(player__in=charges.values("player"))
    families = Claim.objects.filter(whose, state=Claim.State.CONFIRMED).values("user")
    leaders = Q(roles__club__in=bills.values("club")) | Q(roles__unit__in=bills.values("unit"))
    return User.objects.filter(Q(pk__in=bills.values("account")) | Q(pk__in=families) | leaders).distinct()


def unpaid_accounts(competition: Competition, section: Section | None = None) -> QuerySet[User]:
    """These are the families, coaches and units' officers whose bills are not paid in full."""
    bills = Bill.objects.filter(competition=competition, balance__gt=0)
    return payers_of(bills.filter(pk__in=Charge.objects.filter(section=section).values("bill")) if section else bills)


def at_risk() -> QuerySet[Charge]:
    """These places lapse unless they are paid for. None does once its section is drawn or its player checks in."""
    undrawn = sections_to_come().filter(*(~closing() for closing in entry_closings.all()))
    with_deadline = PaymentTerms.objects.exclude(pay_by=None).values("competition")
    unpaid = Charge.objects.filter(unpaid_since__isnull=False, entry__checked_in=False)
    return unpaid.filter(section__in=undrawn.filter(competition__in=with_deadline))


def lapse_times(charges: QuerySet[Charge]) -> dict[int, datetime]:
    """It has the time at which each of these places would lapse, by the charge's primary key."""
    found = list((at_risk() & charges).values_list("pk", "section__competition", "unpaid_since"))
    terms = PaymentTerms.objects.filter(competition__in={competition for _pk, competition, _since in found})
    deadlines = dict(terms.values_list("competition", "pay_by"))
    return {
        pk: rules.lapses_at(deadline, since)
        for pk, competition, since in found
        if since and (deadline := deadlines[competition])
    }


def answers_set_aside(charges: Iterable[Charge]) -> QuerySet[Answer]:
    keys = [key for charge in charges for key in charge.lapsed_entry.get(ANSWERS, ())]
    return Answer.objects.filter(pk__in=keys, entry=None, waiting=None)


def paid_in_time() -> QuerySet[Charge]:
    """These places lapsed, though their money turned out to have come before. It is still on the bill."""
    lapse = OuterRef("ended_at")
    shown_later = standing_payments().filter(bill=OuterRef("bill"), paid_at__lte=lapse, recorded_at__gte=lapse)
    return Charge.objects.filter(Exists(shown_later), ending=Charge.Ending.LAPSED, bill__balance__lt=0)


@dataclass(frozen=True)
class Summary:
    """billed − waived − received + refunded = outstanding − refunds_due"""

    billed: int
    waived: int
    received: int
    refunded: int
    outstanding: int
    refunds_due: int


def summary_of(competition: Competition) -> Summary:
    names = ("billed", "waived", "received", "refunded")
    sums = Bill.objects.filter(competition=competition).aggregate(
        *(Sum(name) for name in names),
        owed=Sum("balance", filter=Q(balance__gt=0)),
        overpaid=Sum("balance", filter=Q(balance__lt=0)),
    )
    billed, waived, received, refunded = (sums[f"{name}__sum"] or 0 for name in names)
    return Summary(billed, waived, received, refunded, sums["owed"] or 0, -(sums["overpaid"] or 0))
