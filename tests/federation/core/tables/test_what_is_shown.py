"""A file is read as its user sees it."""

import io
from datetime import date

import pytest
import xlwt

from federation.core.findings import UnreadableError
from federation.core.names import read_name, tidy
from federation.core.tables.dates import read_date
from federation.core.tables.reader import read_sheets
from tests.federation.core.tables.files import ods_cell, ods_with, xlsx_with

REGISTER = "編號,姓名,單位,備註\n1,許銀川,廣東,{}\n2,趙國榮,黑龍江,\n3,陳麗淳,臺北,\n"


@pytest.mark.parametrize(("text", "encoding"), [("€20", "cp950"), ("邨", "big5hkscs"), ("€20", "gb18030")])
def test_one_rare_character_leaves_the_encoding_alone(text, encoding):
    (sheet,) = read_sheets(REGISTER.format(text).encode(encoding))
    assert (sheet.rows[1], sheet.encoding) == (["1", "許銀川", "廣東", text], encoding)


def xlsx():
    def fill(book, sheet):
        sheet.merge_range("A1:A3", "广东")
        sheet.write_column("B1", ["孟岚", "祝帆", "施柏"])
        sheet.set_row(0, options={"hidden": True})
        sheet.set_row(7, options={"hidden": True})

    return xlsx_with(fill)


def xls():
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet1")
    sheet.write_merge(0, 2, 0, 0, "广东")
    for line, name in enumerate(["孟岚", "祝帆", "施柏"]):
        sheet.write(line, 1, name)
    sheet.row(0).hidden = True
    book.save(out)
    return out.getvalue()


def ods():
    unit = ods_cell("广东").replace("office:", 'table:number-rows-spanned="3" office:')
    first = f'<table:table-row table:visibility="collapse">{unit}{ods_cell("孟岚")}</table:table-row>'
    row = "<table:table-row><table:covered-table-cell/>{}</table:table-row>"
    return ods_with(first + row.format(ods_cell("祝帆")) + row.format(ods_cell("施柏")))


def page(hiding="style='DISPLAY: none'"):
    style = "<style>p, tr.gone {display:none} @media print {.wide {display:none}}</style>"
    return f"{style}<table><tr {hiding}><td rowspan=3>广东<td>孟岚<tr class=wide><td>祝帆<tr><td>施柏</table>".encode()


@pytest.mark.parametrize("save", [xlsx, xls, ods, page, lambda: page("hidden"), lambda: page("class=gone")])
def test_hidden_rows_are_left_out_and_merged_cells_kept(save):
    (sheet,) = read_sheets(save())
    assert (sheet.rows, sheet.hidden_rows) == ([["", ""], ["广东", "祝帆"], ["", "施柏"]], (0,))
    assert sheet.spread_text(2, 0) == "广东"


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("<span style='display:none'>0<b class=sortkey>2</b></span>2400", "2400"),
        ("<span class=sortkey>Meng</span>孟岚<sup><a>[1]</a></sup>", "孟岚"),
        ("2400<sup>1</sup>", "2400"),
        ("孟岚<sup>*</sup><td hidden>7", "孟岚"),
        ("<sup>1</sup>/<sub>2</sub>", "1/2"),
        ("2先胜<sup>弃</sup>", "2先胜弃"),
    ],
)
def test_sort_keys_and_footnote_marks(cell, shown):
    tab = f"<div style='display:none'><table><tr><td>a<td>{cell}<td>c</table></div>"
    assert read_sheets(tab.encode())[0].rows == [["a", shown, "c"]]


def test_a_rowspan_ends_with_its_row_group():
    table = """<table><thead><tr><th rowspan=2>单位<th>姓名<tbody><tr><td rowspan=0>广东<td>孟岚<tr><td>祝帆
        <tbody><tr><td>上海<td>施柏</table>"""
    (sheet,) = read_sheets(table.encode())
    assert sheet.rows == [["单位", "姓名"], ["广东", "孟岚"], ["", "祝帆"], ["上海", "施柏"]]
    assert sheet.spread_text(2, 0) == "广东"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("二〇一二年十月一日", date(2012, 10, 1)),
        ("二零零八年十二月三十一号", date(2008, 12, 31)),
        ("二○一○年 二月 二十日", date(2010, 2, 20)),
        ("2012年十一月15日", date(2012, 11, 15)),
    ],
)
def test_dates_in_chinese_numerals(text, day):
    assert read_date(text) == day


@pytest.mark.parametrize("text", ["二〇一二年十月", "一二年十月一日", "二〇一二年二月三十日", "二〇一二年十月初一"])
def test_doubtful_dates_in_chinese_numerals(text):
    with pytest.raises(UnreadableError):
        read_date(text)


def test_only_chinese_names_lose_their_spaces():
    assert list(map(tidy, ["김  민준", "山田 さくら", "孟　岚", "王 𠮷"])) == ["김 민준", "山田 さくら", "孟岚", "王𠮷"]


def test_markup_is_no_part_of_a_name():
    for text in ("**孟岚**", "__孟 岚__", "*孟岚*", "`孟岚`", "**[孟岚](/players/1)**", "[[孟岚]]", "'''孟岚'''"):
        assert read_name(text) == "孟岚"
    assert [read_name(text) for text in ("孟**", "O'Neil", "孟岚(小)")] == ["孟**", "O'Neil", "孟岚(小)"]
    for text in ("~~孟岚~~", "<b>孟岚</b>", "**孟**岚", "孟&nbsp;岚"):
        with pytest.raises(UnreadableError) as raised:
            read_name(text)
        assert raised.value.finding.key == "markup_in_name"
