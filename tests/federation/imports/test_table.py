"""The table of a register file."""

import pytest

from federation.core.tables import writer
from federation.core.tables.chinese import LANGUAGES, in_chinese
from federation.core.tables.reader import read_sheets
from federation.imports import reading
from federation.imports.arbiters import ArbiterImporter
from federation.imports.players import PlayerImporter
from tests.federation.core.tables.files import xlsx_with


def rows_of(content, importer=PlayerImporter):
    return list(reading.read(importer(None), content.encode() if isinstance(content, str) else content).rows)


def units(content):
    return [row.cells["unit"] for row in rows_of(content) if row.is_usable]


def test_the_headings_of_reports():
    assert units("运动员,性别,参赛单位\n孟岚,男,广东") == units("姓名,性别,代表队\n孟岚,男,广东") == ["广东"]
    assert units("姓名,性别,代表队,学校,单位\n孟岚,男,一队,东湖小学,广东") == ["广东"]


def test_merged_units_and_hidden_sheets():
    def fill(book, sheet):
        sheet.merge_range("C2:C3", "")
        old = book.add_worksheet("去年")
        old.hide()
        for index, row in enumerate([["姓名", "性别", "单位"], ["孟岚", "男", "广东"], ["祝帆", "男"]]):
            sheet.write_row(index, 0, row)
            old.write_row(index, 0, row)

    assert units(xlsx_with(fill)) == ["广东", "广东"]
    assert [row.place for row in rows_of(xlsx_with(fill)) if row.reasons] == ["去年 1", "去年 2", "去年 3"]


def test_a_hidden_sheet_that_is_read_is_named():
    def fill(book, sheet):
        sheet.write_row(0, 0, ["说明"])
        old = book.add_worksheet("去年")
        old.hide()
        for index, row in enumerate([["姓名", "性别", "单位"], ["孟岚", "男", "广东"]]):
            old.write_row(index, 0, row)

    table = reading.read(PlayerImporter(None), xlsx_with(fill))
    assert list(table.unread()) == ["The sheet “去年” is hidden, and was read."]


def test_spaces_cannot_hide_an_empty_cell():
    assert units("姓名 性别 单位\n孟岚 男 广东") == ["广东"]
    rows = rows_of("姓名 性别 单位 等级分 最高分\n孟岚 男 广东 2400 2500\n祝帆 男 上海 2500")
    assert [row.place for row in rows if row.status == "refused"] == ["3"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_chinese_export_reads_back(db, language):
    players = [["id", "name", "sex", "unit", "birth_date", "title"], ["007", "F", "F", "广东", "2000-01-02", ""]]
    (line,) = rows_of(writer.write_xlsx({"a": in_chinese(players, language)}))
    assert line.cells == dict(zip(players[0], ["007", "F", "女", "广东", "2000-01-02", ""], strict=True))
    arbiters = [["id", "name", "grade", "valid_until"], ["A1", "陆棠", "national", "2030-01-01"]]
    (line,) = rows_of(writer.write_xlsx({"a": in_chinese(arbiters, language)}), ArbiterImporter)
    assert list(line.cells) == arbiters[0]
    assert ArbiterImporter(None).fields["grade"].clean(line.cells) == "national"


@pytest.mark.parametrize(("count", "lengths"), [(0, [1]), (3, [4]), (4, [4, 2]), (7, [4, 4, 2])])
def test_a_table_longer_than_a_sheet_goes_on(monkeypatch, count, lengths):
    monkeypatch.setattr(writer, "SHEET_ROWS", 4)
    sheets = read_sheets(writer.write_xlsx({"a": [["n"], *([n] for n in range(count))]}))
    assert [len(sheet.rows) for sheet in sheets] == lengths
    assert [row for sheet in sheets for row in sheet.rows[1:]] == [[str(n)] for n in range(count)]
