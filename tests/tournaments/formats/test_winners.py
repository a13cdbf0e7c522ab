"""Who won, with which colour, and whether the game was played at all."""

from datetime import date, time, timedelta

import pytest

from federation.core.tables.writer import write_xlsx
from federation.core.wording import in_words
from tests.federation.core.tables.files import xlsx_with
from tests.tournaments.formats.samples import (
    CROSSTABLE,
    GAMES,
    GRID,
    POINTS,
    TALLIES,
    cells,
    faults,
    read,
    rows_of,
    sound,
    tallies,
)

HEADER = "轮次,红方,结果,黑方"
BLACK_LEFT = "轮次,黑方,红方,比分\n1,甲,乙,2:0\n1,丙,丁,0:2\n2,丁,甲,0:2\n2,乙,丙,2:0"
WITH_POINTS = """\
轮次,积分,黑方,比分,红方,积分
1,0,甲,2:0,乙,0
1,0,丙,0:2,丁,0
2,2,丁,0:2,甲,2
2,0,乙,2:0,丙,0
3,4,甲,1:1,丙,0
3,2,乙,1:1,丁,2"""


def assumed(content, **answers):
    return {each.finding.key: each.example and in_words(each.example) for each in read(content, **answers).assumptions}


def test_black_on_the_left_is_asked_about_by_name():
    (question,) = read(BLACK_LEFT).questions
    assert [(choice.value, choice.label) for choice in question.choices] == [("left", "甲"), ("red", "乙")]
    assert cells(BLACK_LEFT, first="left")["甲"] == ("1b1", "3r1")
    assert cells(BLACK_LEFT, first="red")["甲"] == ("1b0", "3r0")
    assert "甲 beat 乙, with Black" in assumed(BLACK_LEFT, first="left")["assumed.left"]


def test_the_files_own_figures_settle_it():
    assert tallies(WITH_POINTS)["甲"] == (2, 1, 0)
    swapped = WITH_POINTS.replace("2:0", "x").replace("0:2", "2:0").replace("x", "0:2")
    assert tallies(swapped)["甲"] == tallies(swapped.replace("黑方,比分,红方", "红方,比分,黑方"))["甲"] == (2, 1, 0)
    assert read(WITH_POINTS, first="?").questions[0].key == "first"
    assert faults(WITH_POINTS.replace("3,4,甲", "3,3,甲")) == [("running_score_differs", "D4")]


@pytest.mark.parametrize("header", ["名次,姓名,积分", "名次,姓名,对手分"])
def test_standings_settle_it(header):
    standings = f"{header}\n1,甲,4\n2,乙,2\n3,丁,2\n4,丙,0"
    workbook = write_xlsx({"对阵": rows_of(BLACK_LEFT), "名次": rows_of(standings)})
    for content in (workbook, f"{BLACK_LEFT}\n名次表\n{standings}"):
        assert tallies(content)["甲"] == (2, 0, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("轮次,黑方,结果,红方\n1,甲,胜,乙", "b1"),
        ("轮次,黑方,红方,结果\n1,甲,乙,先胜", "b0"),
        ("轮次,黑方,红方,比分(黑:红)\n1,甲,乙,2:0", "b1"),
        ("轮次,红方,黑方,比分（黑：红）\n1,甲,乙,2:0", "r0"),
        ("轮次,红方,黑方,黑方成绩\n1,甲,乙,胜", "r0"),
        ("轮次,黑方,得分,得分,红方\n1,甲,2,0,乙", "b1"),
        ("轮次,红方,成绩,成绩,黑方\n1,甲,负,胜,乙", "r0"),
        ("轮次,红方,,比分,,黑方\n1,甲,2,-,0,乙", "r1"),
        ("轮次,红方,红方得分,比分,黑方得分,黑方\n1,甲,2,:,0,乙", "r1"),
        ("轮次,红方,比分,,黑方\n1,甲,0,2,乙", "r0"),
        ("轮次,红方,,,,黑方\n1,甲,2,:,弃,乙", "r+"),
        ("轮次,姓名,结果,姓名\n1,甲,后负,乙", "b0"),
        ("轮次,姓名,结果,姓名\n1,甲,后胜,乙\n2,甲,先负,乙", "b1"),
        ("轮次,姓名,结果,姓名\n1,甲,黑胜,乙", "r0"),
        ("轮次,姓名,先后,结果,姓名\n1,甲,后,2:0,乙", "b1"),
        ("轮次,棋手A,结果,棋手B\n1,甲(黑),胜,乙(红)", "b1"),
        ("轮次,姓名,执子,结果,执子,姓名\n1,甲,黑,红胜,红,乙", "b0"),
        ("轮次,主队,棋手,比分,棋手,客队\n1,东,甲,2:0,乙,西", ":1"),
        ("轮次,客队棋手,结果,主队棋手\n1,甲,主胜,乙", ":0"),
    ],
)
def test_sides_and_colours(text, expected):
    assert cells(text)["甲"][0][1:] == expected


