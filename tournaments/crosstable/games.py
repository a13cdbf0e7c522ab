from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from ratings.national.engine.records import DRAW, LOSS, WIN, PlayedGame
from tournaments.crosstable.cells import Result, Side, read_cell
from tournaments.crosstable.draft import MAX_PLAYERS, Draft, Row, Scoring

HALF_POINTS = {Result.WIN: WIN, Result.DRAW: DRAW, Result.LOSS: LOSS}


def sides_of(row: Row) -> Iterator[tuple[int, Side]]:
    """It returns each readable side with its round."""
    return iter(_sides(row.cells))


def tally(row: Row) -> tuple[int, int, int]:
    """It returns won, drawn and lost over the board, playoff games aside."""
    return _tally(row.cells)


def points(row: Row, scoring: Scoring) -> Decimal:
    """It returns the row's total in the event's standings."""
    return sum((side.points(scoring) for _, side in _sides(row.cells)), row.adjustment)


# A report's checks go over each row a dozen times.
@lru_cache(maxsize=2 * MAX_PLAYERS)
def _sides(cells: tuple[str, ...]) -> tuple[tuple[int, Side], ...]:
    return tuple((round, side) for round, cell in enumerate(cells, 1) for side in read_cell(cell) or ())


@lru_cache(maxsize=2 * MAX_PLAYERS)
def _tally(cells: tuple[str, ...]) -> tuple[int, int, int]:
    counts = Counter(side.result for _, side in _sides(cells) if side.played and not side.playoff)
    return counts[Result.WIN], counts[Result.DRAW], counts[Result.LOSS]


def field_of(draft: Draft) -> list[Row]:
    """It returns those who played at least one game over the board."""
    return [row for row in draft.rows if any(tally(row))]


def played_games(draft: Draft) -> list[PlayedGame]:
    """It returns the games that can count, each once, between row numbers."""
    rows = {row.no: row for row in draft.rows}
    games = []
    for row in draft.rows:
        met: Counter[tuple[int, int]] = Counter()
        for round, side in sides_of(row):
            if not side.played or side.playoff or side.opponent not in rows or side.opponent <= row.no:
                continue
            # Either side may be the only one to give the colour.
            theirs = [
                other
                for other in read_cell(rows[side.opponent].cell(round)) or ()
                if other.opponent == row.no and other.played and not other.playoff
            ][met[round, side.opponent] :]
            met[round, side.opponent] += 1
            colour = side.colour or (theirs[0].mirrored(side.opponent).colour if theirs else "")
            score = HALF_POINTS[side.result]
            if colour == "b":
                games.append((side.opponent, row.no, WIN - score, round, True))
            else:
                games.append((row.no, side.opponent, score, round, bool(colour)))
    return games


def unplayed_games(draft: Draft) -> Iterator[tuple[int, int, str]]:
    """It returns row number, round and kind of each entry that can't count."""
    for row in draft.rows:
        for round, side in sides_of(row):
            if side.result in (Result.FORFEIT_WIN, Result.FORFEIT_LOSS):
                yield row.no, round, "forfeit"
            elif side.playoff or side.opponent is None:
                yield row.no, round, "playoff" if side.playoff else "bye"


def looks_double(draft: Draft) -> bool:
    """It says whether most pairs met more than once, as in a double round robin."""
    meetings = Counter(
        (row.no, side.opponent) for row in draft.rows for _, side in sides_of(row) if side.opponent and not side.playoff
    )
    return sum(count > 1 for count in meetings.values()) * 2 > len(meetings)
