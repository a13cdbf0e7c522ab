from datetime import date

import pytest

from federation.core.wording import in_words
from federation.rulebook.rules import Rulebook
from tests.tournaments.checks.helpers import field
from tournaments.checks import eligibility
from tournaments.checks.eligibility import Official

RULES = Rulebook()
DAY = date(2024, 3, 10)


def failing(members, round_robin=False, title=True):
    return {c.finding.code: c for c in eligibility.field_conditions(members, round_robin, title, RULES) if not c.met}


@pytest.mark.parametrize(
    ("size", "unrated", "round_robin", "fails"),
    [
        (12, 4, False, False),
        (12, 5, False, True),
        (13, 12, False, False),
        (15, 5, True, False),
        (15, 6, True, True),
        (10, 1, True, False),
        (9, 1, True, True),
    ],
)
def test_too_few_rated(size, unrated, round_robin, fails):
    assert ("too_few_rated" in failing(field(size, unrated), round_robin)) is fails


def test_fractions_compare_exactly():
    assert not failing(field(12, largest=4)) and not failing(field(15, unrated=3))
    assert failing(field(15, unrated=4)).keys() == {"too_many_unrated"}
    share = failing(field(12, largest=5))["unit_share"]
    assert in_words(share.finding).startswith("广东 has 5 of 12 players; at most 4 may come from one unit")


@pytest.mark.parametrize(("title", "severity"), [(True, "error"), (False, "warning")])
def test_the_title_limits_show_on_every_event(title, severity):
    found = {code: condition.finding.severity for code, condition in failing(field(11, 3), title=title).items()}
    assert found == {"too_few_players": severity, "too_many_unrated": severity}


@pytest.mark.parametrize(
    ("second", "met"),
    [
        (Official("B", "international", DAY), True),
        (Official("B", "national", date(2024, 3, 9)), False),
        (Official("B", "national", None), False),
        (Official("B", "first", DAY), False),
        (Official("A", "national", DAY), False),
    ],
)
def test_two_different_senior_arbiters(second, met):
    assert eligibility.enough_arbiters([Official("A", "national", DAY), second], DAY, RULES).met is met


def test_rules_and_announcements():
    cases = [("national", False), ("asian", True), ("asian", False), ("other", True)]
    assert [eligibility.rules_approved(*case).met for case in cases] == [True, True, False, False]
    assert [eligibility.announced_in_time(day, DAY).met for day in (date(2024, 3, 9), DAY, None)] == [
        True,
        False,
        False,
    ]
