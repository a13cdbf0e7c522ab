"""A person checks a reading by one of its games."""

from federation.core.findings import Finding, note
from tournaments.crosstable.cells import Result
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import sides_of

TELLING = {Result.WIN: "won", Result.FORFEIT_WIN: "forfeit", Result.DRAW: "drew"}  # the most telling first


def game_at(draft: Draft, cell: str = "") -> Finding | None:
    """It returns the game that this cell of the file states, or else any that was won."""
    names = {row.no: row.name for row in draft.rows}
    rows = [row for row in draft.rows if cell and cell in row.cell_sources]
    games = [
        (row, round, side)
        for row in rows or draft.rows[:20]
        for round, side in sides_of(row)
        if side.opponent in names and side.result in TELLING and (not rows or row.place(round).cell == cell)
    ]
    if not games:
        return game_at(draft) if rows else None
    row, round, side = min(games, key=lambda game: (list(TELLING).index(game[2].result), game[1]))
    colour = f"_{side.colour}" if side.colour and side.result is Result.WIN else ""
    return note(f"example.{TELLING[side.result]}{colour}", round=round, name=row.name, other=names[side.opponent or 0])
