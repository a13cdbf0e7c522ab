from dataclasses import replace
from decimal import Decimal

import pytest

from ratings.national.engine.records import System
from tests.world import run, table
from tournaments.crosstable.draft import Draft, Row, Scoring, Stage
from tournaments.crosstable.standings import ranks, report_standings, standings, unit_totals
from tournaments.crosstable.tie_breaks import KEYS


def draft_of(*rows, **fields):
    made = [Row(no, f"棋手{no}", cells=tuple(cells.split("|"))) for no, cells in enumerate(rows, 1)]
    return Draft(tuple(made), max(len(row.cells) for row in made), **fields)


# 1 has 5 points, 2 has 4, 3 has 3, 4 has 2 and 5 has 2.
SWISS = draft_of("2r1|3b=|5b1", "1b0|bye|4r+", "4r1|1r=|", "3b0|5r1|2b-", "bye|4b0|1r0")


def test_every_tie_break_of_a_small_swiss():
    found = {each.row.no: list(each.values.values()) for each in standings(SWISS, KEYS)}
    # opponents, cut-1, median, sonneborn, progressive, wins, black-wins, black-games, fouls, direct
    assert found[1] == [9, 7, 3, Decimal("7.5"), 10, 2, 1, 2, 0, 0]
    assert found[2] == [7, 7, 2, 2, 6, 0, 0, 1, 0, 0]
    assert found[3] == [7, 7, 2, Decimal("4.5"), 8, 1, 0, 0, 0, 0]
    assert standings(replace(SWISS, bye_counts_lowest=True), ["opponents"])[1].values == {"opponents": 9}


@pytest.mark.parametrize(
    ("keys", "expected"), [((), [4, 4]), (["direct"], [4, 5]), (["progressive"], [5, 4]), (["earlier"], [5, 4])]
)
def test_a_tie_goes_by_the_list(keys, expected):
    rank = {each.row.no: each.rank for each in standings(SWISS, keys)}
    assert [rank[4], rank[5]] == expected


def test_fewer_fouls_are_better_and_a_penalty_is_not_the_opponents_loss():
    first, *others, fourth, fifth = SWISS.rows
    rows = (replace(first, adjustment=Decimal(-2)), *others, replace(fourth, fouls=1), fifth)
    found = standings(replace(SWISS, rows=rows), ["fouls", "opponents"])
    assert [(each.row.no, each.points) for each in found] == [(2, 4), (1, 3), (3, 3), (5, 2), (4, 2)]
    assert found[0].values["opponents"] == 7


def test_a_knockout_ranks_by_how_far_each_got():
    # The beaten finalist has the most points.
    final = draft_of("4r=;4b=;4r1p|2r=;2b=;2r1p", "3r1;3b1|1b=;1r=;1b0p", "2b0;2r0", "1b=;1r=;1b0p")
    assert ranks(final, System.KNOCKOUT) == {1: 1, 2: 2, 3: 3, 4: 3}
    with_third_place = draft_of("4r1|2r0", "3r1|1b1", "2b0|4r0", "1b0|3b1")
    assert ranks(with_third_place, System.KNOCKOUT) == {2: 1, 1: 2, 4: 3, 3: 4}
    stages = (Stage("预赛", System.SWISS, 1), Stage("决赛", System.KNOCKOUT, 3))
    after_a_swiss = draft_of("3r1|2r1|2r0", "4r1|1b0|1b1", "1b0|4r1", "2b0|3b0", stages=stages, scoring=Scoring.ONE)
    assert ranks(after_a_swiss, System.SWISS) == {2: 1, 1: 2, 3: 3, 4: 4}


def test_a_report_without_ranks_shows_the_figures_that_ranked_it():
    # 1 and 2 differ only in their wins with Black, which the fallback doesn't count.
    level = draft_of("3r1", "4b1", "1b0", "2r0")
    found = report_standings(level, System.SWISS)
    assert [each.rank for each in found] == [1, 1, 3, 3] and list(found[0].values) == ["opponents", "wins"]
    assert ranks(replace(level, tie_breaks=("black-wins",)), System.SWISS) == {2: 1, 1: 2, 3: 3, 4: 3}


def test_the_fallback_counts_a_win_as_two_draws_whatever_the_event_scored():
    report = draft_of("3r1|4b0", "4r=|3b=", "1b0|2r=", "2b=|1r1", scoring=Scoring.THREE)
    found = [(each.row.no, each.rank, each.points) for each in report_standings(report, System.SWISS)]
    assert found == [(4, 1, 1.5), (1, 2, 1), (2, 3, 1), (3, 4, 0.5)]


@pytest.mark.parametrize(
    ("approved", "shown"),
    [
        ({2: 1, 1: 2, 3: 3, 4: 4}, ["wins", "black-wins"]),
        ({1: 1, 2: 2, 3: 3, 4: 4}, ["wins"]),
        ({1: 1, 2: 1, 3: 3, 4: 3}, ["wins"]),
    ],
)
def test_approved_ranks_stay_and_no_column_contradicts_them(approved, shown):
    report = draft_of("3r1", "4b1", "1b0", "2r0", tie_breaks=("wins", "black-wins"))
    found = report_standings(report, System.SWISS, approved)
    assert {each.row.no: each.rank for each in found} == approved and list(found[0].values) == shown


def test_a_units_total_is_its_best_ranks():
    totals = unit_totals({"甲": [1], "乙": [9, 3, 4], "丙": [2, 5], "丁": [6, 7]}, 2)
    assert [(each.rank, each.name, each.best) for each in totals] == [
        (1, "丙", (2, 5)), (2, "乙", (3, 4)), (3, "丁", (6, 7)), (4, "甲", (1,)),
    ]  # fmt: skip


def test_the_commands(tmp_path):
    file = tmp_path / "swiss.csv"

    def boards(*options):
        return [(row["red"], row["black"]) for row in table("pair_round", file, *options)]

    file.write_text("报名表\n序号;姓名;单位\n2;乙;北京\n\n1;甲;上海\n3;丙;广东\n", "gb18030")
    assert boards() == [("1", "2"), ("3", "")] and boards("--without", 2) == [("1", "3")]
    file.write_text("No,Name,Unit,R1,R2\n1,甲,a,2r1,\n2,乙,b,1b0,\n3,丙,c,bye,\n", "utf-8")
    assert boards() == [("3", "1"), ("2", "")]
    assert not run("pair_round", file, "--without", 3)[1] and not run("pair_round", file, "--without", 9)[1]
    lines = table("standings", file, "--tie-breaks", "wins,earlier")
    assert [list(line.values()) for line in lines[:2]] == [["1", "1", "甲", "1", "1"], ["2", "3", "丙", "1", "0"]]
    assert not run("standings", file, "--tie-breaks", "luck")[1]
