from datetime import date

import pytest

from federation.rulebook.rules import Rulebook
from ratings.pools.rules import (
    Admission,
    PoolOutcome,
    PoolStanding,
    admission,
    order_of,
    pool_of,
    rate_event,
    ungraded_start,
)

RULES = Rulebook()


def rate(games, *standings):
    before = {
        key: PoolStanding(*each) if isinstance(each, tuple) else PoolStanding(each, each)
        for key, each in enumerate(standings)
    }
    return rate_event([(*game, 1, True) for game in games], before, RULES)


@pytest.mark.parametrize(("score", "after"), [(2, [1532, 1568]), (0, [1482, 1618]), (1, [1507, 1593])])
def test_1500_against_1600(score, after):
    assert [each.after for each in rate([(0, 1, score)], 1500, 1600).values()] == after


@pytest.mark.parametrize(("peak", "k", "gain"), [(1999, 50, 25), (2000, 25, 13), (2399, 25, 13), (2400, 15, 8)])
def test_k_goes_by_the_peak_and_half_rounds_up(peak, k, gain):
    winner, loser = rate([(0, 1, 2)], (1900, peak), (1900, peak)).values()
    assert (winner.k, winner.change, loser.change) == (k, gain, gain - k)
    assert loser.peak == peak


def test_ratings_stand_still_and_the_sum_is_rounded_once():
    # Each win is worth 25 × 0.5 = 12.5, and K stays at 25 although the rating passes 2400.
    outcome = rate([(0, 1, 2), (2, 0, 0), (0, 3, 2), (0, 4, 2)], *[2390] * 5)[0]
    assert outcome == PoolOutcome(before=2390, after=2440, peak=2440, k=25, games=4, score=8)


def test_expectations_that_cancel_to_a_half_round_up():
    for gap in range(1, 400):
        games = [(0, 1, 2), (0, 2, 1)]
        assert rate(games, 2100, 2100 + gap, 2100 - gap)[0].after == 2113


@pytest.mark.parametrize(
    ("minutes", "increment", "pool"),
    [
        *[(60, 0, "standard"), (30, 30, "standard"), (59, 0, "rapid"), (29, 30, "rapid")],
        *[(11, 0, "rapid"), (5, 6, "rapid"), (10, 0, "blitz"), (5, 5, "blitz"), (0, 2, "blitz")],
    ],
)
def test_the_limits_of_the_pools(minutes, increment, pool):
    assert pool_of(minutes, increment, RULES) == f"open-{pool}"


@pytest.mark.parametrize(
    ("born", "day", "start"),
    [
        (date(2006, 3, 10), date(2024, 3, 9), 1000),
        (date(2006, 3, 10), date(2024, 3, 10), 1450),
        (date(2004, 2, 29), date(2022, 2, 28), 1000),
        (date(2004, 2, 29), date(2022, 3, 1), 1450),
        (None, date(2024, 3, 10), 1000),
    ],
)
def test_with_no_grade_the_age_decides(born, day, start):
    assert ungraded_start(born, day, RULES) == start


def test_events_go_by_last_day_first_day_then_code():
    early, late = date(2024, 3, 1), date(2024, 3, 2)
    events = [(early, early, "Z"), (late, early, "Z"), (late, late, "A"), (late, late, "A-1"), (late, late, "a")]
    orders = [order_of(*event) for event in events]
    assert orders == sorted(set(orders))


@pytest.mark.parametrize(
    ("level", "rating", "answer"),
    [
        *[(5, 100, Admission.IN_RANGE), (8, 3000, Admission.IN_RANGE), (9, 100, Admission.TOO_HIGH)],
        *[(4, 1199, Admission.TOO_LOW), (4, 1200, Admission.PLAYS_UP), (0, 1200, Admission.PLAYS_UP)],
    ],
)
def test_admission(level, rating, answer):
    assert admission(level, rating, lowest=5, highest=8, lowest_start=1200) is answer
