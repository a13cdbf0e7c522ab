"""Whatever happens to entries, waiting lists and money, places stay within the capacity and the balances add up."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from federation.core.errors import RefusalError
from federation.discipline.services import cancel_penalty
from federation.register.models import Player
from tests.club import pupil
from tests.histories import inputs
from tests.paid import Paid
from tournaments.competitions.models import Entry, Section, SignupRequest, WaitingEntry
from tournaments.competitions.services import competitions, entries, waiting
from tournaments.entering.services import entering
from tournaments.events.services import events
from tournaments.families.services import signups
from tournaments.payments import queries
from tournaments.payments.models import Bill, Charge, Payment
from tournaments.payments.services import billing, lapses, payments

FAMILIES = ("AB", "C", "D", "E", "G")
LETTERS = st.sampled_from("".join(FAMILIES))
PICKS = st.integers(0, 100)
AMOUNTS = st.sampled_from([1, 9050, 18000, 24000, 36000])


def picked(rows, number):
    """It gives one of the rows, or none."""
    rows = list(rows)
    return rows[number % len(rows) :][:1] if rows else []


class Entries(RuleBasedStateMachine):
    """`cash` is what the organiser would have in hand."""

    def __init__(self, paid, parents, time_machine, began):
        super().__init__()
        self.parents, self.officer, self.bans = parents, paid.club.officer, {}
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
    def places_never_exceed_the_capacity(self):
        """A place on offer counts as taken, and none stays free while someone waits."""
        for section in Section.objects.select_related("event"):
            line = list(section.waiting.filter(is_skipped=False))
            taken = section.entries.count() + sum(bool(each.offered_until) for each in line)
            assert taken <= section.places
            if section.event.sanction == "granted" and section.event.first_day > timezone.localdate():
                assert taken == section.places or all(each.offered_until for each in line)

    @initialize()
    def fill_a_section(self):
        for letter in "ABCD":
            self.enter_as_family(letter, 0, is_verified=letter != "C")

    @rule(letter=LETTERS, number=PICKS, is_verified=st.booleans())
    def enter_as_family(self, letter, number, is_verified):
        child = pupil(letter)
        if not is_verified:
            child = SignupRequest(name=child.name, sex=child.sex, unit=child.unit, guardian="家长")
        with suppress(RefusalError):
            entering.enter(self.parents[letter], *picked(Section.objects.all(), number), child)

    @rule(number=PICKS, action=st.sampled_from(["verify", "refuse", "ask_again", "take_back"]))
    def decide_signup(self, number, action):
        for signup in picked(SignupRequest.objects.filter(state="waiting"), number):
            if action == "verify":
                signups.verify(self.officer, signup, Player.objects.get(name=signup.name), None)
            elif action == "take_back":
                with suppress(RefusalError):
                    signups.take_back(signup.user, signup)
            else:
                getattr(signups, action)(self.officer, signup, "看不清")

    @rule(number=PICKS)
    def withdraw_as_family(self, number):
        for entry in picked(Entry.objects.exclude(account=None), number):
            with suppress(RefusalError):
                entries.withdraw(entry.account, entry)

    @rule(number=PICKS, action=st.sampled_from([waiting.accept, waiting.leave]))
    def answer_offer(self, number, action):
        for place in picked(WaitingEntry.objects.exclude(offered_until=None), number):
            action(place.account, place)

    @rule(number=PICKS, places=st.integers(1, 3))
    def set_capacity(self, number, places):
        for section in picked(Section.objects.filter(event__sanction="granted"), number):
            section.places = places
            with suppress(RefusalError):
                competitions.save_competition(self.organiser, section.competition, [section], {})

    @rule(letter=LETTERS)
    def ban_or_cancel(self, letter):
        world = self.paid.club.world
        if penalty := self.bans.pop(letter, None):
            cancel_penalty(world.admin, penalty, "申诉成功")
        else:
            self.bans[letter] = inputs.ban(world, f"P{letter}")
        waiting.move_waiting_lists()

    @rule(letter=LETTERS, number=PICKS)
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

    @rule(days=st.sampled_from([2, 6]))
    def let_days_pass(self, days):
        self.time_machine.move_to(timezone.now() + timedelta(days))
        waiting.move_waiting_lists()
        lapses.lapse_unpaid()

    @rule(number=PICKS, may_add_place=st.booleans())
    def restore(self, number, may_add_place):
        for charge in picked(Charge.objects.filter(ending="lapsed"), number):
            with suppress(RefusalError):
                lapses.restore(self.organiser, charge, may_add_place)


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 6))])
def test_any_history_keeps_the_capacity_and_the_balances(club, time_machine, number):
    time_machine.move_to(datetime(2025, 7, 10, 4, tzinfo=UTC))
    paid, began = Paid(club, places=2), timezone.now()
    parents = {letter: user for each in FAMILIES for user in [paid.parent(each)] for letter in each}
    limits = settings(
        max_examples=8, stateful_step_count=40, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(number)(lambda: Entries(paid, parents, time_machine, began)), settings=limits)
