"""These pages are for those who organise the competition."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.forms import ReasonForm
from federation.core.money import with_symbol
from federation.imports.views.flow import start_page
from federation.web.inbox import offers_next
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions
from tournaments.payments import queries
from tournaments.payments.forms import PaymentForm, RefundForm, TermsForm, WaiverForm
from tournaments.payments.importers import StatementImporter
from tournaments.payments.models import Bill, Charge, Payment
from tournaments.payments.services import billing, lapses, payments
from tournaments.payments.services.terms import save_terms
from tournaments.payments.tables import BillTable, PaymentTable
from tournaments.payments.views.bills import code_picture

ON_A_BILL = "tournaments/payments/bill_form.html"


def _competition(request: UserRequest, pk: int) -> Competition:
    competition = get_object_or_404(Competition, pk=pk)
    if not competitions.organises(request.user, competition):
        raise PermissionDenied
    return competition


def _bill(request: UserRequest, pk: int) -> Bill:
    bill = get_object_or_404(queries.all_bills(), pk=pk)
    _competition(request, bill.competition_id)
    return bill


def _charge(request: UserRequest, pk: int) -> Charge:
    charge = get_object_or_404(queries.all_charges(), pk=pk)
    charge.bill = _bill(request, charge.bill_id)
    return charge


@allowed()
def fees(request: UserRequest, pk: int) -> HttpResponse:
    competition = _competition(request, pk)
    if not queries.has_money(competition):
        return render(request, "tournaments/payments/free.html", {"competition": competition})
    table = BillTable(request, queries.all_bills().filter(competition=competition))
    context = {"competition": competition, "terms": queries.terms_of(competition)}
    return table_page(
        request, table, "tournaments/payments/fees.html", summary=queries.summary_of(competition), **context
    )


@allowed()
def ledger(request: UserRequest, pk: int) -> HttpResponse:
    competition = _competition(request, pk)
    rows = Payment.objects.filter(bill__competition=competition).select_related("recorded_by").order_by("-pk")
    return table_page(request, PaymentTable(request, rows), "tournaments/payments/ledger.html", competition=competition)


@allowed()
def terms(request: UserRequest, pk: int) -> HttpResponse:
    competition = _competition(request, pk)

    def submit(form: TermsForm) -> str:
        save_terms(request.user, form.instance, form.pictures())
        return saved(request, reverse("fees", args=[pk]))

    form = bind(TermsForm, request, instance=queries.terms_of(competition))
    context = {"competition": competition, "terms": queries.terms_of(competition)}
    return form_page(request, form, submit, "tournaments/payments/terms.html", title=_("How to pay"), **context)


@allowed()
def collection_code(request: UserRequest, pk: int, name: str) -> HttpResponse:
    return code_picture(_competition(request, pk), name)


@allowed()
def import_statement(request: UserRequest, pk: int) -> HttpResponse:
    competition = _competition(request, pk)
    importer = StatementImporter(request.user, str(pk))
    return start_page(request, importer, "tournaments/payments/statement.html", competition=competition)


def _records(bill: Bill) -> tuple[int, int, int]:
    """Two colleagues must not both record the same money."""
    return bill.pk, bill.received, bill.refunded


@allowed()
def confirm_payment(request: UserRequest, pk: int) -> HttpResponse:
    bill = _bill(request, pk)

    def submit(form: PaymentForm) -> str:
        payments.receive(request.user, bill.competition, [form.payment(bill)])
        return saved(request, bill.get_absolute_url())

    form, title = bind(PaymentForm, request, initial={"amount": bill.outstanding}), _("Confirm a payment")
    return form_page(request, form, submit, ON_A_BILL, decides_on=_records(bill), bill=bill, title=title, button=title)


@allowed()
@offers_next
def record_refund(request: UserRequest, pk: int) -> HttpResponse:
    bill = _bill(request, pk)

    def submit(form: RefundForm) -> str:
        payments.refund(request.user, bill, **form.cleaned_data)
        return saved(request, bill.get_absolute_url())

    last = queries.standing_payments().filter(bill=bill).last()
    form = bind(RefundForm, request, initial={"amount": bill.refund_due, "method": last and last.method})
    title, intro = _("Record a refund"), _("Send the money back yourself first. This only records it.")
    context = {"bill": bill, "title": title, "button": title, "intro": intro}
    return form_page(request, form, submit, ON_A_BILL, decides_on=_records(bill), **context)


@allowed()
def reverse_payment(request: UserRequest, pk: int) -> HttpResponse:
    payment = get_object_or_404(Payment, pk=pk)
    bill = payment.bill = _bill(request, payment.bill_id)

    def submit(form: ReasonForm) -> str:
        payments.reverse(request.user, payment, form.cleaned_data["reason"])
        return saved(request, bill.get_absolute_url())

    title = f"{_('Reverse')} · {payment.label} {with_symbol(payment.amount)}"
    intro = _("The record stays, and an opposite one cancels it. Its receipt becomes void. The payer sees the reason.")
    context = {"bill": bill, "title": title, "button": _("Reverse"), "intro": intro}
    return form_page(request, bind(ReasonForm, request), submit, ON_A_BILL, **context)


@allowed()
def waive(request: UserRequest, pk: int) -> HttpResponse:
    charge = _charge(request, pk)

    def submit(form: WaiverForm) -> str:
        billing.waive(request.user, charge, **form.cleaned_data)
        return saved(request, charge.bill.get_absolute_url())

    form = bind(WaiverForm, request, initial={"amount": charge.waiver or charge.fee, "reason": charge.waiver_reason})
    return form_page(request, form, submit, ON_A_BILL, bill=charge.bill, title=f"{_('Waive')} · {charge.player_name}")


@require_POST
@allowed()
@offers_next
def restore(request: UserRequest, pk: int) -> HttpResponse:
    charge = _charge(request, pk)
    done, back = _("The place has been restored."), charge.bill.get_absolute_url()
    return perform(request, lambda: lapses.restore(request.user, charge, "add_place" in request.POST), done, back)
