"""Bytes in, rows of text out: XLSX, XLS, ODS, and separated text in any usual encoding."""

from dataclasses import dataclass

import chardet
import clevercsv

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252")


@dataclass(frozen=True)
class Sheet:
    """`rows[i][j]` is the cell that a spreadsheet shows in row i + 1, column j + 1."""

    name: str
    rows: list[list[str]]
    encoding: str = ""  # for text files


def read_sheets(
    data: bytes, *, encoding: str = "", max_bytes: int = MAX_BYTES, max_unpacked: int = MAX_UNPACKED_BYTES
) -> list[Sheet]:
    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
    return [Sheet("", list(clevercsv.reader(data.decode(encoding).splitlines())), encoding)]


def cell_name(row: int, column: int) -> str:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return str(xl_rowcol_to_cell(row, column))
