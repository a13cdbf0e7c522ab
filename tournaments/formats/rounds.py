"""In a table with a row for each player, some columns hold each round."""

from federation.core.findings import error
from tournaments.formats.headings import NOTHING
from tournaments.formats.log import Log, check_round
from tournaments.formats.table import Column, SheetTable


def column_groups(table: SheetTable, *, by_number: bool) -> dict[int, list[Column]]:
    """It goes by round, or by a bare number. A filled column with no heading belongs to the merged heading on its
    left."""
    groups: dict[int, list[Column]] = {}
    followers: dict[int, list[Column]] = {}
    current = None
    for column in table.columns:
        if key := (column.meaning.number if by_number else column.meaning.round):
            groups.setdefault(key, []).append(column)
            current = None if column.meaning.field else key
        elif column.heading or column.meaning != NOTHING:
            current = None
        elif current and len(table.values(column)) * 4 > len(table.lines):
            followers.setdefault(current, []).append(column)
    if len(followers) * 2 > len(groups):
        for key, columns in followers.items():
            groups[key] += columns
    return dict(sorted(groups.items()))


def round_columns(table: SheetTable, log: Log, *, by_number: bool) -> list[list[Column]]:
    """It works from round 1 to the last that has anything in it."""
    groups = column_groups(table, by_number=by_number)
    last = max((round for round, columns in groups.items() if any(map(table.values, columns))), default=0)
    if last:
        check_round(last, table.heading_place(groups[last][0]).cell)
    for round in range(1, last):
        if round not in groups:
            log.add(error("missing_round", table.heading_place(groups[last][0]), round=round))
    log.stop_on_errors()
    return [groups[round] for round in range(1, last + 1)]
