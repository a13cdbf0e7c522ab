import csv
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.rankings.rules import results as result_rules
from ratings.rankings.rules import standings
from ratings.rankings.rules.results import Fate, Placings, PointsResult, Rules, Tie
from tests.paths import SHARED

PUBLISHED = SHARED / "data/points-list-2025-12-28.csv"
RULES = Rules((1, 2, 4), {"A": (100, 60, 30), "B": (50, 30, 0)}, window_days=364, best=2)
DAY = date(2025, 12, 28)


def ranked(totals, ties):
    return standings.ranked(standings.Totals(*np.array(totals).T), ties)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="needs ../shared")
def test_the_associations_list_of_100_is_reproduced():
    rows = list(csv.DictReader(PUBLISHED.read_text("utf-8-sig").splitlines()))
    assert len(rows) == 100

    def ranks(ties):
        found = {}
        for sex in "MF":
            own = [
                (-n, int(r["points"]), int(r["events"]), int(r["best"])) for n, r in enumerate(rows) if r["sex"] == sex
            ]
            found |= {-row[1]: row[0] for row in ranked(own, ties)}
        return [found[n] for n in range(100)]

    assert ranks([Tie.EVENTS, Tie.BEST]) == [int(row["rank"]) for row in rows]
    assert ranks([Tie.BEST]) != [int(row["rank"]) for row in rows]


@pytest.mark.parametrize(("days_ago", "counts"), [(-1, False), (0, True), (363, True), (364, False)])
def test_both_ends_of_the_window(days_ago, counts):
    event = Placings("A", DAY - timedelta(days_ago), [7], [1])
    assert standings.ranking(RULES, DAY, [event], {7}) == [(1, 7, 100, 1, 100)] * counts


def test_a_shared_rank_earns_its_points_and_a_rank_without_points_is_no_event():
    events = [Placings("A", DAY, [1, 2, 3, 4, 5], [1, 2, 2, 4, 5]), Placings("B", DAY, [4], [3])]
    assert standings.ranking(RULES, DAY, events, {1, 2, 3, 4, 5}) == [
        (1, 1, 100, 1, 100),
        (2, 2, 60, 1, 60),
        (2, 3, 60, 1, 60),
        (4, 4, 30, 1, 30),
    ]


@pytest.mark.parametrize(
    ("ties", "order"),
    [
        ((), [(1, 1), (1, 2)]),
        ((Tie.BEST,), [(1, 2), (2, 1)]),
        ((Tie.EVENTS, Tie.BEST), [(1, 1), (2, 2)]),
        ((Tie.FEWER_EVENTS,), [(1, 2), (2, 1)]),
    ],
)
def test_the_order_for_ties(ties, order):
    assert [row[:2] for row in ranked([(1, 60, 2, 30), (2, 60, 1, 60)], ties)] == order


def test_two_merged_records_in_one_event_keep_the_better_rank():
    merged = result_rules.with_merges(Placings("A", DAY, [1, 2, 3], [1, 2, 3]), {1: 3})
    assert dict(zip(merged.players, merged.ranks, strict=True)) == {3: 1, 2: 2}


@pytest.mark.slow
@given(st.lists(st.tuples(st.sampled_from("ABC"), st.integers(-3, 370), st.integers(1, 5)), max_size=8))
def test_the_explanation_adds_up_to_the_ranking(played):
    results = [PointsResult(str(n), level, DAY - timedelta(ago), rank) for n, (level, ago, rank) in enumerate(played)]
    explained = list(result_rules.explained(RULES, DAY, results))
    counted = [each.points for each in explained if each.fate is Fate.COUNTS]
    events = sum(each.fate in (Fate.COUNTS, Fate.DROPPED) for each in explained)
    rows = standings.ranking(RULES, DAY, [Placings(r.level, r.last_day, [7], [r.rank]) for r in results], {7})
    assert rows == ([(1, 7, sum(counted), events, max(counted))] if counted else [])
