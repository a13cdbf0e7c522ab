import io
from decimal import Decimal

from openpyxl import load_workbook

from federation.core.tables.reader import read_sheets
from federation.core.tables.writer import write_csv, write_xlsx

ROW = ["==1+1", "-", "'@x", "00045", -3, Decimal("-0.50"), None, "许银川"]


def test_csv_guards_text_and_the_reader_undoes_it():
    out = io.StringIO()
    write_csv([ROW], out)
    assert out.getvalue() == "'==1+1,'-,''@x,00045,-3,-0.50,,许银川\r\n"
    (sheet,) = read_sheets(out.getvalue().encode())
    assert sheet.rows == [["==1+1", "-", "'@x", "00045", "-3", "-0.50", "", "许银川"]]


def test_xlsx_keeps_text_and_numbers_apart():
    sheet = load_workbook(io.BytesIO(write_xlsx({"2024/07": iter([["head"], ROW])})))["2024 07"]
    assert [cell.value for cell in sheet[2]] == ROW
    assert sheet["A2"].data_type == "s"
    assert (sheet["A1"].font.bold, sheet["A2"].font.bold, sheet.freeze_panes) == (True, False, "A2")
