"""chess-results heads each match's boards with the two teams' names. This gives them a header like any other."""

import re
from dataclasses import replace

from federation.core.tables.sheet import Sheet
from tournaments.formats.headings import NOTHING, Field, meaning_of
from tournaments.formats.values import plain

MATCH_SCORE = re.compile(r"[0-9½., ]*:[0-9½., ]*|[0-9]+:00:00")
OTHER_HEADING = re.compile(r"rtg\w?|elo|等级分", re.IGNORECASE)


def with_match_headers(sheet: Sheet) -> Sheet:
    """Every cell stays in its place; the teams are in two new columns."""
    headers = {line: found for line, row in enumerate(sheet.rows) if "-" in row and (found := _team_columns(row))}
    if not headers:
        return sheet
    rows, teams = [], ["", ""]
    for line, row in enumerate(sheet.rows):
        if line in headers:
            home, away = headers[line]
            teams = [row[home], row[away]]
            named = {home: "Home player", away: "Away player", sheet.filled_width(line) - 1: "Result"}
            kept = [
                text if meaning_of(text).field is Field.BOARD or OTHER_HEADING.fullmatch(text) else "" for text in row
            ]
            rows.append([*(named.get(index, text) for index, text in enumerate(kept)), "Home team", "Away team"])
        else:
            rows.append([*row, *(teams if len(set(row)) > 3 else ("", ""))])
    return replace(sheet, rows=rows)


def _team_columns(row: list[str]) -> tuple[int, int] | None:
    filled = [index for index, text in enumerate(row) if text]
    if meaning_of(row[filled[0]]).field is not Field.BOARD or not MATCH_SCORE.fullmatch(plain(row[filled[-1]])):
        return None
    words = [index for index in filled[1:-1] if any(map(str.isalpha, row[index]))]
    teams = [index for index in words if meaning_of(row[index]) == NOTHING and not OTHER_HEADING.fullmatch(row[index])]
    home, away = ([index for index in teams if (index < row.index("-")) == is_left] for is_left in (True, False))
    return (home[0], away[0]) if home and away else None
