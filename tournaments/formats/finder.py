"""This module finds the tables in a sheet by their headers, which may take two rows and stand under titles."""

import re
from collections import Counter
from dataclasses import replace

from federation.core.names import name_key
from federation.core.tables.sheet import Sheet
from tournaments.crosstable.draft import MAX_PLAYERS
from tournaments.formats.headings import BLACK, IN_A_ROUND, NOTHING, RED, Field, Meaning, meaning_of
from tournaments.formats.log import check_players
from tournaments.formats.results import is_result
from tournaments.formats.table import Column, SheetTable

# Spares most rows the slower look at each cell. Every header names its players with one of these.
MAY_BE_HEADER = re.compile(r"[名手员員方棋行者红紅黑ａ-ｚＡ-Ｚ]|name|player|red|white", re.IGNORECASE)
MAX_TITLES = MAX_HEADINGS = 1000
PER_PLAYER = (Field.NAME, Field.UNIT, Field.FEDERATION, Field.TEAM, Field.ID, Field.NO, Field.NO_OR_ID, Field.SCORE)
STANDINGS = [Meaning(field) for field in (Field.RANK, Field.TOTAL, Field.POINTS, Field.SCORE)]
BESIDE_A_PLAYER = (Field.POINTS, Field.TOTAL, Field.RUNNING, Field.COLOUR, Field.GROUP, Field.FOULS)


def find_tables(sheet: Sheet) -> list[SheetTable]:
    """A header that is repeated, as on each printed page, continues its table."""
    tables: list[SheetTable] = []
    titles: list[int] = []
    filled = [line for line, row in enumerate(sheet.rows) if any(row)]
    header_end = -1
    for position, line in enumerate(filled):
        if line <= header_end:
            continue
        if not tables and position > MAX_TITLES:
            break
        if tables and position > MAX_PLAYERS and position.bit_count() == 1:  # each time that the count has doubled
            _refuse_crowd(tables[-1])
        table = _table_at(sheet, filled[position : position + 2])
        table = table or _table_without_rounds(sheet, line)
        if table is None:
            (tables[-1].lines if tables else titles).append(line)
            continue
        header_end = table.header_lines[-1]
        if tables and [c.meaning for c in tables[-1].columns] == [c.meaning for c in table.columns]:
            tables[-1].header_lines += table.header_lines
        else:
            while tables and tables[-1].lines and len(set(sheet.rows[tables[-1].lines[-1]]) - {""}) == 1:
                table.titles.insert(0, tables[-1].lines.pop())
            tables.append(table)
    if tables:
        tables[0].titles = titles
    return tables


def _refuse_crowd(table: SheetTable) -> None:
    """It stops early on a table far past the limit. The readers count exactly, once they know the spellings apart."""
    names = {text for column in table.columns if column.meaning.field is Field.NAME for text in table.values(column)}
    check_players(len(names) * 2 // 3)


def _may_be_header(rows: list[list[str]]) -> bool:
    return any(MAY_BE_HEADER.search("".join(row)) for row in rows) and all(
        len(row) - row.count("") <= MAX_HEADINGS for row in rows
    )


def _table_at(sheet: Sheet, lines: list[int]) -> SheetTable | None:
    rows = [sheet.rows[line] for line in lines]
    if not _may_be_header(rows):
        return None
    upper = [meaning_of(text) for text in rows[0]]
    if not any(meaning.field or meaning.side or meaning.round for meaning in upper):
        return None
    if len(rows) == 2 and _is_second_row(upper, rows[1]):
        headings = [" ".join(dict.fromkeys(filter(None, pair))) for pair in zip(*rows, strict=True)]
        if table := _table(sheet, lines, headings, _joined(_labels_first(*rows), rows[1])):
            return table
    return _table(sheet, lines[:1], rows[0], upper)


def _is_second_row(upper: list[Meaning], texts: list[str]) -> bool:
    if sum(meaning != NOTHING for meaning in upper) < 2:
        return False
    lower = [meaning_of(text) for text in texts if text]
    if numbers := [meaning.number for meaning in lower if meaning.number is not None]:
        named = any(texts[index] and meaning_of(texts[index]) == NOTHING for index in _name_columns(upper))
        numbered = any(meaning.round or meaning.number for meaning in upper)
        return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) and not named and not numbered
    return sum(meaning != NOTHING for meaning in lower) * 2 > len(lower) > 1


def _name_columns(meanings: list[Meaning]) -> list[int]:
    return [index for index, meaning in enumerate(meanings) if meaning.field is Field.NAME or meaning.side]


def _labels_first(upper: list[str], lower: list[str]) -> list[str]:
    """A round or a side may be written over any of its columns, if the lower row repeats in equal runs under them."""
    runs: list[dict[Field, int]] = []
    for index, (above, own) in enumerate(zip(map(meaning_of, upper), map(meaning_of, lower), strict=True)):
        if own.field and (not upper[index] or above.round or above.number or above.side):
            if not runs or own.field in runs[-1] or index - 1 not in runs[-1].values():
                runs.append({})
            runs[-1][own.field] = index
    labels = [[upper[index] for index in run.values() if upper[index]] for run in runs]
    if any(len(found) != 1 for found in labels) or any(run.keys() != runs[0].keys() for run in runs):
        return upper
    moved = list(upper)
    for run, (label,) in zip(runs, labels, strict=True):
        for index in run.values():
            moved[index] = label if index == min(run.values()) else ""
    return moved


