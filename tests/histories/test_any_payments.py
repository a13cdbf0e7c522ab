"""Whatever happens to the entries and the money, the balances add up."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from federation.core.errors import RefusalError
from tests.club import pupil
from tests.paid import Paid
from tournaments.competitions.models import Entry, Section
from tournaments.competitions.services import competitions, entries
from tournaments.events.services import events
from tournaments.payments import queries
from tournaments.payments.models import Bill, Charge, Payment
from tournaments.payments.services import billing, lapses, payments

PICKS = st.integers(0, 100)
AMOUNTS = st.sampled_from([1, 9050, 18000, 24000, 36000])


def picked(rows, number):
    """It gives one of the rows, or none."""
    rows = list(rows)
    return rows[number % len(rows) :][:1] if rows else []


class Money(RuleBasedStateMachine):
    """`cash` is what the organiser would have in hand."""

    def __init__(self, paid, time_machine, began):
        super().__init__()
        self.paid, self.organiser, self.time_machine, self.cash = paid, paid.organiser, time_machine, 0
        time_machine.move_to(began)
        self.start = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    @invariant()
    def balances_add_up(self):
        self.paid.check()
        total = queries.summary_of(self.paid.competition)
        assert total.received - total.refunded == self.cash

    @invariant()
    def places_are_within_the_capacity(self):
        assert all(each.entries.count() <= each.places for each in Section.objects.all())

    @rule(letter=st.sampled_from("ABCDEF"), number=PICKS)
    def enter_or_withdraw(self, letter, number):
        (section,) = picked(Section.objects.all(), number)
        with suppress(RefusalError):
            if entry := Entry.objects.filter(player=pupil(letter)).first():
                entries.withdraw(self.organiser, entry)
            else:
                entries.enter(self.organiser, section, pupil(letter))

    @rule(number=PICKS, other=PICKS)
    def move(self, number, other):
        for entry in picked(Entry.objects.all(), number):
            with suppress(RefusalError):
                entries.move(self.organiser, entry, *picked(Section.objects.exclude(pk=entry.section_id), other))

    @rule(number=PICKS, amount=AMOUNTS, days_ago=st.integers(0, 4))
    def pay(self, number, amount, days_ago):
        for bill in picked(Bill.objects.all(), number):
            self.cash += self.paid.pay(bill, amount, days_ago).amount

    @rule(number=PICKS)
    def refund_what_is_due(self, number):
        for bill in picked(Bill.objects.filter(balance__lt=0), number):
            self.cash -= payments.refund(self.organiser, bill, bill.refund_due, "cash").amount

    @rule(number=PICKS)
    def reverse(self, number):
        for payment in picked(Payment.objects.all(), number):
            with suppress(RefusalError):
                payments.reverse(self.organiser, payment, "记错了")
                self.cash -= payment.amount if payment.kind == "payment" else -payment.amount

    @rule(number=PICKS, share=st.sampled_from([0, 50, 100]))
    def waive(self, number, share):
        for charge in picked(Charge.objects.all(), number):
            billing.waive(self.organiser, charge, charge.fee * share // 100, "减免")

    @rule(number=PICKS, fee=st.sampled_from([0, 10000, 30000]))
    def change_fee(self, number, fee):
        for section in picked(Section.objects.filter(event__sanction="granted"), number):
            self.paid.set_fee(section, fee)

    @rule(number=PICKS)
    def call_off_or_bring_back(self, number):
        (section,) = picked(Section.objects.all(), number)
        if section.event.sanction == "granted":
            competitions.call_off(self.organiser, section, "场地")
        else:
            events.decide_sanction(self.paid.club.officer, section.event, True, "")

    @rule()
    def let_days_pass(self):
        self.time_machine.move_to(timezone.now() + timedelta(days=4))
        lapses.lapse_unpaid()

    @rule(number=PICKS)
    def restore(self, number):
        for charge in picked(Charge.objects.filter(ending="lapsed"), number):
            with suppress(RefusalError):
                lapses.restore(self.organiser, charge)


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 6))])
def test_the_balances_add_up_after_any_history(club, time_machine, number):
    paid, began = Paid(club, places=3), timezone.now()
    paid.family("AB")
    paid.family("C")
    limits = settings(
        max_examples=6, stateful_step_count=30, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(number)(lambda: Money(paid, time_machine, began)), settings=limits)