def test_a_winner_with_black_may_be_named_first():
    text = "轮次,姓名,结果,姓名\n1,甲,后胜,乙\n1,丙,先胜,丁"
    assert [choice.label for choice in read(text).questions[0].choices] == ["甲", "乙"]
    assert cells(text, **{"colour-words": "named-first"})["甲"] == ("2b1",)


@pytest.mark.parametrize(
    ("expected", "spellings"),
    {
        "2r1": ["2 + 0", "2 0", "2:00", "2:00:00 AM", "0.083333333", "先胜（超时）", "执红胜", "胜:负"],
        "2r=": ["1 = 1", "1:01", "上午1:01", "和:和"],
        "2r0": ["0 - 2", "0:02", "12:02 AM", "00:02:00"],
        "2r+": ["先胜(弃权)", "2:弃", "2：0（弃权）", "红胜【黑方弃权】", "2:0弃", "弃权胜", "1-0 w/o", "2:-"],
        "2r-": ["弃:2", "先负（弃权）", "弃权-胜", "弃:弃", "0:2 (F)"],
    }.items(),
)
def test_more_spellings(expected, spellings):
    assert {text: cells(f"{HEADER}\n1,甲,{text},乙")["甲"][0] for text in spellings} == dict.fromkeys(
        spellings, expected
    )


@pytest.mark.parametrize("text", ["0 + 2", "2 = 0", "先胜(红方弃权)", "和(弃权)"])
def test_a_result_that_contradicts_itself(text):
    assert cells(f"{HEADER}\n1,甲,{text},乙")["甲"] == (f"2r?{text}",)


@pytest.mark.parametrize(
    ("row", "expected"),
    {
        "甲,2:0,【轮空】": "bye", "甲,,輪空 2": "bye", "-BYE-,0:2,甲": "bye", "甲,1:1,（本轮轮空）": "bye=",
        "甲,先胜,弃权": "+", "甲,2:0,(缺席)": "+", "甲,½,not paired": "bye=", "甲,0,Not Paired": "", "甲,,未编排": "",
        "甲,2:0,丙(弃权)": "3r+", "甲,2:0,轮空A": "bye", "甲,2:0,——": "bye", "甲,+ - -,": "+", "甲,2:0,无对手": "bye",
    }.items(),
)  # fmt: skip
def test_nobody_is_no_player(row, expected):
    found = cells(f"{HEADER}\n1,甲,2:0,乙\n2,{row}")
    assert found["甲"] == ("2r1", expected)
    assert set(found) <= {"甲", "乙", "丙"}


def test_an_unknown_word_for_nobody_is_pointed_out():
    assert faults(GAMES + "4,孟岚,广东,补位,,1-0") == [("doubtful_player", "D8")]


@pytest.mark.parametrize(
    ("note", "expected", "key"),
    [
        ("加赛快棋", "2r1p", "playoff_in_note"),
        ("加赛红胜", "2r1", "playoff_in_note.unclear"),
        ("黑方弃权", "2r+", "forfeit_in_note"),
        ("乙未到", "2r+", "forfeit_in_note"),
        ("红方弃权", "2r1", "forfeit_in_note.unclear"),
        ("中途弃权", "2r1", "forfeit_in_note.unclear"),
    ],
)
def test_a_games_note(note, expected, key):
    text = f"{HEADER},备注\n1,甲,2:0,乙,{note}"
    assert (cells(text)["甲"], faults(text)) == ((expected,), [(key, "C2")])
    assert faults(text.replace("备注", "其他")) == [("unread_note", "E2")]


