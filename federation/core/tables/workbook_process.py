"""This module runs calamine, as a process of its own: when that library runs out of memory, it aborts whatever it
runs in.

It reads the workbook from standard input, and writes its sheets to standard output. It imports none of Dengji, so that
it starts quickly.
"""

import io
import sys
from datetime import timedelta
from decimal import Decimal

from msgspec import msgpack
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

DAMAGED, ENCRYPTED, TOO_LARGE = 3, 4, 5  # exit codes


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


def _hidden_in_xls(data: bytes) -> dict[str, list[int]]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, ignore_workbook_corruption=True, logfile=sys.stderr
    )
    return {sheet.name: [line for line, row in sheet.rowinfo_map.items() if row.hidden] for sheet in book.sheets()}


def _sheets(data: bytes) -> list[tuple[object, ...]]:
    sheets: list[tuple[object, ...]] = []
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        hidden_rows = {} if data.startswith(b"PK") else _hidden_in_xls(data)
        for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
            cells = book.get_sheet_by_name(about.name)
            rows = [list(map(_shown, row)) for row in cells.to_python(skip_empty_area=False)]
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(
                (_shown(about.name), rows, is_hidden, cells.merged_cell_ranges or (), hidden_rows.get(about.name, ()))
            )
    return sheets


def main(most_text: int, most_memory: int) -> int:
    if sys.platform == "linux":
        import resource

        allowed = resource.getrlimit(resource.RLIMIT_AS)[0]
        limit = most_memory if allowed == resource.RLIM_INFINITY else min(allowed, most_memory)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        packed = msgpack.encode(_sheets(sys.stdin.buffer.read()))
    except PasswordError:
        return ENCRYPTED
    except MemoryError:
        return TOO_LARGE
    except BaseException:  # damage surfaces as almost anything, and a panic in calamine is no Exception
        return DAMAGED
    if len(packed) > most_text:
        return TOO_LARGE
    sys.stdout.buffer.write(packed)
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
