"""Shapes that other programs and the news give a report."""

import io

import pytest
from django.core.management import call_command

from tests.tournaments.formats.samples import CROSSTABLE, GAMES, POINTS, TALLIES, cells, faults, sound, tallies
from tests.world import run, table
from tournaments.formats.workbook import write_chinese_workbook

LINES = """春季赛
第1轮
孟岚 先胜 岳恩
祝帆 先和 施柏
第二轮
孟岚 先和 祝帆
施柏 后负 岳恩
第3轮
祝帆 先胜 岳恩
施柏 先负 孟岚
裁判长：沈观澜
"""


@pytest.mark.parametrize(
    "text",
    [
        LINES,
        LINES.replace(" ", ""),
        LINES.replace(" ", "\t"),
        LINES.replace("轮\n", "轮 "),
        LINES.replace("1轮\n", "1轮 "),
        LINES.replace("孟岚", "孟　岚").replace("轮\n", "轮\n1. "),
    ],
)
def test_results_one_to_a_line(text):
    assert tallies(text) == TALLIES
    assert cells(text)["施柏"] == ("3b=", "2b0", "1r0")


def test_lines_with_units_scores_and_a_bye():
    draft = sound("第1轮\n广东 孟岚 2 : 0 河北 岳 恩\n上海 祝帆 轮空")
    assert [(row.unit, row.name, *row.cells) for row in draft.rows] == [
        ("广东", "孟岚", "2r1"),
        ("河北", "岳恩", "1b0"),
        ("上海", "祝帆", "bye"),
    ]
    assert cells("Round 1\nMeng Lan 0-1 Yue En") == {"Meng Lan": ("2r0",), "Yue En": ("1b1",)}


def test_a_line_that_may_be_a_game_is_never_passed_over():
    assert faults(LINES.replace("祝帆 先胜 岳恩", "祝帆险胜岳恩")) == [("unreadable_line", "9")]


@pytest.mark.parametrize(("heading", "cell"), [("先:后", "2r1"), ("后：先", "2r0"), ("红-黑", "2r1"), ("黑/红", "2r0")])
def test_a_score_headed_by_its_sides(heading, cell):
    assert cells(f"轮次,红方,{heading},黑方\n1,孟岚,2:0,岳恩")["孟岚"] == (cell,)


@pytest.mark.parametrize("header", ["1,2", "R1,R2"])
@pytest.mark.parametrize("form", ["{0}:{1}", "{0}{1}", "{1}{0}", "{1} {0}"])
def test_results_as_letters(header, form):
    games = ["2W 3D", "1L 4X", "4D 1D", "3D 2F"]
    rows = (f"{no},P{no},{','.join(form.format(*game) for game in own.split())}" for no, own in enumerate(games, 1))
    draft = sound("\n".join([f"No,Name,{header}", *rows]))
    assert [row.cells for row in draft.rows[:2]] == [("2:1", "3:="), ("1:0", "4:+")]


def test_w_is_a_colour_where_nobody_has_l():
    assert cells("No,Name,R1\n1,A,2w\n2,B,1b") == {"A": ("2r",), "B": ("1b",)}


def test_reversed_columns_under_a_header_of_two_rows():
    assert tallies("\n".join(",".join(line.split(",")[::-1]) for line in POINTS.splitlines())) == TALLIES


def test_fouls_are_read_and_exported():
    draft = sound("序号,姓名,第1轮,犯规\n1,孟岚,2r1,2\n2,岳恩,1b0,")
    assert [row.fouls for row in sound(write_chinese_workbook(draft, "zh-hans")).rows] == [2, 0]
    games = "轮次,红方,红方犯规,结果,黑方,黑方犯规\n1,孟岚,1,2:0,岳恩,0\n2,岳恩,,1:1,孟岚,2"
    assert [row.fouls for row in sound(games).rows] == [3, 0]
    assert faults("序号,姓名,第1轮,犯规\n1,孟岚,2r1,多\n2,岳恩,1b0,") == [("unreadable_value.fouls", "D2")]


def test_hidden_rows_and_markup_in_a_report():
    page = "<table>" + "".join(f"<tr><td>{line.replace(',', '<td>')}" for line in GAMES.splitlines())
    page += "<tr hidden><td>4<td>孟岚<td>广东<td>岳恩<td>河北<td>0-1</table>"
    assert faults(page) == [("hidden_rows", "")] and len(cells(page)["孟岚"]) == 3
    assert tallies(CROSSTABLE.replace("孟岚", "**孟岚**")) == TALLIES
    assert faults(CROSSTABLE.replace("孟岚", "~~孟岚~~")) == [("markup_in_name", "C2")]


