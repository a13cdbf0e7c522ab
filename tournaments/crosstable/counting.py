"""Not every game that a draft holds counts in its standings (docs/reference/competitions.md)."""

from dataclasses import replace

from tournaments.crosstable.cells import Result, read_cell, write_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.games import sides_of


def counted(draft: Draft) -> Draft:
    """The latest round counts only once it is complete. An earlier board without a result counts as not paired."""
    annulled = {row.no for row in draft.rows if row.is_annulled}
    unfinished = {round for row in draft.rows for round, side in sides_of(row) if side.result is Result.PENDING}
    if not (annulled or unfinished):
        return draft
    latest = max((round for row in draft.rows for round, _side in sides_of(row)), default=0)
    rounds = latest - 1 if latest in unfinished else draft.rounds

    def cell(row: Row, round: int) -> str:
        sides = () if row.is_annulled else read_cell(row.cell(round)) or ()
        return write_cell(each for each in sides if each.result is not Result.PENDING and each.opponent not in annulled)

    rows = (replace(row, cells=tuple(cell(row, round) for round in range(1, rounds + 1))) for row in draft.rows)
    return replace(draft, rows=tuple(rows), rounds=rounds)
