from typing import Any

import django_filters
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.core.money import in_yuan, with_symbol
from federation.web.tables import Buttons, Column, DeskFilter, DeskTable
from federation.web.template_tags import day
from tournaments.payments import queries
from tournaments.payments.models import Bill, Charge, Payment

NAMES = ("account__name", "club__name", "unit__name", "charges__entry__player__name", "charges__entry__name")
SHOWN_PLAYERS = 3


class Money(Column):
    def __init__(self, label: Any, **kwargs: Any) -> None:
        super().__init__(label, style="number", **kwargs)

    def render(self, value: Any) -> str:
        return with_symbol(value) if value else ""

    def value(self, value: int) -> str:
        return in_yuan(value)


def _standing(bills: QuerySet[Bill], _name: str, standing: str) -> QuerySet[Bill]:
    if standing == "invoice":
        return bills.exclude(invoice_title="")
    if standing == "paid_in_time":
        return bills.filter(pk__in=queries.paid_in_time().values("bill"))
    return bills.filter(**{{"unpaid": "balance__gt", "refund": "balance__lt", "settled": "balance"}[standing]: 0})


class BillFilter(DeskFilter):
    show = django_filters.ChoiceFilter(
        label=_("State"),
        method=_standing,
        choices=[
            ("unpaid", _("Outstanding")),
            ("refund", _("Refund due")),
            ("paid_in_time", _("Lapsed, but paid in time")),
            ("settled", _("Settled")),
            ("invoice", _("Invoice wanted")),
        ],
    )


def _players(bill: Bill) -> list[str]:
    charges = [each for each in bill.charges.all() if each.ending != Charge.Ending.RESTORED]
    return [each.player_name for each in [each for each in charges if each.entry_id] or charges]


def _some_players(bill: Bill) -> str:
    names = _players(bill)
    if names == [bill.payer]:
        return ""
    return str(_(", ")).join(names[:SHOWN_PLAYERS]) + (f" … ({len(names)})" if len(names) > SHOWN_PLAYERS else "")


class BillTable(DeskTable):
    code = Column(_("Payment code"), url=Bill.get_absolute_url, style="short")
    payer = Column(_("Payer"), orderable=False, note=_some_players)
    players = Column(_("Players"), visible=False, empty_values=())
    standing = Column(_("State"), orderable=False, tag=lambda bill: bill.tone, style="short")
    billed = Money(_("Billed"))
    waived = Money(_("Waived"))
    received = Money(_("Received"))
    refunded = Money(_("Refunded"))
    outstanding = Money(_("Outstanding"), order_by="balance")
    refund_due = Money(_("Refund due"), order_by="-balance")
    invoice_title = Column(_("Name on the invoice"), visible=False)
    tax_number = Column(_("Tax number"), visible=False)
    buttons = Buttons("tournaments/payments/row_buttons.html")

    search_fields = ("code", *NAMES, "charges__player__name", "charges__name", "payments__payer")
    search_hint = _("Payment code or name")
    filterset = BillFilter
    export_name = "bills"
    empty = _("Each entry gets its bill here.")

    def render_players(self, record: Bill) -> str:
        return str(_(", ")).join(_players(record))


class PaymentTable(DeskTable):
    paid_at = Column(_("Date"), style="short")
    code = Column(_("Payment code"), accessor="bill__code", url=lambda row: reverse("bill", args=[row.bill_id]))
    payer = Column(_("Payer"), orderable=False, empty_values=(), note=lambda row: row.note)
    kind = Column(_("Kind"))
    amount = Money(_("Amount"))
    method = Column(_("Paid by"))
    receipt_number = Column(_("Receipt"), order_by="number", style="short")
    reference = Column(_("Reference"), visible=False)
    note = Column(_("Note"), visible=False)
    recorded_by = Column(_("Recorded by"))

    search_fields = ("bill__code", "payer", "note", "reference", *(f"bill__{name}" for name in NAMES))
    search_hint = _("Payment code or name")
    export_name = "payments"

    def prepare(self, records: Any) -> None:
        prefetch_related_objects(records, Prefetch("bill", queries.all_bills()))

    def render_paid_at(self, record: Payment) -> str:
        return day(record.paid_at)

    def render_payer(self, record: Payment) -> str:
        return record.payer or record.bill.payer

    def render_kind(self, record: Payment) -> str:
        return record.label
