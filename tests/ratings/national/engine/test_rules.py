import csv
from dataclasses import replace
from datetime import date, timedelta

import pytest

from federation.core.periods import Period
from federation.rulebook.rules import Rulebook
from ratings.national.engine.arithmetic import expectancy, rounded
from ratings.national.engine.listing import Identity, list_rows
from ratings.national.engine.period import idle_periods, rate_period
from ratings.national.engine.records import EventResult, Kind, Outcome, RatingState, System
from ratings.national.engine.steps import k_factor
from tests.paths import SHARED

RULES = Rulebook()
TABLE = SHARED / "data/expectancy.csv"


def rated(rating, **fields):
    return RatingState(**{"rating": rating, "peak": rating, "events": None, "games": None} | fields)


def event(games, system=System.SWISS, number=0, first=()):
    day = date(2024, 1, 1) + timedelta(number)
    return EventResult(f"E{number}", day, day, system, tuple((*game, 1, True) for game in games), frozenset(first))


def rate(opening, events=(), women=(), titles=None, rules=RULES):
    return rate_period(opening, events, set(women), titles or {}, rules)


def line_of(outcome, player=0):
    (line,) = [line for line in outcome.ledger if line.player == player]
    return line


def against(average, games, half_points):
    """Player 0's games against as many opponents."""
    scores = [min(2, max(0, half_points - 2 * n)) for n in range(games)]
    return {n: rated(average) for n in range(1, games + 1)}, [(0, n, score) for n, score in enumerate(scores, 1)]


@pytest.mark.parametrize(
    ("rating", "score", "average", "expected", "peak", "change"),
    [
        (2600, 8, 2373, 711, 2600, 890),
        (2500, 7, 2350, 630, 2500, 700),
        (2400, 6, 2348, 513, 2500, 870),
        (2150, 4, 2359, 207, 2150, 2895),
        (2300, 3, 2353, 387, 2300, -1305),
        (2300, 1, 2353, 387, 2300, -4305),
    ],
)
def test_fides_worked_example(rating, score, average, expected, peak, change):
    opponents, games = against(average, 9, score * 2)
    line = line_of(rate({0: rated(rating, peak=peak), **opponents}, [event(games)]))
    assert (line.average, line.expected, line.change) == (average, expected, change)


@pytest.mark.parametrize(
    ("games", "half_points", "rating"), [(9, 14, 2411), (9, 12, 2386), (5, 5, 2348), (5, 4, None), (4, 8, None)]
)
def test_first_rating(games, half_points, rating):
    opponents, played = against(2348, games, half_points)
    assert rate(opponents, [event(played)]).standings.get(0, RatingState()).rating == rating


def test_first_rating_pools_the_period_and_starts_the_counts_but_keeps_an_old_peak():
    opponents, games = against(2400, 6, 8)
    outcome = rate({0: RatingState(peak=2520), **opponents}, [event(games[:3]), event(games[3:], number=1)])
    assert outcome.standings[0] == RatingState(rating=2425, peak=2520, events=2, games=6)


@pytest.mark.skipif(not TABLE.exists(), reason="the shared data is absent")
def test_the_expectancy_table():
    for row in csv.DictReader(TABLE.read_text().splitlines()):
        wanted = int(row["expected_score_of_higher_rated"].replace(".", ""))
        for difference in (int(row["difference_from"]), int(row["difference_to"] or 3000)):
            assert (expectancy(difference, RULES), expectancy(-difference, RULES)) == (wanted, 100 - wanted)


def test_rounding_is_half_up():
    assert [rounded(n, 100) for n in (241049, 241050, 241150)] == [2410, 2411, 2412]


@pytest.mark.parametrize(
    ("peak", "events", "games", "k"),
    [(2500, 0, 0, 10), (2499, 2, 29, 25), (2499, 3, 29, 15), (2499, 2, 30, 15), (2499, None, None, 15)],
)
def test_k(peak, events, games, k):
    assert k_factor(RatingState(2400, peak, events, games), RULES) == k


def test_k_falls_within_a_period_and_the_rating_is_rounded_once():
    opening = {0: rated(2400, events=2, games=10), 1: rated(2407)}
    outcome = rate(opening, [event([(0, 1, 1)], number=n) for n in range(4)])
    assert [(line.k, line.change) for line in outcome.ledger if line.player == 0] == [(25, 25), *[(15, 15)] * 3]
    assert outcome.standings[0].rating == 2401


def test_events_out_of_order_are_refused():
    with pytest.raises(ValueError, match="out of order"):
        rate({}, [event([], number=1), event([], number=0)])


def test_a_woman_below_2300_counts_as_2300_for_men_only():
    outcome = rate({0: rated(2400), 1: rated(2200), 2: rated(2250)}, [event([(0, 1, 2), (2, 1, 1)])], women={1, 2})
    assert [line_of(outcome, player).average for player in (0, 1, 2)] == [2300, 2325, 2200]


def test_unrated_opponents_count_in_a_round_robin_only():
    opening, games = {0: rated(2400), 1: rated(2400)}, [(0, 1, 1), (0, 2, 0), (1, 2, 0)]
    assert line_of(rate(opening, [event(games)])).games == 1
    line = line_of(rate(opening, [event(games, System.ROUND_ROBIN)]))
    # The field's average is 2367, P(33) is 0.55, and We = 3 × 0.55 − ½.
    assert (line.games, line.average, line.expected, line.field) == (2, 2367, 115, 3)


