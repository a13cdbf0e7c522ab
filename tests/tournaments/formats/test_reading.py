"""What holds for every layout."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.core.findings import errors_in
from federation.core.tables.writer import write_xlsx
from tests.federation.core.tables.files import as_ods, as_text, as_xls, as_xlsx
from tests.tournaments.formats.samples import CROSSTABLE, GAMES, LAYOUTS, TALLIES, faults, read, rows_of, tallies
from tournaments.formats.log import Choice
from tournaments.formats.reading import Options, read_report

SAVERS = {
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
    "gbk": lambda rows: as_text(rows, ";", "gbk"),
    "utf-16": lambda rows: as_text(rows, "\t", "utf-16"),
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_titles_gaps_repeated_headers_and_signatures(layout, saver):
    rows = rows_of(LAYOUTS[layout])
    header = rows[: 1 + (rows[1][0] == "")]
    dressed = [["示例杯成绩表"], [], *rows[:-2], [], *header, *rows[-2:], ["裁判长：陆棠", "", "", "编排：范舟"]]
    data = SAVERS[saver]([["", *row] for row in dressed])
    assert tallies(data) == TALLIES
    assert read(data).layout == layout
    assert read(data).findings[0].args["rows"] == f"1, {len(dressed)}"


@pytest.mark.parametrize("layout", ["crosstable", "game-list", "round-robin-grid"])
def test_columns_in_another_order(layout):
    assert tallies(as_text([row[::-1] for row in rows_of(LAYOUTS[layout])])) == TALLIES


def test_two_reports_in_a_workbook_are_asked_about():
    data = write_xlsx({"封面": [["示例杯"]], "男子": rows_of(GAMES), "女子": rows_of(GAMES.replace("孟岚", "孟茗"))})
    reading = read(data)
    (question,) = reading.questions
    assert (reading.draft, reading.findings) == (None, (question.finding,))
    assert (question.key, question.choices) == ("sheet", (Choice("2", "男子"), Choice("3", "女子")))
    assert read(data, sheet="9").questions == (question,)
    assert "孟茗" in tallies(data, sheet="3")
    assert read(data, sheet="3").findings[0].args == {"sheets": "封面, 男子"}


def test_rival_columns_are_asked_about():
    text = "No,Name,棋手,R1\n1,Meng,孟岚,2r1\n2,Zhu,祝帆,1b0"
    (question,) = read(text).questions
    assert (question.key, question.choices[1]) == ("name-column", Choice("C", "C: 棋手"))
    assert list(tallies(text, **{"name-column": "C"})) == ["孟岚", "祝帆"]


def test_the_encoding_is_given_and_can_be_chosen():
    assert read(CROSSTABLE.encode("gbk")).encoding == "gb18030"
    assert read_report(CROSSTABLE.encode("gbk"), Options("utf-8")).findings[0].key == "wrong_encoding"


def test_files_without_a_report():
    assert faults("id,name,unit\n1,孟岚,广东") == [("unknown_layout.header", "")]
    assert faults("No,Name,R1\n") == [("no_players", "B1")]
    assert read_report(b"%PDF-1.7").findings[0].key == "wrong_kind_of_file"


@pytest.mark.slow
def test_limits():
    players = "No,Name,R1\n" + "".join(f"{no},P{no},bye\n" for no in range(1, 5002))
    assert faults(players) == [("too_many_players", "")]
    assert faults(players + "".join(f"{no},Q{no},bye\n" for no in range(9000))) == [("too_many_players", "")]
    assert faults(GAMES + "1\n" * 200_000) == [("too_many_players.rows", "")]
    assert len(read(players.removesuffix("5001,P5001,bye\n")).draft.rows) == 5000
    assert faults(GAMES + "".join(f"4,A{i},,B{i},,1-0\n" for i in range(2500))) == [("too_many_players", "")]
    assert faults(GAMES.replace("3,施柏", "61,施柏")) == [("too_many_rounds", "A7")]
    assert read(GAMES.replace("3,施柏", "60,施柏")).draft.rounds == 60
    assert faults(f"No,Name,{','.join(f'R{r}' for r in range(1, 62))}\n1,A{',bye' * 61}") == [
        ("too_many_rounds", "BK1")
    ]


@pytest.mark.slow
@settings(max_examples=50, deadline=None)
@given(st.sampled_from(list(LAYOUTS.values())), st.data())
def test_damaged_tables_give_a_draft_or_an_error(text, data):
    rows = rows_of(text)
    words = sorted({str(cell) for sample in LAYOUTS.values() for row in rows_of(sample) for cell in row})
    for _ in range(data.draw(st.integers(1, 8))):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(
            st.sampled_from([*words, "轮空", "²"]) | st.text(max_size=3)
        )
    reading = read_report(as_text(rows))
    assert (reading.draft is None) == bool(errors_in(reading.findings))
