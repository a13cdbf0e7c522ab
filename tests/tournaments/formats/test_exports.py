"""Workbooks and TRF, out and back in."""

import io
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from federation.core.findings import UnreadableError
from federation.core.names import tidy
from ratings.national.engine.records import System
from tests.tournaments.formats.samples import CROSSTABLE, TALLIES, cells, faults, read, rows_of, sound, tallies
from tournaments.crosstable.cells import Result, Side, write_cell
from tournaments.crosstable.draft import Draft, Identity, Row, Scoring, Stage, Team
from tournaments.formats.trf_writer import TrfHeader, write_trf
from tournaments.formats.workbook import write_chinese_workbook, write_template, write_workbook

HEADER = TrfHeader("示例杯", "苏州", date(2024, 5, 2), date(2024, 5, 5), "陆棠", ("范舟",), "60+30")
EVENT = sound(CROSSTABLE)
TEXTS = st.text("孟岚裁判轮空 Ab=+-'\",:\n\r10é𠮷", max_size=12).map(str.strip)
NAMES = TEXTS.map(tidy)
POINTS = st.integers(-20, 200).map(lambda halves: Decimal(halves) / 2)
ORDINALS = st.none() | st.integers(1, 5000)


@st.composite
def events(draw, swiss=False):
    numbers = draw(st.lists(st.integers(1, 9999 if swiss else 99_999), unique=True, min_size=swiss, max_size=6))
    rounds = draw(st.integers(0, 4))
    alone = st.builds(Side, st.none(), st.sampled_from([result for result in Result if result]))
    opponents, playoffs = st.sampled_from([*numbers, 7]), st.just(False) if swiss else st.booleans()
    game = st.builds(Side, opponents, st.sampled_from(Result), st.sampled_from(["r", "b", ""]), playoffs)
    cell = st.lists(game | alone, max_size=1 if swiss else 3).map(write_cell)
    fields = {
        "name": NAMES.filter(bool),
        "id": st.sampled_from(["", "00045", "12", "CX-7"]),
        "unit": NAMES,
        "rank": ORDINALS,
        "team": NAMES,
        "sex": st.sampled_from(["M", "F", ""]),
    }
    if not swiss:
        cell |= st.sampled_from(["3r2", "0", "-1", "2r?1-1", "=1+1"])
        fields |= {"name": NAMES, "total": st.none() | POINTS, "adjustment": POINTS, "note": TEXTS, "board": ORDINALS}
        fields |= {"reserve": st.booleans(), "identity": st.sampled_from(Identity)}
    rows = tuple(draw(st.builds(Row, st.just(no), cells=st.tuples(*[cell] * rounds), **fields)) for no in numbers)
    draft = Draft(rows, rounds, draw(st.sampled_from(Scoring)))
    if swiss:
        return draft
    stages = st.lists(st.builds(Stage, TEXTS, st.sampled_from(System), st.integers(1, 60), st.booleans()), max_size=2)
    teams = st.lists(st.builds(Team, NAMES.filter(bool), ORDINALS), max_size=2)
    return replace(draft, stages=tuple(draw(stages)), teams=tuple(draw(teams)), remarks=draw(TEXTS))


def without_sources(draft, **also):
    return replace(draft, rows=tuple(replace(row, source="", cell_sources=(), **also) for row in draft.rows))


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 2 // 5, deadline=None)
@given(events())
def test_any_event_survives_the_workbook(draft):
    reading = read(write_workbook(draft))
    assert reading.findings == ()
    assert without_sources(reading.draft) == draft


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 2 // 5, deadline=None)
@given(events(swiss=True))
def test_a_swiss_survives_trf(draft):
    assert without_sources(read(write_trf(draft, HEADER)).draft, total=None) == draft


def test_remarks_longer_than_a_cell():
    draft = replace(EVENT, remarks="字" + " \n" * 35_000 + "字")
    assert read(write_workbook(draft)).draft.remarks == draft.remarks


def test_a_plain_event_has_only_the_plain_columns():
    sheet = load_workbook(io.BytesIO(write_workbook(EVENT))).active
    assert [cell.value for cell in sheet[1]] == rows_of(CROSSTABLE)[0]


def test_the_template_reads_once_filled():
    book, out = load_workbook(io.BytesIO(write_template(["填写说明", "12r1：对手 12 号，先手胜"]))), io.BytesIO()
    assert book.active.column_dimensions["A"].number_format == "@"
    for row in rows_of(CROSSTABLE)[1:]:
        book.active.append(list(map(str, row)))
    book.save(out)
    assert sound(out.getvalue()) == EVENT


def test_trf_columns():
    line = next(line for line in write_trf(EVENT, HEADER).decode().splitlines() if line.startswith("001"))
    fields = line[4:8], line[14:16], line[57:68], line[80:84], line[85:89], line[91:99], line[101:109]
    assert fields == ("   1", "孟岚", "      00045", " 2.5", "   1", "   4 w 1", "   2 w =")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"cells": ("2r1; 2b0",)}, "games"),
        ({"cells": ("2r1p",)}, "playoff"),
        ({"cells": ("2r?",)}, "unreadable"),
        ({"adjustment": Decimal(-1)}, "adjustment"),
        ({"name": "n" * 34}, "long"),
        ({"id": "1" * 12}, "long"),
        ({"no": 10_000}, "number"),
    ],
)
def test_what_trf_cannot_hold(change, why):
    with pytest.raises(UnreadableError) as raised:
        write_trf(Draft((replace(EVENT.rows[0], **change),), 3), HEADER)
    assert raised.value.finding.key == f"not_in_trf.{why}"


@pytest.mark.parametrize("extra_bytes", [2, 4])
def test_trf_with_names_padded_by_bytes(extra_bytes):
    text = write_trf(EVENT, HEADER).decode()
    for name in TALLIES:
        text = text.replace(name + " " * extra_bytes, name)
    assert tallies(text) == TALLIES
    assert sound(text).rows[0].id == "00045"


def test_faults_in_trf():
    text = write_trf(EVENT, HEADER).decode()
    assert faults(text.replace("2024/05/02", "02/05/2024")) == [("header_date", "3")]
    assert faults(text.replace("062 4", "062 5")) == [("player_count_differs", "5")]
    assert faults(text.replace("001    2", "001    1")) == [("repeated_number", "11")]
    assert faults(text.replace("孟岚" + " " * 8, "孟岚")) == [("misaligned_line", "10")]
    assert cells(text.replace("4 w 1", "4 w x", 1))["孟岚"][0] == "4r?X"


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 2 // 5, deadline=None)
@given(events(), st.sampled_from(["zh-hans", "zh-hant"]))
def test_any_event_survives_the_chinese_workbook(draft, language):
    def marked(cell):
        return "?3r2" if cell == "3r2" and draft.scoring is Scoring.TWO else cell

    reading = read(write_chinese_workbook(draft, language))
    assert reading.findings == ()
    rows = tuple(replace(row, cells=tuple(map(marked, row.cells))) for row in draft.rows)
    assert without_sources(reading.draft) == replace(draft, rows=rows)


def test_the_chinese_workbook_is_in_the_events_own_points():
    draft = Draft((Row(1, "孟岚", cells=("10:=", "10r1", "bye"), sex="F"),), 3, Scoring.TWO)
    book = load_workbook(io.BytesIO(write_chinese_workbook(draft, "zh-hans")))
    assert book.sheetnames == ["成绩表", "赛事"]
    header, row = book["成绩表"].values
    assert (header[5:], row[5:]) == (("第1轮", "第2轮", "第3轮", "性别"), ("10:1", "10先2", "轮空", "女"))
