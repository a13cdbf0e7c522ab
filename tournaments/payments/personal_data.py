"""Money records outlive an erasure, without the name."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.core.money import in_yuan
from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.search import forget_history
from federation.privacy.sheets import DataSheet
from tournaments.payments.models import Bill, Charge, ImportedRow, Payment, PaymentTerms
from tournaments.payments.queries import answers_set_aside


def _charges(person: Person) -> QuerySet[Charge]:
    """It includes any from before the person was in the register, of the same name and birth date."""
    born = [each.birth_date for each in person.records if each.birth_date]
    loose = Charge.objects.filter(
        Q(birth_date__in=born) | Q(entry__birth_date__in=born), player=None, entry__player=None
    )
    named = [each.pk for each in loose.select_related("entry") if person.has_name(each.player_name)]
    return Charge.objects.filter(Q(player__in=person.players) | Q(entry__player__in=person.players) | Q(pk__in=named))


def _own_bills(charges: QuerySet[Charge]) -> QuerySet[Bill]:
    """A squad's bill is its club's or its unit's."""
    return Bill.objects.filter(pk__in=charges.values("bill"), club=None, unit=None)


def holdings(person: Person) -> Iterator[DataSheet]:
    charges = _charges(person)
    yield DataSheet(
        _("Entry fees"),
        [_("Event"), _("Entry fee (yuan)"), _("Waived"), _("Reason"), _("State")],
        [
            [
                str(each.section.event),
                in_yuan(each.fee),
                in_yuan(each.waiver),
                each.waiver_reason,
                str(each.get_ending_display()),
            ]
            for each in charges.select_related("section__event")
        ],
    )
    yield DataSheet(
        _("Payments and refunds"),
        [_("Competition"), _("Kind"), _("Amount"), _("Payer"), _("Note"), _("Name on the invoice"), _("Tax number")],
        [
            [
                str(bill.competition),
                str(each.get_kind_display()),
                in_yuan(each.amount),
                each.payer,
                each.note,
                bill.invoice_title,
                bill.tax_number,
            ]
            for bill in _own_bills(charges).select_related("competition").prefetch_related("payments")
            for each in bill.payments.all()
        ],
    )


def erase(person: Person) -> None:
    charges = Charge.objects.filter(pk__in=list(_charges(person).values_list("pk", flat=True)))
    bills = _own_bills(charges) | Bill.objects.filter(account__in=person.closed_accounts)
    forget_history(charges)
    answers_set_aside(charges).delete()
    Payment.objects.filter(bill__in=bills).update(payer="", note="")
    bills.update(invoice_title="", tax_number="")
    charges.update(name=STAND_IN, birth_date=None, waiver_reason="", lapsed_entry={})


PERSONAL_DATA = PersonalData(
    models=(PaymentTerms, Bill, Charge, Payment, ImportedRow),
    not_searched={Charge: ["lapsed_entry"]},
    holdings=holdings,
    erase=erase,
)
