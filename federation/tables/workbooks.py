"""XLSX, XLS and ODS as the text that their cells show."""

import io
import re
import warnings
import zipfile
from datetime import timedelta
from decimal import Decimal

from python_calamine import CalamineWorkbook, PasswordError, SheetMetadata, SheetTypeEnum, SheetVisibleEnum

from federation.findings import UnreadableError, error
from federation.tables.extents import extents
from federation.tables.kinds import Kind
from federation.tables.sheet import FREE_CELLS, Sheet, rectangular, refuse_sparse

PADDED_FORMAT = re.compile(r"(0{2,})(?:_.)?(?:;.*)?")
PADDED_STYLE = re.compile(rb'formatCode="0{2,}[_;"]')


def read_workbook(data: bytes, kind: Kind) -> list[Sheet]:
    try:
        _refuse_sparse_sheets(data, kind)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = [_sheet(book, about) for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        if kind is Kind.XLSX and _has_padded_format(data):
            _restore_zeros(data, sheets)
    except (UnreadableError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as cause:
        raise UnreadableError(error("encrypted_file")) from cause
    except BaseException as cause:  # damage surfaces as almost anything, and a panic in calamine is no Exception
        raise UnreadableError(error("damaged_file")) from cause
    return sheets


def _refuse_sparse_sheets(data: bytes, kind: Kind) -> None:
    measured = list(extents(data, kind))
    for height, width, values in measured:
        refuse_sparse(height, width, values)
    if sum(height * width - values for height, width, values in measured) > 10 * FREE_CELLS:
        raise UnreadableError(error("stray_cells.sheets"))


def _sheet(book: CalamineWorkbook, about: SheetMetadata) -> Sheet:
    cells = book.get_sheet_by_name(about.name)
    rows = rectangular([list(map(_shown, row)) for row in cells.to_python(skip_empty_area=False)])
    hidden = about.visible != SheetVisibleEnum.Visible
    return Sheet(_shown(about.name), rows, hidden=hidden, merged=tuple(cells.merged_cell_ranges or ()))


def _shown(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\0", "").strip()
    if isinstance(value, float):
        # Spreadsheets show 15 digits, which hides the binary noise in a sum.
        return str(int(value)) if value.is_integer() else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(value).removesuffix(" 00:00:00")


def _has_padded_format(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "xl/styles.xml" in archive.namelist() and bool(PADDED_STYLE.search(archive.read("xl/styles.xml")))


def _restore_zeros(data: bytes, sheets: list[Sheet]) -> None:
    """An ID shown as 00045 is stored as 45, and calamine doesn't give formats."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        formatted = {page.title.strip(): page for page in book.worksheets}
        for sheet in sheets:
            if not sheet.rows:
                continue
            styled_rows = formatted[sheet.name].iter_rows(max_row=len(sheet.rows), max_col=len(sheet.rows[0]))
            for row, styled in zip(sheet.rows, styled_rows, strict=False):
                for column, cell in enumerate(styled):
                    is_number = cell.data_type == "n" and row[column].isdigit()
                    if is_number and (padding := PADDED_FORMAT.fullmatch(cell.number_format or "")):
                        row[column] = row[column].zfill(len(padding[1]))
        book.close()
