from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from ratings.national.engine.records import DRAW, LOSS, WIN, PlayedGame
from tournaments.crosstable.cells import OTHER_COLOUR, Result, Side, read_cell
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
        met: dict[tuple[int, int], int] = {}
        for round, side in sides_of(row):
            if side.opponent not in rows or side.opponent <= row.no or side.playoff or not side.played:
                continue
            earlier = met.get((round, side.opponent), 0)
            met[round, side.opponent] = earlier + 1
            colour = side.colour or _colour_by_opponent(rows[side.opponent].cell(round), row.no, earlier)
            score = HALF_POINTS[side.result]
            if colour == "b":
                games.append((side.opponent, row.no, WIN - score, round, True))
            else:
                games.append((row.no, side.opponent, score, round, bool(colour)))
    return games


def _colour_by_opponent(cell: str, no: int, earlier: int) -> str:
    """Either side may be the only one to give the colour. `earlier` counts their games before it in the round."""
    theirs = [side for side in read_cell(cell) or () if side.opponent == no and side.played and not side.playoff]
    return OTHER_COLOUR[theirs[earlier].colour] if earlier < len(theirs) else ""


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
