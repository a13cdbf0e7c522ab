"""A round-robin grid has no rounds and no colours, so its games are laid out by the Berger tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from federation.core.findings import Place, UnreadableError, error, note
from tournaments.crosstable.berger import berger
from tournaments.crosstable.cells import OPPOSITE, Result
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import points, sides_of
from tournaments.formats.log import Log, check_round
from tournaments.formats.marks import Mark, draft_from, pairs_in, value_in, with_cell
from tournaments.formats.numbering import Numbers, numbered
from tournaments.formats.roster import Roster, RosterRow
from tournaments.formats.scoring import fit_counts
from tournaments.formats.table import Column, SheetTable
from tournaments.formats.values import plain, points_in, unclocked

ONE_RESULT = r"0?[.,]5|1/2|[0-3](?:\.0)?|[½=+胜勝和负負-]"
TWO_RESULTS = re.compile(rf"({ONE_RESULT})\s*([:/,;、|-]?)\s*({ONE_RESULT})")
ONE_NUMBER = re.compile(r"[01]?[.,]5|1/2")
Written = list[tuple[str, str]]  # each game's text and cell


def read_grid(table: SheetTable, groups: dict[int, list[Column]], log: Log) -> Draft:
    log.layout = "round-robin-grid"
    corner = next(iter(groups.values()))[0]
    roster = Roster(table, [column for columns in groups.values() for column in columns], log)
    entrants = roster.entrants()
    check_round(len(entrants) - 1, table.heading_place(corner).cell)
    entrants = numbered(roster, entrants, lambda numbers: _empty_diagonal(table, groups, entrants, numbers))
    numbers = {entrant.row.no for entrant in entrants}
    players = sorted((entrant for entrant in entrants if not entrant.is_dummy), key=lambda entrant: entrant.row.no)
    filled = {
        key for key, columns in groups.items() if any(table.text(e.lines[0], c) for e in players for c in columns)
    }
    if filled - numbers or any(entrant.row.no not in groups for entrant in players):
        place = table.heading_place(corner)
        raise UnreadableError(error("uneven_grid", place, players=len(entrants), columns=len(groups)))
    _check_diagonal(table, groups, players, log)
    written = _split_games(
        {
            (own.row.no, other.row.no): _written(table, own, groups[other.row.no])
            for own in players
            for other in players
            if other is not own
        }
    )
    marks = _laid_out([entrant.row.no for entrant in players], written)
    check_round(max(map(len, marks.values()), default=0), table.heading_place(corner).cell)
    pairs = list(pairs_in(marks))
    if sum(own + other == 4 or {own, other} == {Decimal("1.5"), Decimal("0.5")} for own, other in pairs) * 4 > len(
        pairs
    ):
        raise UnreadableError(error("summed_games", table.heading_place(corner)))
    log.add(note("rounds_laid_out"))
    return _by_rows_or_columns(draft_from(entrants, marks, log), log)


def _by_rows_or_columns(draft: Draft, log: Log) -> Draft:
    """A cell is nearly always the result of its row's player, but the totals may show that it is the column's."""
    turned = list(draft.rows)
    for index, row in enumerate(draft.rows):
        for round, side in sides_of(row):
            turned[index] = with_cell(turned[index], round, [replace(side, result=OPPOSITE[side.result])])
    fits = [[row.total == points(row, draft.scoring) for row in rows] for rows in (draft.rows, turned)]
    if all(fits[0]) or not all(fits[1]):
        return draft
    log.assume(note("assumed.by_columns", Place(turned[0].place(1).cell)))
    return replace(draft, rows=tuple(turned))


def _written(table: SheetTable, entrant: RosterRow, columns: Sequence[Column]) -> Written:
    return [
        (unclocked(table.text(line, column)), table.cell(line, column)) for line in entrant.lines for column in columns
    ]


def _scores_against(table: SheetTable, entrant: RosterRow, columns: Sequence[Column]) -> bool:
    return any(
        points_in(text) or value_in(text) in (Result.WIN, Result.DRAW) for text, _ in _written(table, entrant, columns)
    )


def _empty_diagonal(
    table: SheetTable, groups: dict[int, list[Column]], entrants: list[RosterRow], numbers: Numbers
) -> float:
    """The result is 1 if nobody has a result against themselves."""
    return all(
        no in groups
        and not any(re.search("[0-9½胜勝和负負]", text) for text, _ in _written(table, entrant, groups[no]))
        for entrant, no in zip(entrants, numbers, strict=True)
        if not entrant.is_dummy
    )


def _check_diagonal(table: SheetTable, groups: dict[int, list[Column]], players: list[RosterRow], log: Log) -> None:
    for entrant in players:
        columns = groups[entrant.row.no]
        if _scores_against(table, entrant, columns):
            log.add(error("filled_diagonal", table.place(entrant.lines[0], columns[0]), name=entrant.row.name))
    log.stop_on_errors()


def _split_games(written: dict[tuple[int, int], Written]) -> dict[tuple[int, int], Written]:
    """It parts the cells that hold both games of a double round robin."""
    cells = [plain(games[0][0]) for games in written.values() if len(games) == 1 and games[0][0]]
    two = {text: match for text in cells if not ONE_NUMBER.fullmatch(text) and (match := TWO_RESULTS.fullmatch(text))}
    if sum(text in two for text in cells) * 4 <= len(cells):
        return written
    scores = [(points_in(match[1]), points_in(match[3])) for match in two.values() if match[2] in (":", "-")]
    pairs = [(own, other) for own, other in scores if own is not None and other is not None]
    one_game = len(pairs) == len(two) == max(fit_counts(pairs).values())  # 2:0, 1:1, 0:2
    parts = {text: match.group(1, 3)[: 1 if one_game else 2] for text, match in two.items()}
    if any(match[2] == "/" for match in two.values()):
        parts["1/2"] = ("1", "2")  # a half, unless the other cells part their games that way
    return {
        key: [(part, cell) for text, cell in games for part in parts.get(plain(text), (text,))]
        for key, games in written.items()
    }


def _laid_out(numbers: list[int], written: dict[tuple[int, int], Written]) -> dict[int, list[Mark]]:
    cycles = max((i for games in written.values() for i, (text, _) in enumerate(games, 1) if text), default=1)
    marks: dict[int, list[Mark]] = {no: [] for no in numbers}
    for cycle in range(cycles):
        for pairs in berger(len(numbers)):
            for rounds in marks.values():
                rounds.append(Mark())
            for pair in pairs:
                first, second = (numbers[seat - 1] for seat in pair)
                sides = [(written[key][cycle:] or [("", "")])[0] for key in ((first, second), (second, first))]
                if any(text for text, _ in sides):
                    for own, other, (text, cell) in zip((first, second), (second, first), sides, strict=True):
                        marks[own][-1] = Mark(other, value_in(text), text, cell)
    return marks
