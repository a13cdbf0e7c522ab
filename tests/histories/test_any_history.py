"""Whatever is done, corrected and undone, the federation ends as one that was given only the right inputs."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from federation.core.errors import RefusalError
from federation.discipline.services import cancel_penalty
from federation.jobs import services as jobs
from federation.jobs.models import Job
from ratings.national.closing.inputs import awaiting_revision
from ratings.pools.services.profiles import set_hidden
from tests.club import pupil
from tests.histories import figures, inputs
from tests.histories.inputs import PERIODS, Inputs, Rated
from tests.titles.grades import events as grade_events
from tests.tournaments.corrections.steps import carry_out, new_version, propose, propose_report, record
from tests.world import load, run
from tournaments.competitions.models import Entry
from tournaments.competitions.services import entries
from tournaments.corrections.models import Merge
from tournaments.events.models import Event
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval

# Each of the first two men has a second, unrated record.
TWINS = {"00001": "00021", "00002": "00022"}
SEEDS = st.integers(0, 10**6)
MISTAKES = st.sampled_from([None, "transfer", "rename", "newcomer", "twin"])
PUPILS = st.sampled_from("ABCD")


class Federation(RuleBasedStateMachine):
    """`right` holds what should have been entered. `wrong` names the reports that still hold a mistake."""

    def __init__(self, club, section, officer):
        super().__init__()
        self.club, self.world, self.section, self.officer = club, club.world, section, officer
        self.start = transaction.savepoint()
        self.right, self.wrong, self.voided, self.waiting = Inputs(), set(), {}, {}
        self.bans, self.requests, self.published, self.codes = {}, {}, [], 0

    def teardown(self):
        try:
            self.put_everything_right()
            reached = figures.everything()
            assert run("verify")[1]
            transaction.savepoint_rollback(self.start)
            self.start = transaction.savepoint()
            inputs.give(self.club, self.section, self.right)
            finish_replays()
            expected = figures.everything()
            for name in expected:
                assert reached[name] == expected[name], name
        finally:
            transaction.savepoint_rollback(self.start)

    def put_everything_right(self):
        for code in sorted(self.waiting):
            self.approve_report(self.waiting.pop(code))
        for merge in Merge.objects.filter(undone_at=None):
            self.decide("undo_merge", merge.duplicate_id)
        for code in sorted(self.wrong):
            self.correct_report(code)
        for request in self.requests.values():
            inputs.undo_verification(self.club, request)
        inputs.settle_grades(self.world)
        while len(self.published) < len(PERIODS):
            self.publish_next()
        finish_replays()
        assert not awaiting_revision()

    def pick(self, codes, number):
        return Random(number).choice(sorted(codes))

    def new_code(self):
        self.codes += 1
        return f"E{self.codes}"

    def decide(self, route, *args, **data):
        """`carry_out` holds the commit to its preview."""
        carry_out(self.officer, propose(self.officer, route, *args, **data))

    def approve_report(self, report):
        if report.event.period in self.published:
            carry_out(self.officer, propose_report(self.officer, report))
        else:
            approval.approve(self.world.rating_officer, report, assess(report).checksum)

    def right_draft(self, code):
        """It has the names and units that the players had before any mistake."""
        return inputs.as_registered(self.right.rated[code].draft())

    def correct_report(self, code):
        self.wrong.discard(code)
        self.approve_report(new_version(self.world, Event.objects.get(code=code), self.right_draft(code)))

    def publish_next(self):
        self.published.append(PERIODS[len(self.published)])
        self.world.publish(self.published[-1].name)

    @property
    def approved(self):
        return self.right.rated.keys() - self.waiting.keys()

    @initialize(number=SEEDS, mistake=MISTAKES)
    def begin(self, number, mistake):
        self.file(PERIODS[0], number, mistake)
        self.approve(number)

    @rule(period=st.sampled_from(PERIODS), number=SEEDS, mistake=MISTAKES)
    def file(self, period, number, mistake):
        code, first = self.new_code(), 1 + number % 2
        field = [first, *Random(number).sample(range(3, 13), 9)]
        self.right.rated[code] = Rated(period.first_day + timedelta(10 + number % 160), field, number + self.codes)
        draft = self.right_draft(code)
        # The next report could not be signed as it should be while the register has a wrong name for its player.
        if mistake and not self.wrong and not self.waiting:
            draft = inputs.with_mistake(draft, mistake, TWINS)
            self.wrong.add(code)
        elif self.wrong:
            self.right.rated[code].field = Random(number).sample(range(3, 13), 10)
            draft = self.right_draft(code)
        self.waiting[code] = self.world.submit(self.right.rated[code].event(self.world, code), draft)

    @precondition(lambda self: self.waiting)
    @rule(number=SEEDS)
    def approve(self, number):
        self.approve_report(self.waiting.pop(self.pick(self.waiting, number)))

    @precondition(lambda self: self.approved)
    @rule(number=SEEDS, other_results=st.booleans())
    def correct(self, number, other_results):
        code = self.pick(self.wrong & self.approved or self.approved, number)
        self.right.rated[code].seed += 1000 * other_results
        self.correct_report(code)

    @precondition(lambda self: self.approved)
    @rule(number=SEEDS)
    def void(self, number):
        code = self.pick(self.wrong & self.approved or self.approved, number)
        self.decide("void_event", Event.objects.get(code=code).pk)
        self.voided[code] = self.right.rated.pop(code)
        self.wrong.discard(code)

    @precondition(lambda self: self.voided and not self.wrong)
    @rule(number=SEEDS)
    def reinstate(self, number):
        event = Event.objects.get(code=self.pick(self.voided, number))
        self.right.rated[event.code] = self.voided.pop(event.code)
        events.decide_sanction(self.world.rating_officer, event, grant=True, reason="申诉成功")
        self.approve_report(self.world.submit(event, self.right_draft(event.code)))

    @precondition(lambda self: not self.waiting)
    @rule(kept=st.sampled_from(sorted(TWINS)))
    def merge_or_undo(self, kept):
        duplicate, kept = record(TWINS[kept]), record(kept)
        if duplicate.merged_into:
            self.decide("undo_merge", duplicate.pk)
        else:
            self.decide("merge_players", duplicate.pk, kept.pk, kept=kept.pk)

    @precondition(lambda self: len(self.published) < len(PERIODS) - 1)
    @rule()
    def close(self):
        self.publish_next()

    @rule(number=SEEDS)
    def hold_grade_event(self, number):
        day, order = date(2024, 3, 10) + timedelta(number % 3), "".join(Random(number).sample("ABCDEF", 6))
        self.right.graded[code := self.new_code()] = day, order
        grade_events.hold(self.club, order, code, day)

    @precondition(lambda self: self.right.graded)
    @rule(number=SEEDS, voids=st.booleans())
    def correct_or_void_grade_event(self, number, voids):
        event = Event.objects.get(code=self.pick(self.right.graded, number))
        if voids:
            del self.right.graded[event.code]
            self.decide("void_event", event.pk)
        else:
            order = "".join(Random(number).sample("ABCDEF", 6))
            self.right.graded[event.code] = event.last_day, order
            grade_events.correct(self.club, event, order)

    @precondition(lambda self: self.right.graded)
    @rule()
    def award_or_revoke(self):
        inputs.settle_grades(self.world)

    @rule(letter=PUPILS)
    def verify_or_undo(self, letter):
        """Each is of the wrong person, so none is among the right inputs."""
        if request := self.requests.pop(letter, None):
            inputs.undo_verification(self.club, request)
        else:
            self.requests[letter] = inputs.verify(self.club, letter)

    @rule(public_id=st.sampled_from(["00003", "00004", "PG"]))
    def ban_or_cancel(self, public_id):
        if penalty := self.bans.pop(public_id, None):
            cancel_penalty(self.world.admin, penalty, "申诉成功")
        else:
            self.bans[public_id] = inputs.ban(self.world, public_id)
        self.right.banned ^= {public_id}

    @rule(public_id=st.sampled_from(["00003", "00005", "PA", "PB"]))
    def hide_or_show(self, public_id):
        finish_replays()
        before = figures.figures()
        self.right.hidden ^= {public_id}
        set_hidden(self.world.admin, record(public_id), public_id in self.right.hidden, "家长要求")
        assert figures.figures() == before

    @rule(letter=st.sampled_from("EFG"))
    def enter_or_withdraw(self, letter):
        if letter in self.right.entered:
            entries.withdraw(self.club.organiser, Entry.objects.get(player=pupil(letter)))
        elif f"P{letter}" in self.bans:
            with pytest.raises(RefusalError):
                entries.enter(self.club.organiser, self.section, pupil(letter))
            return
        else:
            entries.enter(self.club.organiser, self.section, pupil(letter))
        self.right.entered ^= {letter}


def finish_replays():
    for job in Job.objects.filter(kind="replay-pools", state="waiting"):
        jobs.run(job.pk)


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 12))])
def test_any_history_ends_as_the_right_inputs_would(club, client_of, time_machine, number):
    time_machine.move_to(datetime(2025, 7, 10, 4, tzinfo=UTC))
    load("players", "id,name,sex,unit\n00021,温柏川,M,北京\n00022,邵岱帆,M,上海")
    (section,), officer = club.announce(), client_of(club.officer)
    limits = settings(
        max_examples=4,
        stateful_step_count=20,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(number)(lambda: Federation(club, section, officer)), settings=limits)
