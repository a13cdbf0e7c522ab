from dataclasses import replace
from decimal import Decimal

import pytest

from federation.core.wording import in_words
from ratings.national.engine.records import System
from tests.tournaments.checks.helpers import draft
from tests.world import with_row
from tournaments.checks.consistency import check_consistency
from tournaments.checks.structure import check_structure, rated_as
from tournaments.crosstable.draft import Stage, Team
from tournaments.crosstable.games import field_of, played_games, points
from tournaments.crosstable.standings import ranks, team_standings
from tournaments.crosstable.versions import differences


def codes(report, system, double=False, rounds=None):
    found = [*check_consistency(report), *check_structure(report, system, double, rounds)]
    return {finding.code for finding in found} - {"ranks_computed"}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (("2r1", "1b1"), "Row 1 P1, round 1: The two sides disagree: 2r2 here, but 1b2 in row 2 (P2)."),
        (("2r1", "1r0"), "Row 1 P1, round 1: The two sides disagree"),
        (("2r+", "1b0"), "Row 1 P1, round 1: The two sides disagree"),
        (("|", "|1b0"), "Row 2 P2, round 2: The two sides disagree"),
        (("9r1", ""), "Row 1 P1, round 1: No player has the number 9."),
        (("1r1", ""), "Row 1 P1, round 1: A player can't play against themselves."),
        (("2r", "1b"), "Row 1 P1, round 1: The game against P2 has no result yet."),
        (("2x1", "1b0"), "Row 1 P1, round 1: “2x1” can't be read."),
    ],
)
def test_an_inconsistent_result_names_its_row_and_round(lines, message):
    (finding,) = check_consistency(draft(*lines))
    assert finding.severity == "error" and in_words(finding).startswith(message)


def test_a_player_entered_twice_unless_ids_tell_namesakes_apart():
    twice = with_row(draft("2r1", "1b0"), 2, name="p 1")
    assert codes(twice, System.SWISS) == {"duplicate_player"}
    assert not codes(with_row(with_row(twice, 1, id="A"), 2, id="B"), System.SWISS)


@pytest.mark.parametrize(
    ("system", "double", "wrong"),
    [
        (System.SWISS, False, True),
        (System.ROUND_ROBIN, False, True),
        (System.ROUND_ROBIN, True, False),
        (System.KNOCKOUT, False, False),
    ],
)
def test_two_games_in_a_round(system, double, wrong):
    assert codes(draft("2r1; 2b=", "1b0; 1r="), system, double) == ({"two_games_in_round"} if wrong else set())


def test_each_stage_has_its_own_system():
    report = draft("2r1|2r1; 2b=", "1b0|1b0; 1r=")
    staged = replace(report, stages=(Stage("小组赛", System.ROUND_ROBIN, 1), Stage("决赛", System.KNOCKOUT, 2)))
    assert codes(report, System.ROUND_ROBIN) == {"two_games_in_round"} and not codes(staged, System.ROUND_ROBIN)
    assert (rated_as(report, System.ROUND_ROBIN), rated_as(staged, System.ROUND_ROBIN)) == (
        System.ROUND_ROBIN,
        System.SWISS,
    )


def test_only_games_over_the_board_count_and_make_the_field():
    report = draft("2b0; 2r1p|3r+|4r-", "1:1; 1b0p|bye|", "|1b-|bye=", "||1b-")
    assert not codes(report, System.SWISS)
    assert played_games(report) == [(2, 1, 2, 1, True)]
    assert [row.no for row in field_of(report)] == [1, 2]
    assert [points(row, report.scoring) for row in report.rows] == [2, 4, 1, 0]


def test_what_is_at_most_a_warning():
    report = with_row(with_row(draft("2r1", "1b0"), 1, total=Decimal(3)), 2, rank=1)
    found = [*check_consistency(report), *check_structure(report, System.SWISS, False, 5)]
    assert {(f.code, f.severity) for f in found} == {
        (c, "warning") for c in ("total_differs", "fewer_rounds", "champion_not_top")
    }


def test_computed_ranks_go_by_points_then_opponents_points_and_a_penalty_moves_them():
    report = draft("2r1|3b0", "1b0|4r1", "4r1|1r1", "3b0|2b0")
    assert ranks(report, System.SWISS) == {3: 1, 1: 2, 2: 3, 4: 4}
    penalised = with_row(report, 3, adjustment=Decimal(-3))
    assert ranks(penalised, System.SWISS)[3] == 3 and played_games(penalised) == played_games(report)
    assert ranks(draft("2r=", "1b="), System.ROUND_ROBIN) == {1: 1, 2: 1}


def teams(report, *names):
    return replace(report, rows=tuple(replace(row, team=name) for row, name in zip(report.rows, names, strict=True)))


def test_team_matches_and_ranks():
    report = teams(draft("3r1|4r=", "4b=|", "1b0|5r0", "2r=|1b=", "|3b1"), *"AABBA")
    report = with_row(report, 5, reserve=True)
    first, second = team_standings(report)
    assert [(match.opponent, match.points, match.conceded) for match in first.matches] == [("B", 3, 1), ("B", 3, 1)]
    assert [(t.name, t.rank, t.match_points) for t in (first, second)] == [("A", 1, 4), ("B", 2, 0)]
    assert codes(report, System.TEAM) == {"team_ranks_computed"}
    assert team_standings(replace(report, teams=(Team("B", 1), Team("A", 2))))[0].name == "B"


def test_team_faults_are_warnings_and_bare_games_are_valid():
    report = draft("2r1", "1b0", "4r1", "3b0")
    assert not codes(report, System.TEAM)
    assert codes(teams(report, *"AAAB"), System.TEAM) == {"team_mates_paired", "unequal_teams", "team_ranks_computed"}


def test_renumbering_the_players_is_no_difference():
    old = draft("2r1|3r=", "1b0|", "|1b=")
    new = draft("|3b0", "3b0|", "2r1|1r1")
    new = replace(new, rows=tuple(replace(row, name=f"P{4 - row.no}") for row in new.rows))
    found = [(each.row.name, each.round, each.before, each.after) for each in differences(old, new)]
    assert found == [("P3", 2, "3b1", "3b0"), ("P1", 2, "1r1", "1r2")]