def _joined(upper: list[str], lower: list[str]) -> list[Meaning]:
    """A round or a side in the upper row reaches over the empty cells to its right."""
    meanings = []
    group = NOTHING
    seen: set[Field | None] = set()
    for above, below in zip(upper, lower, strict=True):
        own = meaning_of(below)
        if above:
            group, seen = meaning_of(above), set()
        elif own.field in seen or not below:
            group = NOTHING
        seen.add(own.field)
        if (round := group.round or group.number) and own.field in IN_A_ROUND:
            own = replace(own, round=round)
        elif group.side and own.field in (*PER_PLAYER, *BESIDE_A_PLAYER, Field.RESULT):
            own = replace(own, side=group.side)
        elif group.field in PER_PLAYER and own.side:
            own = replace(own, field=group.field)
        elif above and (own == NOTHING or group.field is Field.TOTAL):
            own = group if not (below and group.side) else NOTHING
        meanings.append(own)
    return meanings


def _table(sheet: Sheet, lines: list[int], headings: list[str], meanings: list[Meaning]) -> SheetTable | None:
    sided = _with_sides(meanings)
    has_result = any(meaning.field in (Field.RESULT, Field.SCORE, Field.ROUND, Field.BOARD) for meaning in sided)
    has_sides = Meaning(Field.NAME, side=RED) in sided and Meaning(Field.NAME, side=BLACK) in sided
    lists_games = has_sides and (has_result or any(meaning.side for meaning in meanings))
    if lists_games and any(map(is_result, headings)):
        return None  # a game whose row says 红 and 黑
    meanings = sided if lists_games else _with_rounds(meanings)
    numbers = {meaning.number for meaning in meanings}
    lists_players = Meaning(Field.NAME) in meanings and (any(m.round for m in meanings) or {1, 2} <= numbers)
    if not (lists_games or lists_players):
        return None
    columns = [Column(index, *pair) for index, pair in enumerate(zip(headings, meanings, strict=True))]
    return SheetTable(sheet, columns, lists_games, list(lines))


def _with_sides(meanings: list[Meaning]) -> list[Meaning]:
    """A heading that stands twice belongs to each side in turn: 单位, 红方, 结果, 黑方, 单位."""
    if any(meaning.round and meaning.field for meaning in meanings) or sum(bool(m.round) for m in meanings) > 1:
        return meanings
    order = list(dict.fromkeys(meaning.side for meaning in meanings if meaning.side))
    fields = [meaning.field for meaning in meanings if not meaning.round]
    of_games = Field.RESULT in fields or (Field.RANK not in fields and not any(m.round or m.number for m in meanings))
    if not (order or of_games):
        return meanings
    order = order if len(order) == 2 else [RED, BLACK]
    sided = list(meanings)
    for field in (*PER_PLAYER, *BESIDE_A_PLAYER):
        places = [index for index, meaning in enumerate(meanings) if meaning == Meaning(field)]
        if len(places) == 2:
            for index, side in zip(places, order, strict=True):
                sided[index] = Meaning(field, side=side)
    named = {meaning.side for meaning in sided if meaning.field is Field.NAME}
    return [replace(m, field=Field.NAME) if m.side and not m.field and m.side not in named else m for m in sided]


def _with_rounds(meanings: list[Meaning]) -> list[Meaning]:
    """对手, 积分, 对手, 积分… with no round above them are the rounds in order."""
    opponents = [index for index, meaning in enumerate(meanings) if meaning == Meaning(Field.OPPONENT)]
    if not opponents or Meaning(Field.ROUND) in meanings:
        return meanings
    numbered = list(meanings)
    seen: Counter[Field | None] = Counter()
    for index, meaning in enumerate(meanings):
        in_rounds = index >= opponents[0] or meaning.field is Field.COLOUR
        if in_rounds and meaning.field in IN_A_ROUND and not meaning.round and seen[meaning.field] < len(opponents):
            seen[meaning.field] += 1
            numbered[index] = replace(meaning, round=seen[meaning.field])
    return numbered


def _table_without_rounds(sheet: Sheet, line: int) -> SheetTable | None:
    """It returns a round-robin grid whose columns are headed by the players' names, in the order of its rows. Or
    standings."""
    row = sheet.rows[line]
    if not _may_be_header([row]):
        return None
    meanings = [meaning_of(text) for text in row]
    if Meaning(Field.NAME) not in meanings:
        return None
    name = meanings.index(Meaning(Field.NAME))
    below = [name_key(cells[name]) for cells in sheet.rows[line + 1 : line + 1 + 2 * len(row)] if cells[name]]
    for index, text in enumerate(row):
        if text and meanings[index] == NOTHING and name_key(text) in below:
            meanings[index] = Meaning(number=below.index(name_key(text)) + 1)
    if (grid := _table(sheet, [line], row, meanings)) or not set(STANDINGS) & set(meanings):
        return grid
    columns = [Column(index, *pair) for index, pair in enumerate(zip(row, meanings, strict=True))]
    return SheetTable(sheet, columns, False, [line], lists_standings=True)
