"""Only its code matches a statement's row to a bill. A name or an amount gives suggestions."""

from collections import defaultdict

from federation.core.names import name_key
from tournaments.competitions.models import Competition
from tournaments.payments import queries
from tournaments.payments.codes import codes_in
from tournaments.payments.models import Bill, Payment
from tournaments.payments.statements.reading import Income

MAX_SUGGESTED = 100
SHORTEST_NAME = 2


class BillMatcher:
    def __init__(self, competition: Competition) -> None:
        self.bills = {bill.code: bill for bill in queries.all_bills().filter(competition=competition)}
        self.names = {
            code: {key for key in map(name_key, _names_on(bill)) if len(key) >= SHORTEST_NAME}
            for code, bill in self.bills.items()
        }
        by_hand = queries.standing_payments().filter(bill__competition=competition, imported_row=None)
        self.by_hand: dict[int, list[Payment]] = defaultdict(list)
        for payment in by_hand.exclude(method=Payment.Method.CASH):
            self.by_hand[payment.bill_id].append(payment)

    def coded(self, income: Income) -> list[Bill]:
        return [self.bills[code] for code in sorted(codes_in(income.message)) if code in self.bills]

    def suggested(self, income: Income) -> list[Bill]:
        """Those with a name of the row come first. Alipay hides a payer's surname behind a star."""
        text, shown = name_key(f"{income.payer}|{income.message}"), name_key(income.payer.strip("*"))
        is_masked = income.payer.startswith("*") and len(shown) >= SHORTEST_NAME
        merits = {}
        for code, bill in self.bills.items():
            is_named = any(name in text or (is_masked and name.endswith(shown)) for name in self.names[code])
            lapsed = sum(each.line.to_pay for each in bill.charges.all() if each.ending == each.Ending.LAPSED)
            merits[bill] = 2 * is_named + (income.amount in (bill.balance, bill.balance + lapsed))
        return sorted(filter(merits.get, merits), key=lambda bill: -merits[bill])[:MAX_SUGGESTED]

    def take_confirmed(self, bill: Bill, income: Income) -> Payment | None:
        """A payment that was confirmed by hand stands for one row of its amount, which must not count twice."""
        for payment in self.by_hand[bill.pk]:
            if payment.amount in (income.gross, income.amount) and income.paid_at <= payment.recorded_at:
                self.by_hand[bill.pk].remove(payment)
                return payment
        return None


def _names_on(bill: Bill) -> list[str]:
    return [bill.payer, bill.invoice_title, *(charge.player_name for charge in bill.charges.all())]
