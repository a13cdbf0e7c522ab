import pytest

from tests.federation.core.tables.files import xlsx_with
from tests.tournaments.formats.samples import CROSSTABLE, TALLIES, cells, faults, read, rows_of, sound, tallies
from tournaments.crosstable.draft import Row, Scoring

BODY = CROSSTABLE.partition("\n")[2]


def test_a_row_with_its_sources():
    draft = sound(CROSSTABLE)
    sources = {"source": "C2", "cell_sources": ("F2", "G2", "H2")}
    assert draft.rows[0] == Row(1, "孟岚", "00045", "广东", 1, ("4r1", "2r=", "3b1"), **sources)
    assert (draft.rounds, draft.scoring) == (3, Scoring.ONE)


@pytest.mark.parametrize(
    "header",
    [
        "序号,编号,姓　名,单位,名次,第一轮,第二轮,第三轮",
        "籤號,棋手編號,棋手*,代表隊,名次,第1輪,第2輪,第3輪",
        "#,Player ID,PLAYER,Club (optional),Place,Round 1,Rd 2,3rd round",
        "No,ID,Name,Unit,Rank,1,2,3",
        "序号,ID,姓名,单位,名次,轮次,,\n,,,,,一,二,三",
        "Player,,,,,Results,,\nNo,ID,Name,Unit,Rank,R1,R2,R3",
    ],
)
def test_other_headers(header):
    assert [(r.no, r.id, r.name, r.unit, r.rank, r.cells) for r in sound(f"{header}\n{BODY}").rows] == [
        (r.no, r.id, r.name, r.unit, r.rank, r.cells) for r in sound(CROSSTABLE).rows
    ]


def test_cells_in_two_one_zero():
    text = CROSSTABLE.replace("r1", "先2").replace("b1", "后2").replace("=", "1")
    assert cells(text) == cells(CROSSTABLE)
    assert sound(text).scoring is Scoring.TWO


def test_a_slip_does_not_change_the_scoring():
    assert faults(CROSSTABLE.replace("4r1,2r=", "4r2,2r=")) == [("unreadable_result", "F2")]
    assert faults("No,Name,R1\n1,A,2r1\n2,B,1b1") == [("results_disagree", "C2")]


def test_totals_show_the_events_own_points():
    assert sound("No,Name,R1,总分\n1,A,2r1,2\n2,B,1b0,0").scoring is Scoring.TWO


def test_all_faults_of_the_file_come_at_once():
    text = CROSSTABLE.replace("上海,2", "上海,二等").replace("3,00108", "1,00108").replace("岳恩", "")
    assert faults(text) == [("unreadable_value.rank", "E3"), ("nameless_row", "C5"), ("repeated_number", "A4")]


def test_no_player_or_round_is_lost():
    assert tallies(CROSSTABLE + "5,,陆棠\n6\n合计,,,,,2,2,2") == {**TALLIES, "陆棠": (0, 0, 0)}
    assert faults(CROSSTABLE + ",,陆棠,湖北") == [("missing_number", "A6")]
    assert faults(CROSSTABLE.replace("R2", "R4")) == [("missing_round", "G1")]
    assert faults(CROSSTABLE.replace("R3", "Final")) == [("unknown_column", "H2")]


def test_chess_results_calls_players_by_their_place():
    text = "Rk.,SNo,Name,FED,1.Rd,2.Rd,Pts.\n1,3,A,LBN,2w½,-1,1½\n,1,B,LBN,1b½,3w+,1½\n3,2,C,USA,0,2b-,0"
    assert cells(text) == {"A": ("2r=", "bye"), "B": ("1b=", "3r+"), "C": ("", "2b-")}
    assert [(row.no, row.rank) for row in sound(text).rows] == [(1, 1), (2, 1), (3, 3)]
    assert read(text).layout == "chess-results"


def test_a_unit_merged_over_its_players():
    def fill(_, sheet):
        sheet.merge_range("D2:D3", "")
        for index, row in enumerate(rows_of(CROSSTABLE.replace("上海", ""))):
            sheet.write_row(index, 0, row)

    assert [row.unit for row in sound(xlsx_with(fill)).rows] == ["广东", "广东", "北京", "河北"]
