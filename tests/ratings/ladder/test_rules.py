import pytest
from hypothesis import given
from hypothesis import strategies as st

from federation.rulebook.rules import Rulebook
from ratings.ladder import simulation
from ratings.ladder.rules import Rung, Waiting, allowed_gap, band_of, k_of, match, rate_game

RULES = Rulebook()
BANDS = {
    **{f"grade-{16 - hundreds}": (100 * hundreds, 100 * hundreds + 99) for hundreds in range(1, 16)},
    "association-candidate": (1600, 1699),
    "association-master": (1700, 1799),
    "league-candidate": (1800, 1949),
    "league-master": (1950, 2099),
    "national-master": (2100, 2299),
    "international-master": (2300, 2499),
    "international-grandmaster": (2500, 4000),
}


def pairs(*queue, playing=()):
    active = sorted([*(each.rating for each in queue), *playing])
    return {frozenset((one.player, other.player)) for one, other in match(queue, active, RULES)}


@pytest.mark.parametrize(("score", "after"), [(2, (1526, 1581)), (0, (1486, 1611))])
def test_1500_against_1600_each_with_its_own_k(score, after):
    assert rate_game(Rung(1500, 8), Rung(1600, 8), score, RULES) == (Rung(after[0], 9), Rung(after[1], 9))


@pytest.mark.parametrize(("rating", "k"), [(100, 40), (1599, 40), (1600, 30), (2099, 30), (2100, 20), (2400, 20)])
def test_k_and_the_eight_placement_games(rating, k):
    assert [k_of(Rung(rating, games), RULES) for games in (0, 7, 8)] == [3 * k, 3 * k, k]


def test_the_floor_is_100():
    assert rate_game(Rung(130, 0), Rung(130, 0), 0, RULES) == (Rung(100, 1), Rung(190, 1))
    assert rate_game(Rung(100, 9), Rung(100, 9), 2, RULES) == (Rung(120, 10), Rung(100, 10))


@pytest.mark.parametrize("code", BANDS)
def test_the_limits_of_each_band(code):
    lowest, highest = BANDS[code]
    band = band_of(lowest, RULES)
    assert band == band_of(highest, RULES)
    assert (band.code, band.lowest, band.next_lowest) == (code, lowest, None if lowest == 2500 else highest + 1)


def test_the_longest_wait_takes_the_nearest_rating():
    assert pairs(Waiting(1, 1000, 30), Waiting(2, 1100, 0), Waiting(3, 1040, 0)) == {frozenset((1, 3))}


def test_the_gap_widens_to_200_and_further_only_among_few():
    def meet(gap, seconds, playing=()):
        return bool(pairs(Waiting(1, 1000, seconds), Waiting(2, 1000 + gap, 0), playing=playing))

    assert [meet(50, 0), meet(51, 0), meet(200, 29), meet(200, 30)] == [True, False, False, True]
    assert not meet(201, 600, playing=[1000] * 10)
    assert meet(900, 170, playing=[1000] * 9) and not meet(900, 169)


def test_a_rematch_is_the_last_choice():
    def after_their_game(seconds):
        return Waiting(1, 1000, seconds, last_opponent=2), Waiting(2, 1000, seconds, last_opponent=1)

    assert pairs(*after_their_game(90), Waiting(3, 1150, 0)) == {frozenset((1, 3))}
    assert not pairs(*after_their_game(59), playing=[1000, 1000])
    assert pairs(*after_their_game(60), playing=[1000, 1000]) == pairs(*after_their_game(0)) == {frozenset((1, 2))}


@given(st.lists(st.tuples(st.integers(100, 2000), st.integers(0, 200), st.integers(0, 30)), max_size=30))
def test_nobody_is_matched_twice_or_beyond_the_gap(drawn):
    queue = [Waiting(player, *each) for player, each in enumerate(drawn)]
    active = sorted(each.rating for each in queue)
    found = match(queue, active, RULES)
    assert len({each.player for pair in found for each in pair}) == 2 * len(found)
    assert all(abs(one.rating - other.rating) <= allowed_gap(one, active, RULES) for one, other in found)


def test_the_simulation_repeats_with_its_seed_and_placement_games_help():
    evening = simulation.evenings(20, 1, RULES, seed=1)
    assert evening == simulation.evenings(20, 1, RULES, seed=1) != simulation.evenings(20, 1, RULES, seed=2)
    assert len(evening.waits) == 2 * len(evening.gaps) > 100
    before, after = (sum(simulation.placement_errors(300, games, "amateur", RULES, seed=1)) for games in (0, 8))
    assert after < 0.7 * before
