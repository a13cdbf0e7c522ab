"""A table with a row for each player has one of several layouts, and one of its columns is the total."""

import re
from dataclasses import replace

from federation.core.findings import note
from tournaments.crosstable.draft import Draft, Scoring
from tournaments.crosstable.games import points
from tournaments.formats.crosstable import read_crosstable
from tournaments.formats.grid import read_grid
from tournaments.formats.headings import NOTHING, Field
from tournaments.formats.log import Log
from tournaments.formats.notation import has_letters, in_own_order, with_signs_settled
from tournaments.formats.notes import with_row_notes
from tournaments.formats.points_table import read_points_table
from tournaments.formats.roster import GAME_LIKE
from tournaments.formats.rounds import column_groups, round_columns
from tournaments.formats.table import Column, SheetTable
from tournaments.formats.values import number_in, plain

GRID_NUMBERS = (None, 1, 2, 3, 4, 10, 11, 12, 20, 21, 22)  # points, or two games' points side by side
NAMES_OPPONENT = re.compile(rf"{GAME_LIKE.pattern}.*|[0-9]+:?[+=胜勝和负負-]|(?:[4-9]|[1-9][0-9]+):[0-3]")


def read_export(table: SheetTable, notation: Scoring, log: Log) -> Draft:
    """It returns the product's own, which is read as it stands."""
    columns = [group[0] for group in round_columns(table, log, by_number=False)]
    return read_crosstable(table, columns, log, exact=True, notation=notation)


def read_player_table(table: SheetTable, log: Log) -> Draft:
    totals = table.totals()
    if len({tuple(table.values(column)) for column in totals}) > 1:
        fits = [_adding_up(table, column, log) for column in totals]
        if max(fits) > 0.5:
            total = totals[fits.index(max(fits))]
            table = _with_total(table, total)
            log.assume(note("assumed.total", column=total.heading))
    return with_row_notes(with_signs_settled(_read_layout(table, log), table.text_at, log), log)


def _with_total(table: SheetTable, total: Column) -> SheetTable:
    others = set(table.totals()) - {total}
    return replace(table.copy(), columns=[replace(c, meaning=NOTHING) if c in others else c for c in table.columns])


def _adding_up(table: SheetTable, total: Column, log: Log) -> float:
    """It returns the share of the players whose results add up to this column."""
    draft, _ = log.trial(lambda scratch: _read_layout(_with_total(table, total), scratch))
    return sum(row.total == points(row, draft.scoring) for row in draft.rows) / (len(draft.rows) or 1) if draft else 0


def _read_layout(table: SheetTable, log: Log) -> Draft:
    by_number = not any(column.meaning.round for column in table.columns)
    if by_number and _is_grid(table):
        return read_grid(table, column_groups(table, by_number=True), log)
    rounds = round_columns(table, log, by_number=by_number)
    columns = [group[0] for group in rounds]
    texts = [text for column in columns[:3] for text in table.values(column)]
    bare_numbers = sum(number_in(text) is not None and text[0] != "+" for text in texts) * 2 > len(texts)
    apart = any(len(group) > 1 or group[0].meaning.field is Field.OPPONENT for group in rounds)
    return read_points_table(table, rounds, log) if apart or bare_numbers else read_crosstable(table, columns, log)


def _is_grid(table: SheetTable) -> bool:
    """Columns headed 1, 2, 3… are opponents, unless their cells name the opponents."""
    texts = [text for column in table.columns if column.meaning.number for text in table.values(column)]
    if has_letters(texts):
        return False
    naming = sum(
        bool(NAMES_OPPONENT.fullmatch(plain(in_own_order(text)))) or number_in(text) not in GRID_NUMBERS
        for text in texts
    )
    return naming * 4 <= len(texts)
