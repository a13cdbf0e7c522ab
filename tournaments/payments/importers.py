"""A statement also has the organiser's private spending, so only the rows that belong to a bill are stored."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from federation.audit import services as audit
from federation.core.money import MAX_FEN, with_symbol
from federation.imports.importer import Importer, register
from federation.imports.rows import Outcome, Row, Status
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions, gate
from tournaments.payments.codes import codes_in
from tournaments.payments.forms import StatementOptionsForm
from tournaments.payments.matching import BillMatcher
from tournaments.payments.models import Bill, ImportedRow, Payment
from tournaments.payments.services import payments
from tournaments.payments.statements.reading import Income, Statement

MAX_QUESTIONS = 300


@register
class StatementImporter(Statement, Importer):
    kind = "statement"
    page_title = gettext_lazy("Import a statement")
    confirm_label = gettext_lazy("Record these payments")
    help_text = gettext_lazy("A statement from WeChat Pay, Alipay or a bank, with its header. Unzip it first.")
    no_answer = gettext_lazy("Not one of these bills")
    is_all_or_nothing = False
    is_private = True
    max_rows = 20_000

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bills: dict[Row, Bill] = {}
        self.confirmed: dict[Row, Payment] = {}
        self.asked: list[Row] = []

    @cached_property
    def competition(self) -> Competition:
        return Competition.objects.get(pk=self.subject)

    @cached_property
    def matcher(self) -> BillMatcher:
        return BillMatcher(self.competition)

    def require_permission(self) -> None:
        if not competitions.organises(self.actor, self.competition):
            raise PermissionDenied

    def start_url(self) -> str:
        return reverse("import_statement", args=[self.subject])

    def done_url(self) -> str:
        return reverse("fees", args=[self.subject])

    def options_form(self, **kwargs: Any) -> StatementOptionsForm:
        return StatementOptionsForm(**kwargs)

    def lock(self) -> None:
        gate.lock(self.competition)

    def prepare(self, rows: Sequence[Row]) -> None:
        self.is_all_received = bool(self.options.get("is_all_received"))
        super().prepare(rows)
        received = [row for row in rows if row.instance and row.instance.fingerprint]
        known = ImportedRow.objects.select_related("payment__bill", "payment__reversal")
        earlier = known.in_bulk([row.instance.fingerprint for row in received], field_name="fingerprint")
        for row in received:
            if found := earlier.get(row.instance.fingerprint):
                self._skip(row, found.payment)

    def _skip(self, row: Row, payment: Payment) -> None:
        row.status, row.reasons = Status.UNCHANGED, ()
        bill = self.bills[row] = payment.bill
        if bill.competition_id != self.competition.pk:
            row.leave_out(_("It belongs to a bill of another competition."))
        elif payment.is_reversed:
            row.remark(_("It was imported and then reversed. If it belongs to another bill, confirm it there by hand."))
        elif payment.amount - row.instance.amount > bill.refunded:
            refunded = with_symbol(row.instance.refunded)
            row.remark(_("The statement shows %s of it as refunded. Record that refund on the bill.") % refunded)

    def check_rows(self, rows: Sequence[Row]) -> None:
        rows = [row for row in rows if row.status != Status.UNCHANGED]
        written = {code for row in rows for code in codes_in(row.instance.message)}
        others = Bill.objects.exclude(competition=self.competition).in_bulk(written, field_name="code")
        for row in rows:
            income = row.instance
            coded, is_also_other = self.matcher.coded(income), not codes_in(income.message).isdisjoint(others)
            if income.amount > MAX_FEN:
                row.leave_out(_("No bill fits it. If it is an entry fee, confirm it on its bill by hand."))
            elif len(coded) == 1 and not is_also_other:
                self._match(row, coded[0])
            elif is_also_other and not coded:
                row.leave_out(_("It belongs to a bill of another competition."))
            else:
                self._ask(row, coded or self.matcher.suggested(income))
                if coded:
                    row.remark(_("It has several codes. To share it out, confirm each part on its bill by hand."))

    def _match(self, row: Row, bill: Bill) -> None:
        self.bills[row], row.status = bill, Status.ADDED
        if payment := self.matcher.take_confirmed(bill, row.instance):
            self.confirmed[row], row.status = payment, Status.CHANGED
            row.remark(_("This payment was already confirmed by hand, and is not counted again."))

    def _ask(self, row: Row, bills: Sequence[Bill]) -> None:
        if not bills:
            row.leave_out(_("No bill fits it. If it is an entry fee, confirm it on its bill by hand."))
        elif len(self.asked) >= MAX_QUESTIONS:
            row.leave_out(_("Too many rows need confirming. Import a statement of fewer days for the rest."))
        else:
            row.status, row.choices = Status.SUGGESTED, tuple((bill.code, _in_words(bill)) for bill in bills)
            self.asked.append(row)

    def describe(self, row: Row) -> Iterator[str]:
        yield from super().describe(row)
        if bill := self.bills.get(row):
            yield f"→ {bill.code} {self.matcher.bills[bill.code].payer}"

    def save_rows(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if row.status == Status.SUGGESTED and (code := self.answer_to(row)):
                self._match(row, self.matcher.bills[code])
        new = {row: self._payment(row.instance, self.bills[row]) for row in rows if row.status == Status.ADDED}
        payments.receive(self.actor, self.competition, list(new.values()))
        found = new | {row: self.confirmed[row] for row in rows if row.status == Status.CHANGED}
        ImportedRow.objects.bulk_create(
            ImportedRow(fingerprint=row.instance.fingerprint, payment=payment) for row, payment in found.items()
        )

    def _payment(self, income: Income, bill: Bill) -> Payment:
        payment = Payment(bill=bill, amount=income.amount, method=self.source, paid_at=income.paid_at)
        payment.reference, payment.payer, payment.note = income.reference[:100], income.payer, income.message
        return payment

    def finish(self, outcome: Outcome) -> None:
        del outcome.counts[Status.SUGGESTED]
        outcome.counts.update(Status.LEFT_OUT if row.status == Status.SUGGESTED else row.status for row in self.asked)
        audit.record(self.actor, gettext_noop("Imported a statement"), self.competition)


def _in_words(bill: Bill) -> str:
    names = list(dict.fromkeys([bill.payer, *(charge.player_name for charge in bill.charges.all())]))
    return f"{bill.code} {' '.join(names[:3])} · {bill.standing} {with_symbol(bill.balance) if bill.balance else ''}"
