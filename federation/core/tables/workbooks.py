"""XLSX, XLS and ODS are read as the text that their cells show."""

import io
import re
import subprocess
import sys
import threading
import warnings
import zipfile
from dataclasses import replace

from msgspec import msgpack

from federation.core.findings import UnreadableError, error
from federation.core.tables import workbook_process
from federation.core.tables.controls import without_controls
from federation.core.tables.extents import expanded_size, extents
from federation.core.tables.kinds import MAX_UNPACKED_BYTES, Kind, too_large_unpacked
from federation.core.tables.row_layout import RowLayout, row_layouts
from federation.core.tables.sheet import FREE_CELLS, Position, Sheet, rectangular, refuse_sparse, without_rows

MEMORY_PER_UNPACKED_BYTE = 14
LONGEST_READ_SECONDS = 300
READERS = threading.BoundedSemaphore(2)  # so that many uploads at once don't add their memory up
PackedSheets = list[tuple[str, list[list[str]], bool, tuple[tuple[Position, Position], ...], list[int]]]

PADDED_FORMAT = re.compile(r"(0{2,})(?:_.)?(?:;.*)?")
PADDED_STYLE = re.compile(rb'formatCode="0{2,}[_;"]')


def read_workbook(data: bytes, kind: Kind, max_unpacked: int = MAX_UNPACKED_BYTES) -> list[Sheet]:
    try:
        _refuse_sparse_sheets(data, kind)
        if expanded_size(data, kind) > max_unpacked:
            raise too_large_unpacked(max_unpacked)
        sheets = _read_apart(data, max_unpacked)
        if kind is Kind.XLSX and _has_padded_format(data):
            _restore_zeros(data, sheets)
        layouts = row_layouts(data, kind)
    except UnreadableError:
        raise
    except Exception as cause:  # damage surfaces as almost anything
        raise UnreadableError(error("damaged_file")) from cause
    return [_laid_out(sheet, layouts.get(sheet.name, RowLayout())) for sheet in sheets]


def _laid_out(sheet: Sheet, layout: RowLayout) -> Sheet:
    hidden = (line for run in layout.hidden for line in range(run.start, min(run.stop, len(sheet.rows))))
    return without_rows(replace(sheet, merged=sheet.merged or tuple(layout.merged)), hidden)


def _read_apart(data: bytes, max_unpacked: int) -> list[Sheet]:
    memory = MEMORY_PER_UNPACKED_BYTE * max(max_unpacked, MAX_UNPACKED_BYTES)
    # Without -P, this folder's `numbers` would stand in for Python's own.
    command = [sys.executable, "-P", workbook_process.__file__, str(max_unpacked), str(memory)]
    with READERS:
        done = subprocess.run(command, input=data, capture_output=True, timeout=LONGEST_READ_SECONDS, check=False)
    if done.returncode == workbook_process.ENCRYPTED:
        raise UnreadableError(error("encrypted_file"))
    if done.returncode == workbook_process.TOO_LARGE or b"memory allocation" in done.stderr:
        raise too_large_unpacked(max_unpacked)
    done.check_returncode()
    sheets = []
    for name, rows, hidden, merged, hidden_rows in msgpack.decode(done.stdout, type=PackedSheets):
        for row in rows:
            if not "".join(row).isprintable():
                row[:] = [without_controls(cell).strip() for cell in row]
        sheets.append(without_rows(Sheet(name, rectangular(rows), hidden=hidden, merged=merged), hidden_rows))
    return sheets


def _refuse_sparse_sheets(data: bytes, kind: Kind) -> None:
    measured = list(extents(data, kind))
    for height, width, values in measured:
        refuse_sparse(height, width, values)
    if sum(height * width - values for height, width, values in measured) > 10 * FREE_CELLS:
        raise UnreadableError(error("stray_cells.sheets"))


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
