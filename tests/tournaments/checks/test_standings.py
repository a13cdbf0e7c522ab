"""Stated ranks must fit the points, and a round robin must be whole."""

from dataclasses import replace

import pytest

from federation.core.wording import in_words
from ratings.national.engine.records import System
from tests.tournaments.checks.helpers import draft
from tournaments.checks.structure import check_structure
from tournaments.crosstable.draft import Team
from tournaments.crosstable.standings import standings

WHOLE = ("4r1|2r1|3b1", "3r1|1b0|4r1", "2b0|4b1|1r0", "1b0|3r0|2b0")


def ranked(report, ranks):
    return replace(report, rows=tuple(replace(row, rank=rank) for row, rank in zip(report.rows, ranks, strict=True)))


@pytest.mark.parametrize(
    ("ranks", "flagged"),
    [((1, 2, 3, 4), []), ((1, 3, 2, 4), [3]), ((1, 2, 4, 3), [4]), ((1, 2, 3, 3), [4]), ((1, None, 2, 3), [])],
)
def test_ranks_are_compared_with_points_at_every_place(ranks, flagged):
    found = check_structure(ranked(draft(*WHOLE), ranks), System.ROUND_ROBIN, False, None)
    assert [(each.code, each.place.row) for each in found] == [("rank_against_points", no) for no in flagged]
    assert all("is not ranked below" in in_words(each) for each in found)


def test_team_ranks_are_compared_with_points():
    report = ranked(draft("2r1", "1b0"), (1, 2))
    rows = tuple(replace(row, team=row.name) for row in report.rows)
    found = check_structure(replace(report, rows=rows, teams=(Team("P1", 2), Team("P2", 1))), System.TEAM, False, None)
    assert [each.key for each in found] == ["rank_against_points.team"]


@pytest.mark.parametrize(
    ("last", "double", "missing"),
    [(("", ""), False, "1 (3–4)"), (("4b+", "3r-"), False, None), (("4b1", "3r0"), True, "6 (1–2, 1–3")],
)
def test_a_round_robin_names_its_missing_games(last, double, missing):
    report = draft(*WHOLE[:2], f"2b0|{last[0]}|1r0", f"1b0|{last[1]}|2b0")
    found = check_structure(ranked(report, (1, 2, 3, 4)), System.ROUND_ROBIN, double, None)
    assert [missing in in_words(each) for each in found] == [True] * bool(missing)


def test_an_opponent_counts_once_in_a_round_of_two_games():
    same_round, two_rounds = draft("2r1; 2b=", "1b0; 1r="), draft("2r1|2b=", "1b0|1r=")
    once, twice = (standings(each, ["opponents"]) for each in (same_round, two_rounds))
    assert [each.values["opponents"] for each in once] == [once[1].points, once[0].points]
    assert once[1].points and twice[0].values["opponents"] == 2 * once[1].points
