"""A receipt says the same as a page and as a PDF."""

from typing import Any

from django.utils.translation import gettext as _

from federation.core.money import in_capitals, with_symbol
from federation.web.template_tags import day
from tournaments.payments import queries
from tournaments.payments.models import Payment


def contents(payment: Payment) -> dict[str, Any]:
    bill = payment.bill
    facts = (
        (_("Received from"), bill.invoice_title or bill.payer),
        (_("Tax number"), bill.tax_number),
        (_("In payment of"), _("Entry fee for %s") % bill.competition.name),
        (_("Amount"), with_symbol(payment.amount)),
        (_("In capitals"), f"人民币{in_capitals(payment.amount)}"),
        (_("Day of the payment"), day(payment.paid_at)),
        (_("Paid by"), payment.get_method_display()),
        (_("Reference"), payment.reference),
        (_("Payment code"), bill.code),
        (_("Payee"), queries.terms_of(bill.competition).payee or bill.competition.organiser.name),
        (_("Recorded by"), f"{payment.recorded_by} {day(payment.recorded_at)}"),
        (_("Refunded on this bill"), with_symbol(bill.refunded) if bill.refunded else ""),
    )
    return {
        "title": _("Receipt"),
        "subtitle": _("Receipt no. %s") % payment.receipt_number,
        "facts": [(label, str(value)) for label, value in facts if value],
        "footer": _("This is the organiser’s receipt, and not a tax invoice."),
    }
