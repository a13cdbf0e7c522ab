from datetime import date

import pytest

from federation.core.findings import UnreadableError
from federation.core.tables.kinds import OLE
from federation.core.tables.reader import read_sheets
from federation.core.tables.sheet import cell_name
from federation.core.tables.wording import WORDINGS
from tests.federation.core.tables.files import as_ods, as_text, as_xls, as_xlsx, ods_cell, ods_with, xlsx_with, zipped

ROWS = [["編號", "姓名", "單位"], ["1", "許銀川", "廣東"], ["2", "Ivy, Eli", "中國香港"], ["3", "趙國榮", "黑龍江"]]


def rows_of(data, **options):
    (sheet,) = read_sheets(data, **options)
    return sheet.rows


def refusal(data, **options):
    with pytest.raises(UnreadableError) as raised:
        read_sheets(data, **options)
    assert raised.value.finding.key in WORDINGS
    return raised.value.finding


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
def test_text_under_a_title(separator, encoding):
    assert rows_of(as_text([["成績表, 男子組"], [], *ROWS], separator, encoding))[2:] == ROWS


def test_a_declared_separator_wins_and_is_no_row():
    assert rows_of(b"sep=;\r\na,b,c;d\r\n1,2,3;4") == [["a,b,c", "d"], ["1,2,3", "4"]]


def test_ragged_tabs_beat_commas_in_names():
    rows = [["Ivy, Eli", *["x"] * length] for length in range(1, 9)]
    assert rows_of(as_text(rows, "\t"))[0][:2] == ["Ivy, Eli", "x"]


def test_quotes_that_begin_after_the_sample():
    assert rows_of(b"a,b\r" * 20_000 + b' c , "d,e"')[-1] == ["c", "d,e"]


def test_a_chosen_encoding_overrides():
    (sheet,) = read_sheets("é,\0b".encode(), encoding="cp1252")
    assert (sheet.rows, sheet.encoding) == ([["Ã©", "b"]], "cp1252")
    assert refusal(b"a\n\xff\n", encoding="utf-8").place.cell == "2"
    assert refusal(b"a", encoding="runes").key == "wrong_encoding.unknown"


@pytest.mark.parametrize("save", [as_xlsx, as_xls, as_ods])
def test_workbooks_keep_each_cell_in_its_place(save):
    assert rows_of(save([[], ["", " 许银川 ", 12, 0.1 + 0.2]])) == [["", "", "", ""], ["", "许银川", "12", "0.3"]]


def test_dates_and_padded_numbers_read_as_shown():
    def fill(book, sheet):
        sheet.write(1, 1, 45, book.add_format({"num_format": "00000"}))
        sheet.write(1, 2, 45)
        sheet.write(1, 3, date(2024, 5, 2), book.add_format({"num_format": 'yyyy"年"m"月"d"日"'}))

    assert rows_of(xlsx_with(fill))[1] == ["", "00045", "45", "2024-05-02"]


@pytest.mark.slow
def test_a_far_cell_is_refused_before_it_costs_memory():
    row = f"<table:table-row>{ods_cell('a') * 90}</table:table-row>"
    gap = '<table:table-row table:number-rows-repeated="999998"><table:table-cell/></table:table-row>'
    xlsx = xlsx_with(lambda _, sheet: (sheet.write("A1", "a"), sheet.write("CL1000000", "b")))
    assert refusal(xlsx).args == refusal(ods_with(row + gap + row)).args == {"corner": "CL1000000"}
    assert refusal(as_xls([["a"], *[[]] * 65_000, [""] * 255 + ["b"]])).args == {"corner": "IV65002"}
    assert len(rows_of(ods_with(row + gap))) == 1


@pytest.mark.slow
def test_far_formatting_is_harmless():
    def fill(book, sheet):
        sheet.write("A1", "a")
        sheet.write_blank("XFD1000000", None, book.add_format({"num_format": "000"}))

    assert rows_of(xlsx_with(fill)) == [["a"]]


