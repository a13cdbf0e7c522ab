"""A table's cells call the players by a column of numbers, by their rank, or by the order of the rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from federation.core.findings import error
from tournaments.formats.roster import Roster, RosterRow
from tournaments.formats.table import Column
from tournaments.formats.values import number_in

Numbers = Sequence[int | None]
CLEARLY_BETTER = 0.3


def numbered(roster: Roster, entrants: list[RosterRow], fit: Callable[[Numbers], float]) -> list[RosterRow]:
    """`fit` gives the share of the cells that make sense under a numbering. Stops on any error so far."""
    candidates: list[tuple[Column | None, Numbers]] = [
        (column, [number_in(roster.table.text(entrant.lines[0], column)) for entrant in entrants])
        for column in roster.numbers
    ]
    ranks = [entrant.row.rank for entrant in entrants]
    if None not in ranks and len(set(ranks)) == len(ranks):
        candidates.append((None, ranks))
    candidates.append((None, range(1, len(entrants) + 1)))
    column, numbers = candidates[0]
    if column and len(roster.numbers) == 1:
        _check_column(roster, entrants, column)
        roster.log.stop_on_errors()
    if not roster.exact:
        # The stated numbers stand despite a few wrong cells, which are then shown for what they are.
        handicap = CLEARLY_BETTER if len(roster.numbers) == 1 else 0
        fits = [fit(numbers) - handicap * bool(index) for index, (_, numbers) in enumerate(candidates)]
        column, numbers = candidates[fits.index(max(fits))]
    if column and len(roster.numbers) > 1:
        _check_column(roster, entrants, column)
    roster.log.stop_on_errors()
    return [replace(e, row=replace(e.row, no=no or 0)) for e, no in zip(entrants, numbers, strict=True)]


def _check_column(roster: Roster, entrants: list[RosterRow], column: Column) -> None:
    table = roster.table
    first: dict[int, int] = {}
    for entrant in entrants:
        line = entrant.lines[0]
        text = table.text(line, column)
        if (number := number_in(text)) is None:
            if entrant.row.name and not entrant.is_dummy:
                wording = "unreadable_value.no" if text else "missing_number"
                roster.log.add(error(wording, table.place(line, column), text=text or entrant.row.name))
        elif first.setdefault(number, line) != line:
            other = table.cell(first[number], column)
            roster.log.add(error("repeated_number", table.place(line, column), number=number, other=other))


def mutual_share(opponents: Sequence[Sequence[int | None]]) -> Callable[[Numbers], float]:
    """It Rates a numbering by how many pairings both players state, given each player's opponent in each round."""

    def fit(numbers: Numbers) -> float:
        by_number = dict(zip(numbers, opponents, strict=True))
        mutual = [
            opponent != own and opponent in by_number and by_number[opponent][round] == own
            for own, rounds in by_number.items()
            for round, opponent in enumerate(rounds)
            if opponent
        ]
        return sum(mutual) / (sum(bool(opponent) for rounds in opponents for opponent in rounds) or 1)

    return fit