@pytest.mark.parametrize(
    ("note", "expected", "unclear"),
    [
        ("第1轮弃权", ("1b-", "3r1", "2b0"), 0),
        ("第一、三轮因病弃权", ("1b-", "3r1", "2b-"), 0),
        ("第2轮对手弃权；R3 forfeit", ("1b0", "3r+", "2b-"), 0),
        ("第2轮起弃权", ("1b0", "3r1", "2b-"), 1),
        ("首轮弃权，弃权（第3轮）", ("1b-", "3r1", "2b-"), 0),
        ("弃权一轮", ("1b0", "3r1", "2b0"), 1),
    ],
)
def test_a_players_note(note, expected, unclear):
    text = f"{CROSSTABLE.replace('R3', 'R3,备注').rstrip()},{note}"
    keys = [key for key, _ in faults(text)]
    assert (cells(text)["岳恩"], keys.count("forfeit_in_note.unclear")) == (expected, unclear)
    assert {key.partition(".")[0] for key in keys} == {"forfeit_in_note"}


def test_signs_are_forfeits_beside_other_wins_and_results_without_them():
    signs = "No,Name,R1,R2\n1,甲,2+,3-\n2,乙,1-,4=\n3,丙,4+,1+\n4,丁,3弃,2="
    assert cells(signs) == {"甲": ("2:1", "3:0"), "乙": ("1:0", "4:="), "丙": ("4:+", "1:1"), "丁": ("3:-", "2:=")}
    assert cells(signs, signs="forfeits")["甲"] == ("2:+", "3:-")
    assert cells(signs.replace("3-", "3:0").replace("1+", "1:1"))["甲"] == ("2:+", "3:0")
    assert read(CROSSTABLE.replace("r1", "r+").replace("b1", "b+").replace("r0", "r-").replace("b0", "b-")).questions
    assert tallies("No,Name,1,2,3\n1,甲,*,+,=\n2,乙,-,*,+\n3,丙,=,-,*")["乙"] == (1, 0, 1)


def test_times_and_dates_in_a_workbook():
    def fill(book, sheet):
        for index, row in enumerate([["序号", "姓名", "第1轮", "第2轮"], [1, "甲"], [25, "乙", None, "1:1"]]):
            sheet.write_row(index, 0, row)
        sheet.write("C2", timedelta(hours=25, minutes=2), book.add_format({"num_format": "[h]:mm:ss"}))
        sheet.write("C3", time(1, 0), book.add_format({"num_format": "h:mm"}))
        sheet.write("D2", date(2024, 1, 25), book.add_format({"num_format": "m-d"}))

    assert cells(xlsx_with(fill)) == {"甲": ("25:1", "2024-01-25"), "乙": ("1:0", "1:=")}
    assert tallies("No,Name,1,2,3\n1,甲,,2:00,1:01\n2,乙,0:02,,2:00\n3,丙,1:01,0:02,")["甲"] == (1, 1, 0)


@pytest.mark.parametrize("sample", [POINTS, GRID], ids=["points", "grid"])
def test_the_total_is_the_column_that_adds_up(sample):
    rows = rows_of(sample.replace("总分", "积分"))
    rows = [[*row, "总得分" if not index else 30 + index if row[0] else ""] for index, row in enumerate(rows)]
    assert tallies(write_xlsx({"a": rows})) == TALLIES
    assert sound(write_xlsx({"a": rows})).rows[0].total == 5


def test_signs_in_a_game_list_without_other_wins():
    text = GAMES.replace("1-0", "+:-").replace("0-1", "-:+")
    assert read(text).questions[0].key == "signs"
    assert tallies(text, signs="played") == TALLIES


def test_a_grid_that_reads_down_its_columns():
    assert tallies("序号,姓名,1,2,3,积分\n1,甲,*,0,0,4\n2,乙,2,*,1,1\n3,丙,2,1,*,1")["甲"] == (2, 0, 0)


