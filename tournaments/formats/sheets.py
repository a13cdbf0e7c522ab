"""Picks the report out of a file's sheets, and hands it to the reader of its layout."""

from collections.abc import Sequence

from federation.findings import UnreadableError, error, note
from federation.tables.reader import Sheet, cell_name
from tournaments.formats.crosstable import read_crosstable
from tournaments.formats.extras import kind_of_extra, notation_of_export, with_extras
from tournaments.formats.finder import find_tables
from tournaments.formats.game_list import read_game_list
from tournaments.formats.grid import read_grid
from tournaments.formats.headings import Field
from tournaments.formats.log import Choice, Log, excerpt, spans
from tournaments.formats.pairings import rounds_of
from tournaments.formats.points_table import read_points_table
from tournaments.formats.roster import GAME_LIKE
from tournaments.formats.rounds import column_groups, round_columns
from tournaments.formats.table import Table
from tournaments.formats.values import number_in, plain
from tournaments.report.draft import MAX_PLAYERS, MAX_ROUNDS, Draft, Scoring

MOST_LINES = MAX_PLAYERS * MAX_ROUNDS // 2 + 10_000  # the longest game list, with its headings
GRID_NUMBERS = (None, 1, 2, 3, 4, 10, 11, 12, 20, 21, 22)  # points, or two games' points side by side


def check_lines(count: int) -> None:
    if count > MOST_LINES:
        raise UnreadableError(error("too_many_players.rows", players=MAX_PLAYERS, rounds=MAX_ROUNDS))


def read_tables(sheets: Sequence[Sheet], log: Log) -> Draft:
    check_lines(sum(any(row) for sheet in sheets for row in sheet.rows))
    extras = [sheet for sheet in sheets if kind_of_extra(sheet)]
    others = [sheet for sheet in sheets if not kind_of_extra(sheet)]
    reports = _reports([find_tables(sheet) for sheet in others])
    if not reports:
        first = next((row for sheet in others for row in sheet.rows if sum(map(bool, row)) > 2), [])
        raise UnreadableError(error("unknown_layout.header" if first else "unknown_layout", text=excerpt(first)))
    tables = _choose(reports, sheets, log)
    _note_unused(others, tables, log)
    if tables[0].lists_games:
        for table in tables:
            table.prefix = f"{table.sheet.name}!" if tables[0].sheet is not tables[-1].sheet else ""
        return with_extras(read_game_list(tables, log), extras)
    return with_extras(_read_player_table(tables[0], log, notation_of_export(extras)), extras)


def _reports(tables_by_sheet: list[list[Table]]) -> list[list[Table]]:
    """The groups of tables that could each be the report. Sheets of games belong together if no round is in two."""
    reports = [[table] for tables in tables_by_sheet for table in tables if not table.lists_games]
    games = [found for tables in tables_by_sheet if (found := [table for table in tables if table.lists_games])]
    if len(games) > 1:
        rounds = [rounds_of(tables) for tables in games]
        if sum(map(len, rounds)) == len(set().union(*rounds)):
            games = [[table for tables in games for table in tables]]
    reports += games
    filled = [tables for tables in reports if any(table.lines for table in tables)] or reports[:1]
    return [tables for tables in filled if not tables[0].sheet.hidden] or filled


def _choose(reports: list[list[Table]], sheets: Sequence[Sheet], log: Log) -> list[Table]:
    if len(reports) == 1:
        return reports[0]
    by_choice = {}
    for position, sheet in enumerate(sheets, 1):
        here = [tables for tables in reports if tables[0].sheet is sheet]
        for tables in here:
            names = excerpt(table.sheet.name for table in tables)
            corner = cell_name(tables[0].header_lines[0], 0)
            choice = (
                Choice(f"{position}-{corner}", f"{names} {corner}".strip())
                if here[1:]
                else Choice(str(position), names)
            )
            by_choice[choice] = tables
    answer = log.ask("sheet", "ambiguous_sheet", list(by_choice))
    return next(tables for choice, tables in by_choice.items() if choice.value == answer)


def _note_unused(sheets: Sequence[Sheet], tables: list[Table], log: Log) -> None:
    unused = []
    for sheet in sheets:
        here = [table for table in tables if table.sheet is sheet]
        taken = {line for table in here for line in (*table.titles, *table.header_lines, *table.lines)}
        left = [line for line, row in enumerate(sheet.rows) if line not in taken and any(row)]
        if left and here:
            log.add(note("unused_rows", rows=spans(left), text=excerpt(sheet.rows[left[0]])))
        elif left:
            unused.append(sheet.name)
    if unused:
        log.add(note("unused_sheets", sheets=", ".join(unused)))


def _read_player_table(table: Table, log: Log, exported_in: Scoring | None) -> Draft:
    exact = exported_in is not None
    by_number = not any(column.meaning.round for column in table.columns)
    if by_number and _is_grid(table):
        return read_grid(table, column_groups(table, by_number=True), log)
    rounds = round_columns(table, log, by_number=by_number)
    columns = [group[0] for group in rounds]
    texts = [text for column in columns[:3] for text in table.values(column)]
    bare_numbers = sum(number_in(text) is not None for text in texts) * 2 > len(texts)
    apart = any(len(group) > 1 or group[0].meaning.field is Field.OPPONENT for group in rounds)
    if not exact and (apart or bare_numbers):
        return read_points_table(table, rounds, log)
    return read_crosstable(table, columns, log, exact=exact, notation=exported_in)


def _is_grid(table: Table) -> bool:
    """Columns headed 1, 2, 3… are opponents, unless their cells name the opponents."""
    texts = [text for column in table.columns if column.meaning.number for text in table.values(column)]
    naming = sum(bool(GAME_LIKE.match(plain(text))) or number_in(text) not in GRID_NUMBERS for text in texts)
    return naming * 4 <= len(texts)