REFUSALS = {
    "nothing": (b"", "empty_file"),
    "separators": (b",,\n,,\n", "empty_file"),
    "blank workbook": (as_xlsx([]), "empty_file"),
    "cut xlsx": (as_xlsx(ROWS)[:-200], "damaged_file"),
    "cut xls": (as_xls(ROWS)[:900], "damaged_file"),
    "open quote": (b'a,b\n"c,d\ne,f\n', "damaged_file.quote"),
    "locked xlsx": (OLE + "EncryptedPackage\0".encode("utf-16-le"), "encrypted_file"),
    "locked ods": (ods_with("", "<manifest:encryption-data/>"), "encrypted_file"),
    "binary": (bytes(range(256)), "wrong_kind_of_file.unknown"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusals_name_their_cause(case):
    data, key = REFUSALS[case]
    assert refusal(data).key == key


def test_other_kinds_are_named():
    files = [b"%PDF-1.7", b"\x89PNG\r\n", zipped({"word/document.xml": ""}), b"\n<HTML><table>", zipped({"a.csv": ""})]
    assert [refusal(data).args["kind"] for data in files] == ["PDF", "PNG", "Word", "HTML", "ZIP"]


@pytest.mark.parametrize(
    "text",
    [
        "台次 红方 结果 黑方\n1 孟岚 2:0 祝帆\n2 施柏 1:1 岳恩",
        "台次 红方 结果 黑方\n1 孟　岚 2 : 0 祝 帆\n2 施柏 1 : 1 岳恩",
        "台次　红方　结果　黑方\n1　孟岚　2:0　祝帆\n2　施柏　1:1　岳恩",
        "台次，红方，结果，黑方\n1,孟岚，2:0，祝帆\n2，施柏,1:1，岳恩",
        "台次；红方；结果；黑方\n1；孟岚；2:0；祝帆\n2；施柏；1:1；岳恩",
        "<table><tr><th>台次<th>红方<th>结果<th>黑方<tr><td>1<td><a>孟</a>岚<td>2:0<td>祝帆&nbsp;"
        "<tr><td>2<td><table><tr><td><td>施柏</table><td>1:1<td><p>岳恩</table>",
    ],
)
def test_spaces_full_width_signs_and_pages(text):
    rows = [["".join(cell.split()) for cell in row] for row in read_sheets(text.encode())[0].rows]
    assert rows == [["台次", "红方", "结果", "黑方"], ["1", "孟岚", "2:0", "祝帆"], ["2", "施柏", "1:1", "岳恩"]]


def test_aligned_columns_keep_their_empty_cells():
    text = "No  Name       Unit  R1\n1   Meng Lan         2r1\n2   祝帆       上海  1b0"
    assert read_sheets(text.encode())[0].rows[1:] == [["1", "Meng Lan", "", "2r1"], ["2", "祝帆", "上海", "1b0"]]


def test_a_pages_titles_and_merged_cells():
    page = """<html><script>x</script><table><tr><td>菜单<tr><td><h2>甲组</h2><table><caption>第1轮</caption>
        <tr><td colspan=2>棋手<tr><td rowspan=2>广东<td>孟岚<tr><td>祝帆</table><td>广告</table>"""
    (sheet,) = read_sheets(page.encode())
    assert ["|".join(row) for row in sheet.rows[:6]] == ["菜单|", "甲组|", "第1轮|", "棋手|", "广东|孟岚", "|祝帆"]
    assert sheet.spread_text(5, 0) == "广东"
    assert refusal(b"<div>" * 100_000).key == "damaged_file"


def test_size_limits():
    assert refusal(b"a" * (10 * 2**20 + 1)).args == {"limit": "10"}
    assert refusal(as_xlsx(ROWS), max_unpacked=1000).key == "file_too_large.unpacked"


def test_cell_names():
    assert [cell_name(0, 0), cell_name(6, 27)] == ["A1", "AB7"]
