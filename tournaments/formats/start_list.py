"""A start list numbers the players before any round."""

import re

from federation.core.findings import Place, UnreadableError, error, note
from federation.core.names import tidy
from federation.core.tables.headers import shared_columns
from federation.core.tables.reader import read_sheets
from federation.core.tables.sheet import Sheet, hidden_rows_warning
from tournaments.crosstable.cells import read_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.formats import values
from tournaments.formats.headings import Field, meaning_of
from tournaments.formats.log import Log, check_players
from tournaments.formats.notation import in_own_order
from tournaments.formats.roster import RESULT_LIKE

SHORT_WITH_A_DIGIT = re.compile(r"(?=.*\d).{1,7}")  # as any notation of a game is
OF_GAMES = re.compile(
    r"[轮輪场場局盘盤]|[对對][手方]|[积積得总總比]分|成[绩績]|[结結]果|game|round|opp|res|score|p(oin)?ts|total", re.I
)


def read_start_list(data: bytes, encoding: str, log: Log) -> Draft | None:
    """The result is None for a file that may hold results. Without a column of numbers, the order of the rows
    gives them."""
    sheets = [sheet for sheet in read_sheets(data, encoding=encoding) if sheet.rows]
    if len(sheets) != 1:
        return None
    (sheet,) = sheets
    header = next((line for line, cells in enumerate(sheet.rows) if "name" in shared_columns(cells)), None)
    if header is None or _may_hold_results(sheet, header):
        return None
    columns = _columns(sheet, header)
    if sheet.hidden_rows:
        log.add(hidden_rows_warning(sheet))
    if unread := [text for index, text in enumerate(sheet.rows[header]) if text and index not in columns.values()]:
        log.assume(note("unused_columns", columns=", ".join(unread[:30])))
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


def _columns(sheet: Sheet, header: int) -> dict[str, int]:
    columns = {name: indexes[0] for name, indexes in shared_columns(sheet.rows[header]).items()}
    for index, heading in enumerate(sheet.rows[header]):
        if meaning_of(heading).field is Field.NO_OR_ID:
            are_numbers = values.are_start_numbers(row[index] for row in sheet.rows[header + 1 :])
            columns.setdefault("no" if are_numbers else "id", index)
    return columns


def _may_hold_results(sheet: Sheet, header: int) -> bool:
    columns = shared_columns(sheet.rows[header])
    known = {index for indexes in columns.values() for index in indexes}
    return len(columns["name"]) > 1 or any(
        _may_be_result(row[index], heading)
        for index, heading in enumerate(sheet.rows[header])
        if index not in known
        for row in sheet.rows[header + 1 :]
        if row[index]
    )


def _may_be_result(text: str, heading: str) -> bool:
    """A bare number, such as an age, counts only where its heading is missing or speaks of games."""
    meaning = meaning_of(heading)
    if not heading or meaning.round or meaning.number or meaning.side or OF_GAMES.search(heading):
        return bool(SHORT_WITH_A_DIGIT.fullmatch(text) or RESULT_LIKE.fullmatch(text))
    if meaning.field in (Field.NO_OR_ID, Field.GROUP) or values.points_in(text) is not None:
        return False
    return bool(RESULT_LIKE.fullmatch(values.plain(text)) or read_cell(in_own_order(text))) and values.is_given(text)
