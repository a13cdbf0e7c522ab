"""These pages are the payer's. The organiser sees them too, with more buttons."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.pdf import render_pdf
from federation.web.views import UserRequest, allowed, bind, form_page, pdf_download, saved
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions, families
from tournaments.competitions.services.gate import EntryGate
from tournaments.payments import queries, receipts
from tournaments.payments.forms import InvoiceForm
from tournaments.payments.models import Bill, Charge, Payment
from tournaments.payments.services import payments


def _bill(request: UserRequest, pk: int) -> Bill:
    found = get_object_or_404(queries.all_bills(), pk=pk)
    if not payments.may_see(request.user, found):
        raise PermissionDenied
    return found


def _unnamed(user: User, found: Bill, charges: Sequence[Charge]) -> set[int]:
    """A coach isn't told the name of someone else's hidden child."""
    hidden = {each.person.pk for each in charges if each.person and each.person.is_hidden}
    if not (hidden and (found.club or found.unit)):
        return set()
    return hidden - set(families.known_to(user).filter(pk__in=hidden).values_list("pk", flat=True))


@allowed()
def bill(request: UserRequest, pk: int) -> HttpResponse:
    found = _bill(request, pk)
    organises, terms = competitions.organises(request.user, found.competition), queries.terms_of(found.competition)
    charges = [each for each in found.charges.all() if each.ending != Charge.Ending.RESTORED]
    times = queries.lapse_times(Charge.objects.filter(bill=found))
    gate = EntryGate(request.user, found.competition, [])
    context = {
        "bill": found,
        "without_room": [each for each in charges if organises and each.lapsed_entry and gate.is_full(each.section)],
        "terms": terms,
        "organises": organises,
        "charges": [(each, times.get(each.pk)) for each in charges],
        "unnamed": set() if organises else _unnamed(request.user, found, charges),
        "lapses_at": min(times.values(), default=None),
        "refund_until": min(
            (queries.refund_deadline(terms, each.section) for each in charges if each.entry), default=None
        ),
        "paid_in_time": set(queries.paid_in_time().filter(bill=found).values_list("pk", flat=True)),
        "payments": found.payments.select_related("reversal"),
    }
    return render(request, "tournaments/payments/bill.html", context)


def code_picture(competition: Competition, name: str) -> HttpResponse:
    if not (file := getattr(queries.terms_of(competition), f"{name}_code")):
        raise Http404
    return HttpResponse(uploads.content(file), "image/jpeg", headers={"Cache-Control": "private, no-cache"})


@allowed()
def collection_code(request: UserRequest, pk: int, name: str) -> HttpResponse:
    return code_picture(_bill(request, pk).competition, name)


@allowed()
def invoice_details(request: UserRequest, pk: int) -> HttpResponse:
    found = _bill(request, pk)

    def submit(form: InvoiceForm) -> str:
        payments.save_invoice_details(request.user, found)
        return saved(request, found.get_absolute_url())

    intro = _("The organiser issues the invoice. The name is also put on your receipts.")
    return form_page(
        request, bind(InvoiceForm, request, instance=found), submit, title=_("Invoice details"), intro=intro
    )


def _receipted(request: UserRequest, pk: int) -> Payment:
    payment = get_object_or_404(Payment.objects.exclude(number=None), pk=pk)
    payment.bill = _bill(request, payment.bill_id)
    return payment


@allowed()
def receipt(request: UserRequest, pk: int) -> HttpResponse:
    payment = _receipted(request, pk)
    return render(request, "tournaments/payments/receipt.html", receipts.contents(payment) | {"payment": payment})


@allowed()
def receipt_pdf(request: UserRequest, pk: int) -> HttpResponse:
    payment = _receipted(request, pk)

    def make() -> tuple[bytes, str]:
        if payment.is_reversed:
            raise RefusalError(_("The payment was reversed, so this receipt is void."))
        pdf = render_pdf("tournaments/payments/receipt.typ", receipts.contents(payment))
        return pdf, f"receipt-{payment.receipt_number}"

    return pdf_download(request, make, payment.bill.get_absolute_url())
