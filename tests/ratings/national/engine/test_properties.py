from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from federation.rulebook.rules import Rulebook
from ratings.national.engine.arithmetic import rounded
from ratings.national.engine.period import event_order, rate_period
from ratings.national.engine.records import WIN, EventResult, RatingState, System

PLAYERS = range(9)
players = st.sampled_from(PLAYERS)


@st.composite
def standings(draw):
    rating = draw(st.integers(2000, 2700))
    counts = draw(st.just((None, None)) | st.tuples(st.integers(0, 4), st.integers(0, 35)))
    return RatingState(rating, rating + draw(st.integers(0, 80)), *counts, draw(st.integers(0, 7)))


@st.composite
def events(draw, code):
    everyone = list(combinations(sorted(draw(st.sets(players, min_size=2))), 2))
    pairs = draw(st.just(everyone) | st.lists(st.sampled_from(everyone), min_size=1, max_size=25))
    games = tuple((*pair, draw(st.integers(0, 2)), 1, True) for pair in pairs)
    day = date(2024, 1, 1) + timedelta(draw(st.integers(0, 2)))
    return EventResult(
        code, day, day, draw(st.sampled_from(System)), games, frozenset(draw(st.sets(players, max_size=2)))
    )


periods = st.tuples(
    st.dictionaries(players, standings(), min_size=4),
    st.integers(0, 4).flatmap(lambda count: st.tuples(*(events(f"E{n}") for n in range(count)))),
    st.sets(players),
    st.dictionaries(players, st.lists(st.sampled_from(["master", "woman-master"]), min_size=1), max_size=2),
)


def rate(opening, played, women, titles):
    return rate_period(opening, sorted(played, key=event_order), women, titles, Rulebook())


@pytest.mark.slow
@given(periods, st.randoms(use_true_random=False))
def test_the_order_of_reports_rows_and_games_changes_nothing(period, random):
    opening, played, women, titles = period

    def shuffled(items):
        return random.sample(list(items), len(items))

    def from_either_side(game):
        red, black, score, *rest = game
        return random.choice([game, (black, red, WIN - score, *rest)])

    mixed = [replace(event, games=tuple(map(from_either_side, shuffled(event.games)))) for event in shuffled(played)]
    assert rate(dict(shuffled(opening.items())), mixed, women, titles) == rate(*period)


@given(periods)
def test_a_lists_changes_add_up_to_its_ledger(period):
    opening, outcome = period[0], rate(*period)
    totals = Counter()
    for line in outcome.ledger:
        totals[line.player] += line.change
    for player in PLAYERS:
        before, after = (found.get(player, RatingState()).rating or 0 for found in (opening, outcome.standings))
        assert after == rounded(before * 100 + totals[player], 100)


@given(periods)
def test_a_peak_never_falls_and_never_lies_below_the_rating(period):
    for player, standing in rate(*period).standings.items():
        assert standing.peak == max(standing.rating or 0, period[0].get(player, RatingState()).peak or 0)
