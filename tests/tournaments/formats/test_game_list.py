from datetime import date, time

import pytest

from federation.core.tables.writer import write_xlsx
from tests.federation.core.tables.files import xlsx_with
from tests.tournaments.formats.samples import GAMES, TALLIES, cells, faults, read, rows_of, sound, tallies

HEADER = "round,red,black,result"
SPELLINGS = {
    ("2r1", "1b0"): ["1-0", "2:0", "２：０", "1 – 0", "先胜", "紅勝", "红先胜", "黑负", "后负"],
    ("2r=", "1b="): ["½-½", "½ - ½", "0.5-0.5", "1:1", "和", "先和", "和棋", "draw", "½"],
    ("2r0", "1b1"): ["0-1", "0:2", "先负", "黑胜", "後勝"],
    ("2r+", "1b-"): ["+/-", "+ - -", "黑弃权", "黑方棄權", "1-0 ff"],
    ("2r-", "1b+"): ["-/+", "- - +", "红弃权", "0F-1F"],
    ("2r-", "1b-"): ["-/-", "双方弃权", "0-0"],
    ("2r", "1b"): ["", "*"],
}


@pytest.mark.parametrize(("expected", "spellings"), SPELLINGS.items())
def test_spellings_of_results(expected, spellings):
    for text in spellings:
        assert cells(f"{HEADER}\n1,甲,乙,{text}") == {"甲": expected[:1], "乙": expected[1:]}, text


@pytest.mark.parametrize("text", ["1-1", "2-0", "1", "弃权", "1月1日", "Jan-00"])
def test_an_unreadable_result_stays_on_both_sides(text):
    damaged = GAMES.replace("河北,1-0", f"河北,{text}", 1)
    assert (cells(damaged)["孟岚"][0], cells(damaged)["岳恩"][0]) == (f"2r?{text}", f"1b?{text}")
    assert [(key.partition(".")[0], cell) for key, cell in faults(damaged)] == [("unreadable_result", "F2")] * 2


def test_results_that_a_spreadsheet_converted():
    def fill(book, sheet):
        for index, row in enumerate(rows_of(f"{HEADER}\n1,甲,乙\n2,甲,乙")):
            sheet.write_row(index, 0, row)
        sheet.write("D2", date(2024, 1, 1), book.add_format({"num_format": "m-d"}))
        sheet.write("D3", time(2, 0), book.add_format({"num_format": "h:mm"}))

    assert cells(xlsx_with(fill))["甲"] == ("2r?2024-01-01", "2r1")


@pytest.mark.parametrize(
    "header",
    [
        "輪次,先手,單位,後手,單位,比分",
        "Rd,White,White Club,Black,Black Club,Res.",
        "轮次,姓名（红）,单位（红）,姓名（黑）,单位（黑）,结果",
        "轮次,红方,,黑方,,结果\n,姓名,单位,姓名,单位,",
    ],
)
def test_other_headers(header):
    text = f"{header}\n{GAMES.split('result')[1]}"
    assert cells(text) == cells(GAMES)
    assert [row.unit for row in sound(text).rows] == ["广东", "河北", "上海", "北京"]


def test_rounds_as_blocks_as_sheets_or_stated_once():
    header, *games = (row[1:] for row in rows_of(GAMES))
    rounds = {"第一轮": games[:2], "第2轮 对阵表": games[2:4], "Round 3": games[4:]}
    blocks = [row for title, rows in rounds.items() for row in ([title], header, *rows)]
    once = [["轮次", *header], *([i // 2 + 1 if i % 2 == 0 else "", *game] for i, game in enumerate(games))]
    sheets = write_xlsx({title: [header, *rows] for title, rows in rounds.items()})
    assert cells(write_xlsx({"a": blocks})) == cells(write_xlsx({"a": once})) == cells(sheets) == cells(GAMES)
    assert sound(sheets).rows[0].cell_sources[2] == "Round 3!E3"
    assert cells(write_xlsx({"a": [header, *games]})) == cells(GAMES)
    assert faults(write_xlsx({"a": [header, *games[:2], ["第2轮"], *games[2:]]})) == [("missing_round.games", "E2")]


def test_each_sides_points_in_its_own_column():
    text = "轮次,红方,红方积分,红方得分,黑方得分,黑方积分,黑方\n1,甲,0,0,2,0,乙\n2,乙,2,1,1,0,甲"
    assert cells(text)["甲"] == ("2r0", "2b=")


def test_black_on_the_left_is_pointed_out():
    assert faults("轮次,黑方,结果,红方\n1,甲,2:0,乙") == [("black_stands_first", "C1")]


def test_several_games_playoffs_and_byes():
    text = f"{HEADER},加赛\n1,甲,乙,1-0\n1,乙,甲,1-0\n1,甲,乙,0-1,是\n1,丙,轮空\n1,bye,丁,½-½"
    assert cells(text) == {"甲": ("2r1; 2b0; 2r0p",), "乙": ("1b0; 1r1; 1b1p",), "丙": ("bye",), "丁": ("bye=",)}


def test_who_is_who():
    assert tallies(GAMES.replace("2,孟岚,广东", "2,孟　嵐,廣東省").replace("2,岳恩,河北", "2,岳恩,")) == TALLIES
    namesakes = GAMES.replace("祝帆", "孟岚")
    assert [row.unit for row in sound(namesakes).rows if row.name == "孟岚"] == ["广东", "上海"]
    assert faults(namesakes.replace("2,孟岚,广东", "2,孟岚,")) == [("unclear_namesake", "B4")]


def test_ids_teams_boards_and_notes():
    text = f"{HEADER},red_id,black_id,red_team,black_team,board,note\n1,甲,甲,1-0,007,008,东,西,2,超时"
    rows = [(row.id, row.team, row.board, row.note) for row in sound(text).rows]
    assert rows == [("007", "东", 2, "R1: 超时"), ("008", "西", 2, "R1: 超时")]
    assert faults(f"{text}\n2,乙,甲,1-0,007,008") == [("id_of_two_names", "B3")]
    assert faults(text.replace("超时", "黑方弃权")) == [("forfeit_in_note", "D2")]


def test_all_faults_of_the_file_come_at_once():
    text = GAMES.replace("1,祝帆", "x,祝帆").replace("2,岳恩", ",岳恩").replace("3,施柏", "3,")
    assert faults(text) == [("unreadable_value.round", "A3"), ("missing_round.game", "A5"), ("nameless_row", "B7")]
    assert read(text).draft is None


def test_lists_side_by_side_are_refused():
    assert faults("红方,结果,黑方,红方,结果,黑方\n甲,1-0,乙,乙,1-0,甲") == [("tables_side_by_side", "D1")]