def test_an_incomplete_or_double_round_robin_uses_the_opponents_average():
    opening = {0: rated(2400), 1: rated(2500), 2: rated(2300)}
    for games in ([(0, 1, 1), (0, 2, 1)], [(0, 1, 1), (0, 2, 1), (1, 2, 1)] * 2):
        line = line_of(rate(opening, [event(games, System.ROUND_ROBIN)]))
        assert (line.field, line.expected) == (None, 50 * line.games)


def test_striking_out_is_done_once():
    games = [(0, 1, 1), (0, 2, 2), (0, 3, 2), (1, 2, 2), (1, 3, 2), (2, 3, 2)]
    line = line_of(rate({0: rated(2400), 1: rated(2400)}, [event(games, System.ROUND_ROBIN)]))
    assert (line.games, line.field) == (2, 3)  # 3 is struck out; 2, who beat only 3, stays


@pytest.mark.parametrize(("system", "change"), [(System.SWISS, 0), (System.KNOCKOUT, 0), (System.TEAM, -210)])
def test_a_champion_loses_nothing_except_in_a_team_event(system, change):
    assert line_of(rate({0: rated(2400), 1: rated(2300)}, [event([(0, 1, 1)], system, first=[0])])).change == change


def test_inactivity_over_four_years():
    standings, ratings = {0: rated(2400)}, []
    for _ in range(8):
        standings = rate(standings).standings
        ratings.append(standings[0].rating)
    assert ratings == [2400, 2400, 2400, 2380, 2380, 2330, 2330, None]
    assert standings[0] == RatingState(peak=2400)


def test_a_game_that_does_not_count_still_resets_inactivity():
    outcome = rate({0: rated(2400, idle=3)}, [event([(0, 1, 2)])])
    assert (outcome.standings[0], outcome.ledger) == (rated(2400), [])


def test_the_decay_schedule_is_data():
    rules = replace(RULES, deductions={4: 20, 6: 30})
    assert rate({0: rated(2400, idle=5)}, rules=rules).standings[0].rating == 2370


@pytest.mark.parametrize(
    ("played", "idle"), [(None, 0), (date(2023, 6, 1), 0), (date(2023, 5, 31), 1), (date(2024, 2, 1), 0)]
)
def test_an_imported_players_idle_periods(played, idle):
    assert idle_periods(played, Period.named("2024-01")) == idle


@pytest.mark.parametrize(
    ("standing", "rating"),
    [(rated(2400), 2450), (rated(2400, peak=2450), 2400), (rated(2460), 2460), (RatingState(), 2450)],
)
def test_the_lift(standing, rating):
    assert rate({0: standing}, titles={0: ["master"]}).standings[0].rating == rating


def test_the_lift_follows_the_deduction():
    ledger = rate({0: rated(2400, idle=3)}, titles={0: ["master"]}).ledger
    assert [(line.kind, line.change) for line in ledger] == [(Kind.INACTIVITY, -2000), (Kind.TITLE_LIFT, 7000)]


def test_ranks_are_shared_and_floors_differ_by_sex():
    people = [("M", 2400), ("M", 2350), ("M", 2350), ("M", 2301), ("M", 2300), ("F", 2101), ("F", 2100)]
    standings = {n: rated(rating) for n, (_, rating) in enumerate(people)}
    identities = {n: Identity(str(n), "", sex, "", "") for n, (sex, _) in enumerate(people)}
    rows = list_rows({}, Outcome(standings, []), identities, RULES)
    assert [row.rank for row in rows] == [1, 2, 2, 4, 5, 1, 2]
    assert [row.listed for row in rows] == [True, True, True, True, False, True, False]


def test_switch_a_woman_counts_as_2300_on_both_sides():
    opening = {0: rated(2100), 1: rated(2300), 2: rated(2300), 3: rated(2300), 4: rated(2100)}
    events = [event([(0, opponent, 1) for opponent in range(1, 5)])]
    assert line_of(rate(opening, events, women=[0, 4])).expected == 4 * 30  # 2100 against 2250
    outcome = rate(opening, events, women=[0, 4], rules=replace(RULES, woman_value_on_both_sides=True))
    assert (line_of(outcome).expected, outcome.standings[0].rating) == (4 * 50, 2100)  # three games as 2300: 2250
    assert line_of(outcome, 4).expected == 50


def test_switch_the_floor_removes_after_any_lift():
    opening = {0: rated(2301), 1: rated(2300), 2: rated(2101), 3: rated(2100), 4: rated(2200)}
    outcome = rate(opening, women=[2, 3], titles={4: ["master"]}, rules=replace(RULES, floor_removes=True))
    assert [outcome.standings[n].rating for n in range(5)] == [2301, None, 2101, None, 2450]
    assert (line_of(outcome, 1).kind, line_of(outcome, 1).change) == (Kind.REMOVAL, -230000)
    assert outcome.standings[1] == RatingState(peak=2300)


@pytest.mark.parametrize(("half_points", "rating"), [(9, 2348), (12, 2348 + 125), (14, 2348 + 220), (18, 2348 + 800)])
def test_switch_first_rating_by_table(half_points, rating):
    opening, games = against(2348, 9, half_points)
    assert rate(opening, [event(games)], rules=replace(RULES, first_rating_by_table=True)).standings[0].rating == rating
