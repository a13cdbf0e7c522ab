"""A report's results must agree with themselves. This needs neither the register nor the event."""

from collections.abc import Iterator

from federation.core.findings import Finding, error, warning
from federation.core.names import has_markup
from tournaments.checks.unreadable import unreadable_result
from tournaments.crosstable.cells import OPPOSITE, Result, Side, read_cell, shown
from tournaments.crosstable.draft import Draft, Identity, Row
from tournaments.crosstable.games import points


def check_consistency(draft: Draft) -> list[Finding]:
    rows = {row.no: row for row in draft.rows}
    findings = [*_entered_twice(draft)]
    for row in draft.rows:
        if not row.name:
            findings.append(error("missing_name", row.place()))
        elif has_markup(row.name):
            findings.append(error("markup_in_name", row.place(), text=row.name))
        for round in range(1, len(row.cells) + 1):
            findings += _check_cell(draft, rows, row, round)
        if row.total is not None and row.total != (total := points(row, draft.scoring)):
            findings.append(warning("total_differs", row.place(), stated=f"{row.total:f}", counted=f"{total:f}"))
    return findings


def _entered_twice(draft: Draft) -> Iterator[Finding]:
    first: dict[object, Row] = {}
    for row in draft.rows:
        if row.identity is Identity.NEWCOMER and row.note and not row.id:
            continue  # newcomers have no IDs to tell them apart, so the note says that this is another person
        if (row.id or row.name) and first.setdefault(row.person, row) is not row:
            yield error("duplicate_player", row.place(), other=first[row.person].no)


def _check_cell(draft: Draft, rows: dict[int, Row], row: Row, round: int) -> Iterator[Finding]:
    sides = read_cell(row.cell(round))
    if sides is None:
        yield unreadable_result(row.cell(round), row.place(round))
        return
    for number in dict.fromkeys(side.opponent for side in sides if side.opponent is not None):
        if number == row.no:
            yield error("self_pairing", row.place(round))
        elif number not in rows:
            yield error("unknown_opponent", row.place(round), opponent=number)
        else:
            yield from _check_pairing(draft, row, rows[number], round, [s for s in sides if s.opponent == number])


def _check_pairing(draft: Draft, row: Row, opponent: Row, round: int, own: list[Side]) -> Iterator[Finding]:
    their_cell = read_cell(opponent.cell(round))
    if their_cell is None:
        return  # reported at that cell
    theirs = [side for side in their_cell if side.opponent == row.no]
    if theirs and opponent.no < row.no:
        return  # reported from the other side
    if not _agree(own, theirs):
        yield error(
            "results_disagree",
            row.place(round),
            own=shown(row.cell(round), draft.scoring),
            other=opponent.no,
            name=opponent.name,
            theirs=shown(opponent.cell(round), draft.scoring) or "—",
        )
    elif any(side.result is Result.PENDING for side in own):
        yield error("missing_result", row.place(round), name=opponent.name)


def _agree(own: list[Side], theirs: list[Side]) -> bool:
    """Games are compared in the order written."""
    if len(own) != len(theirs):
        return False
    for mine, other in zip(own, theirs, strict=True):
        double_forfeit = mine.result is other.result is Result.FORFEIT_LOSS
        if mine.result is not OPPOSITE[other.result] and not double_forfeit:
            return False
        if mine.playoff != other.playoff or (mine.colour and mine.colour == other.colour):
            return False
    return True
