"""This module picks the report out of a file's sheets, and hands it to the reader of its layout."""

from collections.abc import Sequence

from federation.core.findings import UnreadableError, error, note, warning
from federation.core.names import name_key
from federation.core.tables.sheet import Sheet, cell_name, hidden_rows_warning, spans
from tournaments.crosstable.draft import MAX_PLAYERS, MAX_ROUNDS, Draft
from tournaments.formats.extras import kind_of_extra, notation_of_export, with_extras
from tournaments.formats.finder import find_tables
from tournaments.formats.game_list import read_game_list
from tournaments.formats.groups import answered, group_of, one_group
from tournaments.formats.headings import BLACK, RED, Field
from tournaments.formats.log import Choice, Log, excerpt
from tournaments.formats.pairings import rounds_of
from tournaments.formats.player_table import read_export, read_player_table
from tournaments.formats.result_lines import table_of_lines
from tournaments.formats.table import SheetTable
from tournaments.formats.team_boards import with_match_headers

MAX_LINES = MAX_PLAYERS * MAX_ROUNDS // 2 + 10_000  # the longest game list, with its headings


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise UnreadableError(error("too_many_players.rows", players=MAX_PLAYERS, rounds=MAX_ROUNDS))


def read_tables(sheets: Sequence[Sheet], log: Log) -> Draft:
    check_lines(sum(any(row) for sheet in sheets for row in sheet.rows))
    extras = [sheet for sheet in sheets if kind_of_extra(sheet)]
    sheets = list(map(with_match_headers, sheets))
    others = [sheet for sheet in sheets if not kind_of_extra(sheet)]
    found = [find_tables(sheet) for sheet in others]
    if not any(table for tables in found for table in tables if not table.lists_standings):
        found = [[table] if (table := table_of_lines(sheet, log)) else [] for sheet in others]
        others = sheets = [tables[0].sheet if tables else sheet for sheet, tables in zip(others, found, strict=True)]
    reports = _reports([[table for table in tables if not table.lists_standings] for tables in found])
    if not reports:
        first = next((row for sheet in others for row in sheet.rows if sum(map(bool, row)) > 2), [])
        raise UnreadableError(error("unknown_layout.header" if first else "unknown_layout", text=excerpt(first)))
    tables = _choose(reports, sheets, log)
    _note_unused(others, tables, log)
    if (exported_in := notation_of_export(extras)) and not tables[0].lists_games:
        return with_extras(read_export(tables[0], exported_in, log), extras)
    for table in tables:
        table.prefix = f"{table.sheet.name}!" if tables[0].sheet is not tables[-1].sheet else ""
    tables = one_group(tables, read_player_table, log)
    if not tables[0].lists_games:
        return with_extras(read_player_table(tables[0], log), extras)
    standings = [table for each in found for table in each if table.lists_standings and not table.sheet.hidden]
    return with_extras(read_game_list(tables, log, standings), extras)


def _reports(tables_by_sheet: list[list[SheetTable]]) -> list[list[SheetTable]]:
    """It returns the groups of tables that could each be the report."""
    reports = [[table] for tables in tables_by_sheet for table in tables if not table.lists_games]
    games = [found for tables in tables_by_sheet if (found := [table for table in tables if table.lists_games])]
    reports += _joined_sheets(games) if len(games) > 1 else games
    filled = [tables for tables in reports if any(table.lines for table in tables)] or reports[:1]
    return [tables for tables in filled if not all(table.sheet.hidden for table in tables)] or filled


def _joined_sheets(sheets: list[list[SheetTable]]) -> list[list[SheetTable]]:
    """Sheets of games belong together if no round is in two. Where one is, their players tell the groups apart."""
    rounds = [rounds_of(tables) for tables in sheets]
    if sum(map(len, rounds)) == len(set().union(*rounds)):
        return [[table for tables in sheets for table in tables]]
    names = [
        {name_key(text) for t in tables for side in (RED, BLACK) for text in t.values(t.having(Field.NAME, side)[0])}
        for tables in sheets
    ]
    joined: list[list[int]] = []
    for index in sorted(range(len(sheets)), key=lambda index: sheets[index][0].sheet.hidden):
        free = [group for group in joined if not any(rounds[index] & rounds[other] for other in group)]
        shared = [len(names[index] & set().union(*(names[other] for other in group))) for group in free]
        if max(shared, default=0) * 2 > len(names[index]):
            free[shared.index(max(shared))].append(index)
        else:
            joined.append([index])
    return [[table for index in sorted(group) for table in sheets[index]] for group in joined]


def _choose(reports: list[list[SheetTable]], sheets: Sequence[Sheet], log: Log) -> list[SheetTable]:
    if len(reports) == 1:
        return reports[0]
    by_choice = {}
    for position, sheet in enumerate(sheets, 1):
        here = [tables for tables in reports if tables[0].sheet is sheet]
        for tables in here:
            names = excerpt([*(table.sheet.name for table in tables), group_of(tables[0])])
            corner = cell_name(tables[0].header_lines[0], 0)
            choice = (
                Choice(f"{position}-{corner}", f"{names} {corner}".strip())
                if here[1:]
                else Choice(str(position), names)
            )
            by_choice[choice] = tables
    if (index := answered([choice.label for choice in by_choice], log)) is not None:
        return list(by_choice.values())[index]
    answer = log.ask("sheet", "ambiguous_sheet", list(by_choice))
    return next(tables for choice, tables in by_choice.items() if choice.value == answer)


def _note_unused(sheets: Sequence[Sheet], tables: list[SheetTable], log: Log) -> None:
    unused = []
    for sheet in sheets:
        here = [table for table in tables if table.sheet is sheet]
        taken = {line for table in here for line in (*table.titles, *table.header_lines, *table.lines)}
        left = [line for line, row in enumerate(sheet.rows) if line not in taken and any(row)]
        if here and sheet.hidden:
            log.add(warning("hidden_sheet", sheet=sheet.name))
        if sheet.hidden_rows and (here or not sheet.hidden):
            log.add(hidden_rows_warning(sheet))
        if left and here:
            log.add(note("unused_rows", rows=spans(left), text=excerpt(sheet.rows[left[0]])))
        elif left:
            unused.append(sheet.name)
    if unused:
        log.add(note("unused_sheets", sheets=", ".join(unused)))