def test_a_mistyped_unit_does_not_quietly_make_two_players():
    assert faults(GAMES.replace("2,孟岚,广东", "2,孟岚,广西")) == [("split_player", "B4")]


ROUND = "1,甲,2:0,乙\n1,丙,0:2,丁\n2,丁,0:2,甲\n2,乙,2:0,丙\n3,甲,1:1,丙"


@pytest.mark.parametrize("heading", ["结果(以黑方计)", "比分(黑方在前)", "Result (for Black)", "结果(黑胜记0:2)"])
def test_a_result_heading_that_speaks_of_black_is_asked_about(heading):
    content = f"轮次,红方,{heading},黑方\n{ROUND}"
    (question,) = read(content).questions
    answers = {choice.label: choice.value for choice in question.choices}
    assert [read(content, first=answers[name]).draft.rows[0].cells[0] for name in "甲乙"] == ["2r1", "2r0"]


@pytest.mark.parametrize(("heading", "cell"), [("比分(黑比红)", "2r0"), ("结果(红胜2:0，黑胜0:2)", "2r1")])
def test_a_result_heading_that_gives_the_order_is_followed(heading, cell):
    assert read(f"轮次,红方,{heading},黑方\n{ROUND}").draft.rows[0].cells[0] == cell


@pytest.mark.parametrize(
    ("heading", "results"), [("胜方", "红 黑方 和"), ("胜者", "甲 丙 和"), ("结果", "甲胜 丙胜 和")]
)
def test_a_result_may_name_the_winner(heading, results):
    games = zip(("1,乙,甲", "2,丙,甲", "3,丁,甲"), results.split(), strict=True)
    reading = read("\n".join([f"轮次,黑方,红方,{heading}", *map(",".join, games)]))
    assert reading.draft.rows[0].cells == ("2r1", "3r0", "4r=")


@pytest.mark.parametrize(
    ("heading", "last"),
    [
        *(("备注", f"3,乙,2:0,丁,{note}") for note in ("黑方迟到判负", "不战而胜", "w.o.", "超快棋", "家中有事")),
        ("情况", "3,乙,2:0,丁,黑方缺赛"),
        ("是否弃权", "3,乙,2:0,丁,√"),
        ("备注", "3,乙,2:0,丁(迟到)"),
        ("备注", "注：第2轮第1台红方弃权"),
    ],
)
def test_whatever_casts_doubt_on_a_game_is_pointed_out(heading, last):
    reading = read(f"{HEADER},{heading}\n{ROUND}\n{last}")
    assert len(reading.draft.rows) == 4 and "unread_note" in [finding.code for finding in reading.findings]


@pytest.mark.parametrize("note", ["黑方超时判负", "认输", "-"])
def test_a_note_on_how_a_game_was_played_is_no_warning(note):
    assert not read(f"{HEADER},备注\n{ROUND}\n3,乙,2:0,丁,{note}").findings


def test_a_forfeit_after_a_space_is_not_part_of_the_name():
    rows = read(f"{HEADER}\n1,甲一,2:0,乙二\n2,甲一,2:0,乙二 弃权").draft.rows
    assert [row.cells for row in rows] == [("2r1", "2r+"), ("1b0", "1b-")]


@pytest.mark.parametrize(("note", "is_warned"), [("第1轮迟到判负", True), ("第1轮请假", True), ("退赛", False)])
def test_a_crosstables_doubtful_note(note, is_warned):
    reading = read(f"序号,姓名,第1轮,第2轮,备注\n1,甲,2r1,3r1,\n2,乙,1b0,,{note}\n3,丙,,1b0,")
    assert ("forfeit_in_note" in [finding.code for finding in reading.findings]) == is_warned


def test_one_player_from_each_unit_is_no_team_event():
    draft = sound("轮次,台次,团体,红方,成绩,黑方,团体\n1,1,广东,甲,2 + 0,乙,河南\n1,2,辽宁,丙,1 = 1,丁,煤矿")
    assert [(row.unit, row.team, row.board) for row in draft.rows[:2]] == [("广东", "", None), ("河南", "", None)]
