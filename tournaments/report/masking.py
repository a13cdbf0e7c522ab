"""A report with some players, or all of them, made unrecognisable."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tournaments.report.cells import read_cell, write_cell
from tournaments.report.draft import Draft, Row


def masked(row: Row, name: str) -> Row:
    """Only the results are kept."""
    return Row(row.no, name, rank=row.rank, cells=row.cells, adjustment=row.adjustment)


def under_aliases(draft: Draft, rows: Sequence[tuple[Row, str]]) -> Draft:
    """Numbered again in the order given, since a start number tells of a rating. Teams and remarks go."""
    numbers = {row.no: no for no, (row, _alias) in enumerate(rows, 1)}
    renumbered = (
        replace(masked(row, alias), no=numbers[row.no], cells=tuple(_renumbered(cell, numbers) for cell in row.cells))
        for row, alias in rows
    )
    return Draft(tuple(renumbered), draft.rounds, draft.scoring, draft.stages)


def _renumbered(cell: str, numbers: Mapping[int, int]) -> str:
    return write_cell(
        replace(side, opponent=side.opponent and numbers[side.opponent]) for side in read_cell(cell) or ()
    )
