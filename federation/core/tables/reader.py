"""XLSX, XLS, ODS, web pages and separated text all become rows of text."""

import re
from itertools import islice

from federation.core.findings import UnreadableError, error
from federation.core.tables.kinds import MAX_UNPACKED_BYTES, Kind, kind_of
from federation.core.tables.sheet import Sheet
from federation.core.tables.text import decode, split_text
from federation.core.tables.workbooks import read_workbook

MAX_BYTES = 10 * 1024 * 1024
LINES_FOR_A_ROW = 2  # A cell may have several. The caller counts the rows exactly.
FILLED_LINE = re.compile(r'[^\s,;|"][^\r\n]*')


def read_file(
    data: bytes, *, encoding: str = "", max_bytes: int = MAX_BYTES, max_unpacked: int = MAX_UNPACKED_BYTES
) -> list[Sheet] | tuple[str, str]:
    """It returns a workbook's sheets, or a text file's text and encoding, for callers that also take text that is
    no table."""
    if len(data) > max_bytes:
        raise UnreadableError(error("file_too_large", limit=f"{max_bytes / 2**20:g}"))
    kind = kind_of(data, max_unpacked)
    if kind is Kind.TEXT:
        return decode(data, encoding)
    sheets = read_workbook(data, kind, max_unpacked)
    if not any(sheet.rows for sheet in sheets):
        raise UnreadableError(error("empty_file"))
    return sheets


def read_sheets(
    data: bytes,
    *,
    encoding: str = "",
    max_bytes: int = MAX_BYTES,
    max_unpacked: int = MAX_UNPACKED_BYTES,
    max_rows: int | None = None,
) -> list[Sheet]:
    """It returns every sheet, empty ones too. A text file is one sheet without a name."""
    content = read_file(data, encoding=encoding, max_bytes=max_bytes, max_unpacked=max_unpacked)
    if max_rows and _has_over(content, max_rows * LINES_FOR_A_ROW):
        raise UnreadableError(error("too_many_rows", most=max_rows))
    return content if isinstance(content, list) else [split_text(*content)]


def _has_over(content: list[Sheet] | tuple[str, str], lines: int) -> bool:
    """Text is counted before it is split, which for millions of lines would take all the memory."""
    filled = (
        (row for sheet in content for row in sheet.rows if any(row))
        if isinstance(content, list)
        else FILLED_LINE.finditer(content[0])
    )
    return next(islice(filled, lines, None), None) is not None
