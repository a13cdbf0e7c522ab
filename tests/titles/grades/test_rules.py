from decimal import Decimal

import pytest

from ratings.national.engine.records import System
from titles.rules.promotions import PromotionRules, PromotionStep, Score, points_for, promotion, scores
from tournaments.crosstable.draft import Draft, Row, Scoring

LEVELS = {"g16": 1, "g12": 5, "g11": 6, "g10": 7, "g9": 8}
TABLE = PromotionRules(
    tuple(
        PromotionStep(held, Decimal(n), to) for held, n, to in [("", 10, "g12"), ("g12", 20, "g11"), ("g12", 60, "g10")]
    )
)


@pytest.mark.parametrize(
    ("points", "held", "ceiling", "changes", "earned"),
    [
        (6, "g12", "g9", {}, "g10"),
        (5, "g12", "g9", {}, "g11"),
        (6, "g12", "g11", {}, "g11"),
        (6, "g12", "g12", {}, None),
        (1, "g16", "g9", {}, "g12"),
        (10, "g11", "g9", {}, None),
        (6, "g12", "g9", {"players": 5}, None),
        (6, "g12", "g9", {"rounds": 4}, None),
        (6, "g12", "g9", {"played": 2}, None),
        (8, "g12", "g9", {"played": 3, "rounds": 6}, "g10"),
    ],
)
def test_the_highest_step_reached_is_lowered_to_the_ceiling(points, held, ceiling, changes, earned):
    score = Score(Decimal(points), Decimal(2), **{"rounds": 5, "played": 5, "players": 6} | changes)
    found = promotion(score, held, ceiling, TABLE, LEVELS)
    assert (found and found[1]) == earned


THREE = (
    Row(1, "甲", cells=("2r1", "3b+", "bye"), adjustment=Decimal(-1)),
    Row(2, "乙", cells=("1b0", "bye", "3r=; 3b1p")),
    Row(3, "丙", cells=("bye", "1r-", "2b=; 2r0p")),
)


def test_a_bye_counts_in_a_swiss_and_a_rest_does_not():
    assert scores(Draft(THREE, 3), System.SWISS)[1] == Score(6, 2, rounds=3, played=1, players=3)
    assert scores(Draft(THREE, 3), System.ROUND_ROBIN)[1] == Score(4, 2, rounds=2, played=1, players=3)


def test_groups_that_never_met_are_counted_apart():
    pair = (Row(4, "丁", cells=("5r1; 5b1",)), Row(5, "戊", cells=("4b0; 4r0",)))
    assert scores(Draft((*THREE, *pair), 3), System.SWISS)[4] == Score(4, 2, rounds=2, played=2, players=2)


def test_the_points_needed_can_be_scored():
    assert [points_for(PromotionStep("", Decimal(45), "g9"), 7, each) for each in Scoring] == [7, Decimal("3.5"), 10]
