"""Whatever families and the organiser do, places never exceed the capacity, and none is left unoffered."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from federation.core.errors import RefusalError
from federation.discipline.services import cancel_penalty
from tests.club import pupil
from tests.histories import inputs
from tournaments.competitions.models import Entry, Section, SignupRequest, WaitingEntry
from tournaments.competitions.services import competitions, entries, waiting
from tournaments.entering.services import entering
from tournaments.families.services import signups

LETTERS, SECTIONS, NUMBERS = st.sampled_from("ABCDEG"), st.integers(0, 1), st.integers(0, 100)


def pick(rows, number):
    found = list(rows)
    return [found[number % len(found)]] if found else []


class Places(RuleBasedStateMachine):
    def __init__(self, club, parents):
        super().__init__()
        self.club, self.parents, self.bans, self.start = club, parents, {}, transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    @rule(letter=LETTERS, section=SECTIONS, is_verified=st.booleans())
    def enter(self, letter, section, is_verified):
        child = pupil(letter)
        if not is_verified:
            child = SignupRequest(name=child.name, sex=child.sex, unit=child.unit, guardian="家长")
        with suppress(RefusalError):
            entering.enter(self.parents[letter], Section.objects.all()[section], child)

    @rule(letter=LETTERS, verifies=st.booleans())
    def decide_signup(self, letter, verifies):
        for signup in entering.waiting_signups(self.parents[letter]):
            if verifies:
                signups.verify(self.club.officer, signup, pupil(letter), None)
            else:
                signups.refuse(self.club.officer, signup, "查无此人")

    @rule(number=NUMBERS)
    def withdraw(self, number):
        for entry in pick(Entry.objects.all(), number):
            entries.withdraw(entry.account, entry)

    @rule(number=NUMBERS)
    def move(self, number):
        for entry in pick(Entry.objects.all(), number):
            with suppress(RefusalError):
                entries.move(self.club.organiser, entry, Section.objects.exclude(pk=entry.section_id).get())

    @rule(number=NUMBERS, action=st.sampled_from(["accept", "decline", "expire"]))
    def answer_offer(self, number, action):
        for place in pick(WaitingEntry.objects.exclude(offered_until=None), number):
            if action == "expire":
                WaitingEntry.objects.filter(pk=place.pk).update(offered_until=timezone.now())
                waiting.move_waiting_lists()
            else:
                (waiting.accept if action == "accept" else waiting.leave)(place.account, place)

    @rule(section=SECTIONS, places=st.integers(1, 3))
    def set_capacity(self, section, places):
        changed = Section.objects.all()[section]
        changed.places = places
        with suppress(RefusalError):
            competitions.save_competition(self.club.organiser, changed.competition, [changed], {})

    @rule(letter=LETTERS)
    def ban_or_cancel(self, letter):
        if penalty := self.bans.pop(letter, None):
            cancel_penalty(self.club.world.admin, penalty, "申诉成功")
        else:
            self.bans[letter] = inputs.ban(self.club.world, f"P{letter}")
        waiting.move_waiting_lists()

    @invariant()
    def places_never_exceed_the_capacity(self):
        for section in Section.objects.all():
            line = list(section.waiting.filter(is_skipped=False))
            taken = section.entries.count() + sum(bool(each.offered_until) for each in line)
            assert taken <= section.places
            assert taken == section.places or all(each.offered_until for each in line)


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 6))])
def test_any_history_keeps_within_the_capacity(club, time_machine, number):
    time_machine.move_to(datetime(2025, 7, 10, 4, tzinfo=UTC))
    club.announce(*[(None, "grandmaster")] * 2, places=1, last_day=timezone.localdate() + timedelta(5))
    parents = {letter: club.account(letter) for letter in "ABCDEG"}
    limits = settings(
        max_examples=8, stateful_step_count=40, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(number)(lambda: Places(club, parents)), settings=limits)