def trf(*records, third="0000 - U"):
    games = ["   2 w 1", "   1 b 0", third]
    return "\n".join([*(f"001 {no:4}      {f'P{no}':74}   {game}" for no, game in enumerate(games, 1)), *records])


@pytest.mark.parametrize(
    ("records", "bye", "scoring"),
    [
        (["BBU  0.5"], "bye=", "1-0.5-0"),
        (["BBW  3.0", "BBD  1.0", "BBU  0.0"], "bye0", "3-1-0"),
        (["XXS WW=2 BW=2 WD=1 BD=1 FL=0", "XXS PAB=1"], "bye=", "2-1-0"),
    ],
)
def test_the_worth_of_a_bye(records, bye, scoring):
    draft = sound(trf(*records))
    assert (draft.rows[2].cells, draft.scoring) == ((bye,), scoring)


@pytest.mark.parametrize("record", ["BBU  0.7", "BBF  0.5", "XXS WD=0.4 BD=0.5", "XXS HPB=1"])
def test_points_that_cannot_be_held_are_named(record):
    assert faults(trf(record)) == [("ignored_value.points", "4")]


def test_a_requested_bye():
    assert sound(trf("240 H 001 0003", third="")).rows[2].cells == ("bye=",)
    assert faults(trf("240 H 001 0001")) == [("unreadable_line.bye", "4")]


def teams(third="   2.0    1.0"):
    points = ["   2.0    1.0", "   0.0    0.0", third]
    return [f"310 {no:3} {f'T{no}':32} {'':5} {'':6} {own} {'':3}  {no:4}" for no, own in enumerate(points, 1)]


@pytest.mark.parametrize(
    ("agreeing", "differing"),
    [
        ("240 F 001  003", "240 H 001  003"),
        ("240 H 002  001", "240 Z 001  009"),
        ("320  2.0  1.0 003", "320  1.0  0.5 003"),
        ("330 +- 001 001 002", "330 -+ 001 001 002"),
        ("362 TW 2.0   TD 1.0   TL 0.0", "362 TW 3.0   TD 1.0   TL 0.0"),
    ],
)
def test_team_records_must_agree_with_the_boards(agreeing, differing):
    assert [row.team for row in sound(trf(*teams(), agreeing)).rows] == ["T1", "T2", "T3"]
    assert faults(trf(*teams(), differing)) == [("team_points_differ.record", "7")]


def test_a_teams_stated_points_are_compared():
    assert faults(trf(*teams("   1.0    1.0"))) == [("team_points_differ", "6")]


def said(command, tmp_path, text):
    (file := tmp_path / "report.csv").write_text(text, "utf-8")
    call_command(command, file, stdout=io.StringIO(), stderr=(err := io.StringIO()))
    return err.getvalue()


@pytest.mark.parametrize("command", ["standings", "pair_round"])
def test_the_hall_commands_print_warnings(command, tmp_path):
    text = "No,Name,R1,Total\n1,A,2r1,1\n2,B,1b0,0\n3,C,4r=,7\n4,D,3b=,0.5"
    assert any("row 3 C" in line and "7" in line for line in said(command, tmp_path, text).splitlines())


def test_games_without_a_result_do_not_count(tmp_path):
    text = "No,Name,R1,R2,R3\n1,A,2r,3r1,4r1\n2,B,1b,4r1,3r\n3,C,4r1,1b0,2b\n4,D,3b0,2b0,1b0"
    assert "Round 3 doesn't count" in said("standings", tmp_path, text)
    found = {row["name"]: (row["points"], row["opponents"]) for row in table("standings", tmp_path / "report.csv")}
    assert found == {"A": ("1", "1"), "B": ("1", "0"), "C": ("1", "1"), "D": ("0", "2")}


def test_a_start_list_with_other_columns(tmp_path):
    assert "年龄, 组别" in said("pair_round", tmp_path, "编号,姓名,年龄,组别\n2,乙,9,U10\n3,丙,10,U10\n1,甲,8,U10")
    assert [(row["red"], row["black"]) for row in table("pair_round", tmp_path / "report.csv")] == [
        ("1", "2"),
        ("3", ""),
    ]
    for heading, first, second in (("第一场", "2", "1"), ("上午", "2r1", "1b0")):
        (tmp_path / "report.csv").write_text(f"序号,姓名,{heading}\n1,甲,{first}\n2,乙,{second}", "utf-8")
        assert not run("pair_round", tmp_path / "report.csv")[1]
