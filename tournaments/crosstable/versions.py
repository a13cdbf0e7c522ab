"""Two versions of a report can be compared, even when a new upload has renumbered the players."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from federation.core.names import name_key, unit_key
from tournaments.crosstable.cells import read_cell, shown, write_cell
from tournaments.crosstable.draft import Draft, Row

ROW_FIELDS = ("id", "name", "unit", "rank", "adjustment", "note", "team", "board", "reserve", "identity", "sex")


@dataclass(frozen=True)
class Difference:
    field: str  # a field of Row or Draft, or "added", "removed" or "round"
    before: str = ""
    after: str = ""
    row: Row | None = None
    round: int | None = None


def _text(value: object) -> str:
    return str(value) if value else ""


def _settings(draft: Draft) -> dict[str, str]:
    return {
        "scoring": draft.scoring,
        "stages": "; ".join(f"{s.first_round}: {s.name} ({s.system}{' ×2' * s.double})" for s in draft.stages),
        "teams": "; ".join(f"{team.rank} {team.name}" for team in draft.teams if team.rank),
        "remarks": draft.remarks,
    }


def _pair_up(old: Draft, new: Draft) -> dict[int, Row]:
    """For each new row number, it gives that player's old row."""
    left, paired = {row.no: row for row in old.rows}, {}
    for key in (lambda r: r.id, lambda r: (name_key(r.name), unit_key(r.unit)), lambda r: r.no):
        known = {key(row): row for row in left.values() if key(row)}
        for row in new.rows:
            if row.no not in paired and (match := known.pop(key(row), None)):
                paired[row.no] = left.pop(match.no)
    return paired


def _in_new_numbers(cell: str, renumbered: dict[int, int], old: Draft, new: Draft) -> str:
    """An opponent who has left the report has no new number, and is named."""
    if (sides := read_cell(cell)) is None:
        return cell
    parts = []
    for side in sides:
        text = write_cell([side], new.scoring)
        if side.opponent:
            gone = (f"{row.name} " for row in old.rows if row.no == side.opponent)
            opponent = renumbered.get(side.opponent) or next(gone, side.opponent)
            text = f"{opponent}{text.removeprefix(str(side.opponent))}"
        parts.append(text)
    return "; ".join(parts)


def differences(old: Draft, new: Draft) -> Iterator[Difference]:
    paired = _pair_up(old, new)
    renumbered = {row.no: no for no, row in paired.items()}
    for row in new.rows:
        if (before := paired.get(row.no)) is None:
            yield Difference("added", row=row)
            continue
        for field in ROW_FIELDS:
            if getattr(before, field) != getattr(row, field):
                yield Difference(field, _text(getattr(before, field)), _text(getattr(row, field)), row)
        for round in range(1, max(old.rounds, new.rounds) + 1):
            sides = read_cell(before.cell(round)) or ()
            moved = tuple(replace(s, opponent=renumbered.get(s.opponent, 0)) if s.opponent else s for s in sides)
            if moved != read_cell(row.cell(round)):
                was_cell = _in_new_numbers(before.cell(round), renumbered, old, new)
                yield Difference("round", was_cell, shown(row.cell(round), new.scoring), row, round)
    yield from (Difference("removed", row=row) for row in old.rows if row.no not in renumbered)
    was = _settings(old)
    yield from (Difference(name, was[name], text) for name, text in _settings(new).items() if text != was[name])
