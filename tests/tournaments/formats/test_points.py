"""Tables of points, and round-robin grids."""

from itertools import combinations

import pytest

from tests.tournaments.formats.samples import GRID, POINTS, RUNNING, TALLIES, cells, faults, read, sound, tallies
from tournaments.crosstable.berger import berger
from tournaments.crosstable.draft import Scoring


@pytest.mark.parametrize("sample", [POINTS, RUNNING], ids=["points", "running"])
@pytest.mark.parametrize(
    "header",
    [
        "No,Unit,Name,R1 Opp,R1 Pts,R2 Opp,R2 Pts,R3 Opp,R3 Pts,Total",
        "序号,单位,姓名,对手1,得分1,对手2,得分2,对手3,得分3,积分",
        "序号,单位,姓名,对手,积分,对手,积分,对手,积分,积分",
        ",,,第一轮,,第二轮,,第三轮,,\n序号,单位,姓名,对手,积分,对手,积分,对手,积分,积分",
        "序号,单位,姓名,1,,2,,3,,总分\n,,,对手,积分,对手,积分,对手,积分,",
        "序号,单位,姓名,第1轮,,第2轮,,第3轮,,总分",
    ],
)
def test_other_headers(header, sample):
    text = f"{header}\n{sample.split('总分')[1].split(chr(10), 2)[2]}"
    assert tallies(text) == TALLIES
    assert sound(text).rows[0].total == 5


def test_colours_halves_and_the_dummy():
    text = """序号,姓名,第1轮,,,第2轮,,
,,先后,对手,得分,先后,对手,得分
1,甲,先,2,0.5,,4,1
2,乙,后,1,½,后,3,1
3,丙,,轮空,,先,2,弃权
4,轮空,,3,0,,1,0"""
    assert cells(text, points="round") == {"甲": ("2r=", "bye"), "乙": ("1b=", "3b+"), "丙": ("bye", "2r-")}


def test_two_lines_for_each_player():
    text = "序号,姓名,第1轮,第2轮\n1,甲,2,2\n,,2,3\n2,乙,1,1\n,,0,1"
    assert cells(text) == {"甲": ("2:1", "2:="), "乙": ("1:0", "1:=")}


def test_wrong_points_stay_in_their_cell():
    assert faults(POINTS.replace("孟岚,4,2", "孟岚,4,7"))[0] == ("unreadable_result", "E3")
    assert cells(RUNNING.replace("3,5,5", "3,9,5"))["孟岚"][2] == "3:?3→9"


def test_a_damaged_number_or_column_is_not_passed_over():
    assert faults(POINTS.replace("1,广东", "#REF!,广东")) == [("unreadable_value.no", "A3")]
    text = "序号,姓名,对手,积分,对手,积分,总分\n1,甲,2,2,,1,3\n2,乙,1,0,,1,1"
    assert faults(text) == [("missing_opponents", "F2")]


def test_two_zeros_are_a_double_forfeit_only_if_the_totals_agree():
    assert faults(POINTS.replace("4,2,2,1,3,2,5", "4,0,2,1,3,2,5"))[0] == ("results_disagree", "E3")
    text = POINTS.replace("4,2,2,1,3,2,5", "4,0,2,1,3,2,3")
    assert faults(text) == [("read_as_double_forfeit", "E3")]
    assert cells(text)["岳恩"][0] == "1:-"


def test_doubtful_scoring_is_asked_about():
    text = "序号,姓名,对手,积分\n1,甲,2,2\n2,乙,1,0\n3,丙,4,1\n4,丁,3,0"
    assert [choice.value for choice in read(text).questions[0].choices] == ["2-1-0", "1-0.5-0", "3-1-0"]
    assert cells(text, scoring="1-0.5-0")["丙"] == ("4:1",)


def test_doubtful_running_totals_are_asked_about():
    text = "序号,姓名,对手,积分,对手,积分\n1,甲,2,2,,2\n2,乙,1,0,,0"
    assert read(text).questions[0].key == "points"
    assert cells(text, points="running")["甲"] == ("2:1", "")
    assert cells(text, points="round")["甲"] == ("2:1", "bye")


def test_a_grid_is_laid_out_in_rounds():
    assert cells(GRID)["孟岚"] == ("4:1", "2:=", "3:1")
    assert sound(GRID).rows[0].cell_sources == ("G2", "E2", "F2")
    assert tallies(GRID.replace("1,2,3,4", "孟岚,祝帆,施柏,岳恩")) == TALLIES


def test_a_grid_in_order_of_rank():
    text = "序号,姓名,1,2,3\n3,甲,×,1,½\n1,乙,0,×,1\n2,丙,½,0,×"
    assert tallies(text) == {"甲": (1, 1, 0), "乙": (1, 0, 1), "丙": (0, 1, 1)}
    assert sound(text).scoring is Scoring.ONE


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,1,2,3\n1,甲,*,2 1,2 0\n2,乙,0 1,*,1 2\n3,丙,0 2,1 0,*",
        "No,Name,1,2,3\n1,甲,*,2/1,2/0\n2,乙,0/1,*,1/2\n3,丙,0/2,1/0,*",
        "No,Name,1,2,3\n1,甲,**,1½,10\n2,乙,0½,**,½1\n3,丙,01,½0,**",
        "No,Name,1,,2,,3,\n1,甲,*,*,2,1,2,0\n2,乙,0,1,*,*,1,2\n3,丙,0,2,1,0,*,*",
        "No,Name,1,2,3\n1,甲,,2,2\n,,,1,0\n2,乙,0,,1\n,,1,,2\n3,丙,0,1,\n,,2,0,",
    ],
)
def test_double_grids(text):
    assert tallies(text) == {"甲": (2, 1, 1), "乙": (1, 2, 1), "丙": (1, 1, 2)}
    assert sound(text).rounds == 6


def test_a_score_in_a_grid_is_one_game():
    text = "No,Name,1,2,3\n1,甲,,2:0,1:1\n2,乙,0:2,,2:0\n3,丙,1:1,0:2,"
    assert tallies(text) == {"甲": (1, 1, 0), "乙": (1, 0, 1), "丙": (0, 1, 1)}


def test_faulty_grids():
    assert faults("No,Name,1,2,3\n1,甲,,3,2\n2,乙,1,,4\n3,丙,2,0,") == [("summed_games", "C1")]
    assert faults(GRID.rpartition("4,河北")[0]) == [("uneven_grid", "D1")]
    assert faults(GRID.replace("1,*,1,2", "1,1,2,")) == [("filled_diagonal", "E3")]
    assert faults(GRID.replace("*,1,2,2", "*,1,,2"))[0] == ("results_disagree", "F2")


def test_berger_for_six():
    assert berger(6)[:3] == [[(1, 6), (2, 5), (3, 4)], [(6, 4), (5, 3), (1, 2)], [(2, 6), (3, 1), (4, 5)]]


@pytest.mark.parametrize("players", [1, 2, 3, 8, 13])
def test_berger_pairs_everyone_once(players):
    rounds = berger(players)
    assert sorted(tuple(sorted(p)) for pairs in rounds for p in pairs) == list(combinations(range(1, players + 1), 2))
    assert all(len({no for pair in pairs for no in pair}) == players // 2 * 2 for pairs in rounds)
