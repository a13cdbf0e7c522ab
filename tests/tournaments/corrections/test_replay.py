"""Whatever is filed, corrected, merged and closed, in any order, the lists end as a fresh replay gives them."""

from collections import defaultdict
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from federation.core.periods import Period
from federation.register.models import Player
from federation.rulebook.rules import Rulebook
from ratings.national.closing.inputs import awaiting_revision
from ratings.national.engine.period import event_order, rate_period
from ratings.national.engine.records import EventResult, RatingState, System
from tests.tournaments.corrections.steps import carry_out, new_version, propose, propose_report, ratings
from tests.world import load, players_file, round_robin, run
from tournaments.crosstable.berger import berger
from tournaments.crosstable.cells import Result
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval

OPENING = Period.named("2024-01")
PERIODS = [Period(OPENING.index + step) for step in (1, 2, 3)]
RESULTS = (Result.LOSS, Result.DRAW, Result.WIN)  # by half points
TWINS = {21: 1, 22: 2}  # unrated second records of two rated men
SEEDS = st.integers(0, 10**6)


class Federation(RuleBasedStateMachine):
    """The model keeps players by their numbers, and replays with nothing but the engine."""

    def __init__(self, world, officer):
        super().__init__()
        self.world, self.officer = world, officer
        self.savepoint = transaction.savepoint()
        self.opening = {n: int(row.split(",")[-1]) for n, row in enumerate(players_file().split("\n")[1:13], 1)}
        self.events, self.games, self.merged, self.published = {}, {}, set(), []

    def teardown(self):
        try:
            while len(self.published) < len(PERIODS):
                self.close()
            assert not awaiting_revision()
            assert {name: self.men(found) for name, found in ratings().items()} == self.replay()
            assert run("verify")[1]
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @staticmethod
    def men(found):
        return {int(key): rating for key, rating in found.items() if not 13 <= int(key) <= 16}

    def replay(self):
        standings = {number: RatingState(rating, rating, None, None) for number, rating in self.opening.items()}
        lists, by_period = {OPENING.name: self.opening}, defaultdict(list)
        for code, (event, field) in self.events.items():
            players = [TWINS[number] if number in self.merged else number for number in field]
            games = tuple(
                (players[a - 1], players[b - 1], score, 1, True) for (a, b), score in self.games[code].items()
            )
            by_period[event.period].append(
                EventResult(code, event.first_day, event.last_day, System.ROUND_ROBIN, games, frozenset(players[:1]))
            )
        for period in PERIODS:
            standings = rate_period(
                standings, sorted(by_period[period], key=event_order), set(), {}, Rulebook()
            ).standings
            lists[period.name] = {number: each.rating for number, each in standings.items() if each.rating}
        return lists

    def draft(self, code, field, seed):
        random = Random(seed)
        self.games[code] = {pair: random.randrange(3) for pairs in berger(len(field)) for pair in pairs}
        return round_robin(field, lambda red, black: RESULTS[self.games[code][red, black]])

    def approve(self, report):
        if report.event.period in self.published:
            carry_out(self.officer, propose_report(self.officer, report))
        else:
            approval.approve(self.world.rating_officer, report, assess(report).checksum)

    def decide(self, route, *args, **data):
        carry_out(self.officer, propose(self.officer, route, *args, **data))

    @initialize(seed=SEEDS)
    def begin(self, seed):
        self.file(PERIODS[0], seed, True)
        self.close()

    @rule(period=st.sampled_from(PERIODS), seed=SEEDS, mistaken=st.booleans())
    def file(self, period, seed, mistaken):
        """A `mistaken` report takes a man for his twin."""
        random, code = Random(seed), f"E{len(self.games)}"
        field = [*random.sample(range(3, 13), 9), 1 + seed % 2]
        if mistaken and field[-1] + 20 not in self.merged:
            field[-1] += 20
        random.shuffle(field)
        event = self.world.event(period.first_day + timedelta(10 + seed % 160), code=code)
        self.events[code] = event, field
        self.approve(self.world.submit(event, self.draft(code, field, f"{seed} {code}")))

    @precondition(lambda self: self.events)
    @rule(seed=SEEDS)
    def correct(self, seed):
        code = Random(seed).choice(sorted(self.events))
        event, field = self.events[code]
        current = [TWINS[number] if number in self.merged else number for number in field]
        self.approve(new_version(self.world, event, self.draft(code, current, f"{seed} {code} again")))

    @precondition(lambda self: self.events)
    @rule(seed=SEEDS)
    def void(self, seed):
        event, _field = self.events.pop(Random(seed).choice(sorted(self.events)))
        self.decide("void_event", event.pk)

    @rule(twin=st.sampled_from(sorted(TWINS)))
    def merge_or_undo(self, twin):
        duplicate, kept = (Player.objects.get(public_id=f"{number:05}").pk for number in (twin, TWINS[twin]))
        if twin in self.merged:
            self.decide("undo_merge", duplicate)
        else:
            self.decide("merge_players", duplicate, kept, kept=kept)
        self.merged ^= {twin}

    @rule(number=st.integers(3, 12), rating=st.integers(2250, 2550))
    def correct_opening(self, number, rating):
        if self.opening[number] != rating:
            self.opening[number] = rating
            self.decide("correct_opening", Player.objects.get(public_id=f"{number:05}").pk, rating=rating)

    @precondition(lambda self: len(self.published) < len(PERIODS))
    @rule()
    def close(self):
        self.published.append(PERIODS[len(self.published)])
        self.world.publish(self.published[-1].name)


@pytest.mark.full
@pytest.mark.slow
def test_any_history_ends_with_the_lists_of_a_fresh_replay(world, client_of):
    load("players", "id,name,sex,unit\n00021,温柏川,M,北京\n00022,邵岱帆,M,上海")
    officer = client_of(world.rating_officer)
    brief = settings(
        max_examples=5, stateful_step_count=10, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: Federation(world, officer), settings=brief)
