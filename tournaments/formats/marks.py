"""This module turns points written against opponents into a draft. Grids and tables of points share this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from federation.core.findings import warning
from tournaments.crosstable.cells import OVER_THE_BOARD, Result, Side, write_cell
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import points
from tournaments.formats.log import Log
from tournaments.formats.roster import RosterRow
from tournaments.formats.scoring import Pair, ask_scoring, fit_counts, result_of, scoring_by_totals, scoring_of
from tournaments.formats.values import is_bye, plain, points_in

WORDS = {
    **dict.fromkeys(("胜", "勝", "w", "win", "won"), Result.WIN),
    **dict.fromkeys(("和", "=", "d", "draw"), Result.DRAW),
    **dict.fromkeys(("负", "負", "l", "loss", "lost"), Result.LOSS),
    **dict.fromkeys(("+", "弃权胜", "棄權勝", "对方弃权", "對方棄權"), Result.FORFEIT_WIN),
    **dict.fromkeys(("-", "弃", "棄", "弃权", "棄權", "弃权负", "棄權負"), Result.FORFEIT_LOSS),
    "": Result.PENDING,
}
Value = Decimal | Result | None


@dataclass(frozen=True)
class Mark:
    """This is one player's round, before the scoring is known."""

    opponent: int | None = None
    value: Value = Result.PENDING  # None where the text can't be read
    text: str = ""
    source: str = ""
    colour: str = ""
    bye: bool = False


Marks = Mapping[int, Sequence[Mark]]  # by player's number, then from round 1


def value_in(text: str) -> Value:
    if (word := plain(text)) in WORDS:
        return WORDS[word]
    return Result.WIN if is_bye(text) and not any(map(str.isdigit, word)) else points_in(text)


def _reply(marks: Marks, no: int, round: int) -> Mark | None:
    """It returns the same game as the opponent states it."""
    opponent = marks[no][round].opponent
    if opponent is None or opponent == no or opponent not in marks:
        return None
    return marks[opponent][round] if marks[opponent][round].opponent == no else None


def pairs_in(marks: Marks) -> Iterator[Pair]:
    for no, rounds in marks.items():
        for round, mark in enumerate(rounds):
            reply = _reply(marks, no, round)
            if reply and isinstance(mark.value, Decimal) and isinstance(reply.value, Decimal):
                yield mark.value, reply.value


def draft_from(entrants: Sequence[RosterRow], marks: Marks, log: Log) -> Draft:
    pairs = list(pairs_in(marks))
    numeric = any(
        isinstance(mark.value, Decimal) and mark.value and mark.opponent for r in marks.values() for mark in r
    )
    scoring = scoring_of(pairs, log) if not numeric or any(fit_counts(pairs).values()) else ask_scoring(log)
    rows = {
        entrant.row.no: replace(
            entrant.row,
            cells=tuple(_cell(mark, _reply(marks, entrant.row.no, i), scoring) for i, mark in enumerate(rounds)),
            cell_sources=tuple(mark.source or entrant.row.source for mark in rounds),
        )
        for entrant in entrants
        if not entrant.is_dummy
        for rounds in [marks[entrant.row.no]]
    }
    if not numeric:
        scoring = scoring_by_totals(list(rows.values()), scoring, log)
    _mark_double_forfeits(rows, marks, scoring, log)
    return Draft(tuple(rows.values()), max((len(row.cells) for row in rows.values()), default=0), scoring)


def _cell(mark: Mark, reply: Mark | None, scoring: Scoring) -> str:
    result = result_of(mark.value, scoring) if isinstance(mark.value, Decimal) else mark.value
    if result is None:
        return f"{mark.opponent}{mark.colour or ':'}?{mark.text}" if mark.opponent else f"?{mark.text}"
    if mark.opponent is not None:
        if result is Result.WIN and reply and reply.value is Result.FORFEIT_LOSS:
            result = Result.FORFEIT_WIN  # often only the absent player's cell is marked
        return write_cell([Side(mark.opponent, result, mark.colour)])
    if mark.bye:
        return write_cell([Side(None, result or Result.WIN)])
    scored = result is Result.FORFEIT_WIN or (result in OVER_THE_BOARD and result is not Result.LOSS)
    return write_cell([Side(None, result)]) if scored else ""


def _mark_double_forfeits(rows: dict[int, Row], marks: Marks, scoring: Scoring, log: Log) -> None:
    """Two zeros might be a slip. They are a double forfeit only where both players' totals bear them out."""
    for no in rows:
        for round, mark in enumerate(marks[no]):
            reply = _reply(marks, no, round) if mark.value == 0 else None
            if not (reply and reply.value == 0 and mark.opponent and mark.opponent > no and mark.opponent in rows):
                continue
            if all(rows[own].total == points(rows[own], scoring) for own in (no, mark.opponent)):
                log.add(warning("read_as_double_forfeit", rows[no].place(round + 1), name=rows[mark.opponent].name))
                for own, side in ((no, mark), (mark.opponent, reply)):
                    rows[own] = with_cell(rows[own], round + 1, [Side(side.opponent, Result.FORFEIT_LOSS, side.colour)])


def with_cell(row: Row, round: int, sides: Iterable[Side]) -> Row:
    return replace(row, cells=(*row.cells[: round - 1], write_cell(sides), *row.cells[round:]))
