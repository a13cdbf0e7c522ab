"""This module covers a numbered list of players, before any round."""

import re

from federation.core.findings import Place, UnreadableError, error
from federation.core.names import tidy
from federation.core.tables.headers import shared_columns
from federation.core.tables.reader import read_sheets
from federation.core.tables.sheet import Sheet
from tournaments.crosstable.draft import Draft, Row
from tournaments.formats import values
from tournaments.formats.log import check_players
from tournaments.formats.roster import RESULT_LIKE

SHORT_WITH_A_DIGIT = re.compile(r"(?=.*\d).{1,7}")  # as any notation of a game is


def read_start_list(data: bytes, encoding: str = "") -> Draft | None:
    """The result is None for a file that may hold results. Without a column of numbers, the order of the rows
    gives them."""
    sheets = [sheet for sheet in read_sheets(data, encoding=encoding) if sheet.rows]
    if len(sheets) != 1:
        return None
    (sheet,) = sheets
    header = next((line for line, cells in enumerate(sheet.rows) if "name" in shared_columns(cells)), None)
    if header is None or _may_hold_results(sheet, header):
        return None
    columns = {name: indexes[0] for name, indexes in shared_columns(sheet.rows[header]).items()}
    rows: dict[int, Row] = {}
    for line in range(header + 1, len(sheet.rows)):
        cells = {name: sheet.spread_text(line, index) for name, index in columns.items()}
        if not cells["name"]:
            continue
        no = values.number_in(cells["no"]) if "no" in cells else len(rows) + 1
        if not no or no in rows:
            raise UnreadableError(error("start_number", Place(str(line + 1)), text=cells["no"]))
        rows[no] = Row(no, tidy(cells["name"]), cells.get("id", ""), tidy(cells.get("unit", "")))
        check_players(len(rows))
    return Draft(tuple(rows[no] for no in sorted(rows)))


def _may_hold_results(sheet: Sheet, header: int) -> bool:
    columns = shared_columns(sheet.rows[header])
    known = {index for indexes in columns.values() for index in indexes}
    others = (text for row in sheet.rows[header + 1 :] for index, text in enumerate(row) if index not in known)
    return len(columns["name"]) > 1 or any(SHORT_WITH_A_DIGIT.fullmatch(t) or RESULT_LIKE.fullmatch(t) for t in others)
