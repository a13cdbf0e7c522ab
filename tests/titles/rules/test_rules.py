from datetime import date
from fractions import Fraction

import pytest

from federation.rulebook.rules import Rulebook
from ratings.national.engine.records import EventResult, System
from titles.rules import applications
from titles.rules.applications import Evidence
from titles.rules.norms import Grade, Showing, covers, measure, showings
from titles.rules.placings import Placing, Requirement, qualifying
from titles.rules.standards import (
    Member,
    Rates,
    Standard,
    category_of,
    field_average,
    percent,
    rate_of,
    standard_of,
    standard_score,
)

RULES = Rulebook()


@pytest.mark.parametrize(
    ("product", "half_points"),
    [("5", 10), ("5.09", 10), ("5.1", 11), ("5.5", 11), ("5.59", 11), ("5.6", 12), ("5.99", 12)],
)
def test_a_fraction_counts_half_from_exactly_a_tenth_and_whole_from_exactly_six(product, half_points):
    assert standard_score(Fraction(product) / 10, 10, RULES) == half_points


@pytest.mark.parametrize(("average", "half_points"), [(2374, 12), (2375, 12), (2376, 11), (2400, 11)])
def test_a_master_norm_in_nine_games(average, half_points):
    standard = standard_of([Member(average, False)], "master", Rates(), RULES)
    assert standard_score(standard.rate, 9, RULES) == half_points


@pytest.mark.parametrize(
    ("title", "average", "category"),
    [("master", 2100, 0), ("master", 2250, 0), ("master", 2251, 1), ("master", 2275, 1), ("master", 2276, 2),
     ("woman-master", 2050, 0), ("woman-master", 2051, 1)],
)  # fmt: skip
def test_categories(title, average, category):
    assert category_of(average, title, RULES) == category


def test_women_count_as_2300_only_for_an_open_title_and_the_average_rounds_half_up():
    field = [Member(2401, False), Member(2201, True), Member(None, True), Member(None, False)]
    assert field_average(field, "master", RULES) == 2325
    assert field_average(field, "woman-master", RULES) == 2251  # 2250.5


def test_rates():
    table = Rates(table={"master": (None, Fraction(7, 10))})
    assert [rate_of(n, "master", table, RULES) for n in (0, 1, 2, 9)] == [None, None, Fraction(7, 10), Fraction(7, 10)]
    assert [rate_of(n, "master", Rates(flat=Fraction(19, 25)), RULES) for n in (0, 1)] == [None, Fraction(19, 25)]
    assert rate_of(20, "master", Rates(), RULES) == Fraction(1, 2)
    assert [percent(Fraction(n)) for n in ("1", "0.5", "0.765")] == ["100%", "50%", "76.5%"]


@pytest.mark.parametrize(
    ("games", "score", "holds", "is_norm", "is_near"),
    [(7, 7, False, True, False), (7, 6, False, False, True), (7, 5, False, False, True), (7, 4, False, False, False),
     (6, 12, False, False, True), (6, 5, False, False, False), (7, 14, True, False, False),
     (0, 0, False, False, False)],
)  # fmt: skip
def test_a_norm_and_a_near_miss(games, score, holds, is_norm, is_near):
    found = measure(Showing(1, "master", games, score, 0, holds), Standard("master", 2460, 9, Fraction(1, 2)), RULES)
    assert (found.is_norm, found.is_near_miss) == (is_norm, is_near)


def test_a_womens_title_covers_no_open_one():
    master, woman_master, woman_grandmaster = Grade(190, False), Grade(190, True), Grade(200, True)
    assert covers([master], woman_master) and covers([woman_grandmaster], woman_master)
    assert not covers([woman_grandmaster], master) and not covers([master], woman_grandmaster)


@pytest.mark.parametrize(("system", "games", "struck"), [(System.ROUND_ROBIN, 1, 1), (System.SWISS, 2, 0)])
def test_only_a_round_robin_strikes_out_an_unrated_player_without_a_point(system, games, struck):
    played = ((1, 2, 1, 1, True), (1, 3, 2, 2, True), (2, 3, 2, 3, True))
    event = EventResult("E", date(2024, 1, 1), date(2024, 1, 2), system, played)
    found = list(showings(event, [1, 2, 3], "master", {1: 2400, 2: 2300}, {2}, {}))
    assert (found[0].games, found[0].struck_out) == (games, struck)
    assert [s.title for s in found if s.player == 2] == ["master", "woman-master"]
    assert {s.title for s in showings(event, [1, 2, 3], "master", {}, {1, 2, 3}, {})} == {"woman-master"}


def unmet(norms, day, held=False, rules=RULES):
    return [c.finding.key for c in applications.checklist(norms, day, held, rules) if not c.met]


def test_two_events_eighteen_games_and_the_title_not_held():
    day = date(2024, 5, 1)
    assert unmet([Evidence("A", day, 9), Evidence("B", day, 9)], day) == []
    assert unmet([Evidence("A", day, 9), Evidence("B", day, 8)], day) == ["application_games"]
    assert unmet([Evidence("A", day, 22)], day) == ["application_events"]
    assert unmet([Evidence("A", day, 9), Evidence("B", day, 9)], day, held=True) == ["application_title.held"]


@pytest.mark.parametrize(
    ("ended", "applied", "valid"),
    [("2020-03-10", "2024-03-10", True), ("2020-03-10", "2024-03-11", False),
     ("2020-02-29", "2024-02-29", True), ("2020-02-29", "2024-03-01", False),
     ("2020-02-28", "2024-02-29", False), ("2020-03-01", "2024-02-29", True),
     ("2096-02-29", "2100-02-28", True), ("2096-02-29", "2100-03-01", False)],
)  # fmt: skip
def test_four_years_to_the_day(ended, applied, valid):
    day = date.fromisoformat(applied)
    failures = unmet([Evidence("A", date.fromisoformat(ended), 9), Evidence("B", day, 9)], day)
    assert failures == ([] if valid else ["application_events", "application_games", "application_years.expired"])


def test_a_returned_application_keeps_its_day_unless_it_adds_a_later_event():
    sent, today = date(2024, 5, 1), date(2024, 7, 1)
    assert applications.day_of_application(sent, [Evidence("A", sent, 9)], today) == sent
    assert applications.day_of_application(sent, [Evidence("A", date(2024, 5, 2), 9)], today) == today


@pytest.mark.parametrize(
    ("ended", "rank", "times"), [("2021-10-20", 3, 2), ("2021-10-19", 3, 0), ("2023-10-20", 4, 0), ("2025-10-20", 1, 0)]
)
def test_top_three_twice_within_three_years(ended, rank, times):
    latest, other = Placing(2, "B", date(2024, 10, 20), 3), Placing(1, "A", date.fromisoformat(ended), rank)
    assert len(qualifying(latest, [latest, other], Requirement(3, 2, 3))) == times
