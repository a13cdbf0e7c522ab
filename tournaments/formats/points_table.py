"""Some crosstables give each round's opponent and points apart."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from federation.core.findings import Place, error, note
from federation.core.names import name_key
from tournaments.crosstable.cells import COLOURS, Result
from tournaments.crosstable.draft import Draft
from tournaments.formats.headings import Field
from tournaments.formats.log import Choice, Log
from tournaments.formats.marks import Mark, Marks, draft_from, pairs_in, value_in
from tournaments.formats.numbering import mutual_share, numbered
from tournaments.formats.roster import Roster, RosterRow
from tournaments.formats.scoring import fit_counts
from tournaments.formats.table import Column, SheetTable
from tournaments.formats.values import absence_in, colour_in, is_bye, is_given, number_in, plain

OPPONENT_WITH_COLOUR = re.compile(rf"([{''.join(COLOURS)}]?) ?([0-9]{{1,5}}) ?([{''.join(COLOURS)}]?)")
VALUE_FIELDS = (Field.RESULT, Field.SCORE, Field.POINTS, Field.RUNNING)  # the most direct first
Spot = tuple[int, Column]  # which of the player's lines, and the column
Spots = tuple[Spot, Spot | None, Spot]  # of the opponent, the colour and the points


def read_points_table(table: SheetTable, rounds: Sequence[Sequence[Column]], log: Log) -> Draft:
    log.layout = "round-points"
    roster = Roster(table, [column for columns in rounds for column in columns], log)
    entrants = roster.entrants()
    spots = [found for round, columns in enumerate(rounds, 1) if (found := _spots(roster, entrants, round, columns))]
    written = [[_mark(table, entrant, round) for round in spots] for entrant in entrants]
    entrants = numbered(roster, entrants, mutual_share([[mark.opponent for mark, _ in row] for row in written]))
    names = Counter(name_key(entrant.row.name) for entrant in entrants)
    by_name = {key: entrant.row.no for entrant in entrants if names[key := name_key(entrant.row.name)] == 1}
    dummies = {entrant.row.no for entrant in entrants if entrant.is_dummy}
    marks: Marks = {
        entrant.row.no: [_with_opponent(mark, text, by_name, dummies) for mark, text in row]
        for entrant, row in zip(entrants, written, strict=True)
        if not entrant.is_dummy
    }
    gains = {no: _gains(row) for no, row in marks.items()}
    totals = {entrant.row.no: entrant.row.total for entrant in entrants}
    _, last_points = spots[-1][2]
    if _are_running_totals(table, last_points, marks, gains, totals, log):
        log.layout, marks = "running-totals", gains
        log.assume(note("assumed.running_totals"), "" if last_points.meaning.field is Field.RUNNING else "points")
    _check_opponents(marks, log)
    return draft_from(entrants, marks, log)


def _check_opponents(marks: Marks, log: Log) -> None:
    """Points with no opponent are a bye, but a whole round of them means that the opponents were lost."""
    for round, played in enumerate(zip(*marks.values(), strict=True), 1):
        scorers = [mark for mark in played if isinstance(mark.value, Decimal) and mark.value and not mark.bye]
        if len(scorers) > 1 and not any(mark.opponent for mark in played):
            log.add(error("missing_opponents", Place(scorers[0].source), round=round))


def _spots(roster: Roster, entrants: list[RosterRow], round: int, columns: Sequence[Column]) -> Spots | None:
    table = roster.table
    by_field = {column.meaning.field: (0, column) for column in columns}
    value = next((by_field[field] for field in VALUE_FIELDS if field in by_field), None)
    opponent = by_field.get(Field.OPPONENT) or by_field.get(None)
    if opponent and value and len(by_field) == len(columns) and len(entrants[0].lines) == 1:
        return opponent, by_field.get(Field.COLOUR), value
    if set(by_field) == {None}:
        # Without headings of their own, the opponent comes before the points, and colours show what they are.
        texts = {
            (line, column): [text for entrant in entrants if (text := table.text(entrant.lines[line], column))]
            for line in range(len(entrants[0].lines))
            for column in columns
        }
        colours = [spot for spot, found in texts.items() if sum(bool(colour_in(t)) for t in found) * 2 > len(found)]
        others = [spot for spot in texts if spot not in colours]
        if len(others) == 2 and len(colours) < 2:
            return others[0], next(iter(colours), None), others[1]
    roster.log.add(error("unclear_round", table.heading_place(columns[0]), round=round))
    return None


def _mark(table: SheetTable, entrant: RosterRow, spots: Spots) -> tuple[Mark, str]:
    """Also gives the opponent as written."""
    opponent, colour, value = (table.text(entrant.lines[spot[0]], spot[1]) if spot else "" for spot in spots)
    number = number_in(opponent)
    if number is None and (both := OPPONENT_WITH_COLOUR.fullmatch(plain(opponent))):
        number, colour = int(both[2]) or None, colour or both[1] or both[3]
    source = table.cell(entrant.lines[spots[2][0]], spots[2][1])
    if number and is_given(colour) and not colour_in(colour):
        return Mark(number, None, f"{colour} {value}", source), opponent
    return Mark(number, value_in(value), value, source, colour_in(colour)), opponent


def _with_opponent(mark: Mark, written: str, by_name: dict[str, int], dummies: set[int]) -> Mark:
    if mark.opponent in dummies or (mark.opponent is None and is_bye(written)):
        return replace(mark, opponent=None, bye=True)
    if mark.opponent or written == "0" or not is_given(written):
        return mark
    if name_key(written) in by_name:
        return replace(mark, opponent=by_name[name_key(written)])
    if absence_in(written) is not None or value_in(written) is Result.FORFEIT_LOSS:
        return mark  # 弃权 in place of an opponent: the player was not paired
    return replace(mark, value=None, text=f"{written} {mark.text}".strip())


def _gains(marks: Sequence[Mark]) -> list[Mark]:
    """It returns the marks as they are if their points are running totals."""
    gains = []
    before = Decimal(0)
    for mark in marks:
        if isinstance(mark.value, Decimal):
            gains.append(replace(mark, value=mark.value - before, text=f"{before:f}→{mark.text}"))
            before = mark.value
        else:
            gains.append(mark)
    return gains


def _are_running_totals(
    table: SheetTable, column: Column, marks: Marks, gains: Marks, totals: dict[int, Decimal | None], log: Log
) -> bool:
    differing = [no for no in marks if [mark.value for mark in marks[no]] != [mark.value for mark in gains[no]]]
    if not differing:
        return False
    if column.meaning.field is Field.RUNNING:
        return True
    as_points, as_totals = (list(pairs_in(reading)) for reading in (marks, gains))
    # Only the games that the two readings see differently tell them apart.
    telling = [pair for pair in zip(as_points, as_totals, strict=True) if pair[0] != pair[1]]
    by_games = [max(fit_counts(pair[index] for pair in telling).values()) for index in (0, 1)]
    by_totals = [sum(_sum(reading[no]) == totals[no] for no in differing) for reading in (marks, gains)]
    for points_fit, totals_fit in (by_games, by_totals):
        if "points" not in log.answers and max(points_fit, totals_fit) > 2 * min(points_fit, totals_fit):
            return totals_fit > points_fit
    texts = [mark.text for mark in marks[differing[0]] if mark.text]
    choices = [Choice("round", " + ".join(texts)), Choice("running", " → ".join(texts))]
    return log.ask("points", "ambiguous_points", choices, table.heading_place(column)) == "running"


def _sum(marks: Sequence[Mark]) -> Decimal:
    return sum((mark.value for mark in marks if isinstance(mark.value, Decimal)), Decimal(0))
