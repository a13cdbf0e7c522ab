"""This module applies the grid's edits to a draft."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from federation.core.findings import Finding, UnreadableError, error
from federation.core.names import tidy
from federation.core.numbers import plain
from federation.core.tables.controls import without_controls
from federation.core.tables.numbers import read_decimal, read_int
from tournaments.crosstable.cells import Result, Side, read_cell, read_result, shown, stored, write_cell
from tournaments.crosstable.changes import AddRow, Change, Edit, RemoveRow, SetField
from tournaments.crosstable.draft import MAX_NUMBER, MAX_PLAYERS, MAX_ROUNDS, Draft, Identity, Row, Scoring
from tournaments.crosstable.round_robin import laid_out

MAX_TEXT = {"id": 32, "note": 500, "remarks": 10_000}
DEFAULT_MAX_TEXT = 100


@dataclass(frozen=True)
class Rejection:
    index: int  # of the change
    finding: Finding
    theirs: str | None = None  # what someone else has put there meanwhile


class ConflictError(Exception):
    def __init__(self, theirs: str) -> None:
        self.theirs = theirs


def _count(text: str, most: int = MAX_NUMBER) -> int:
    if not 1 <= (number := read_int(text)) <= most:
        raise UnreadableError(error("edit_refused.range", text=text, most=most))
    return number


def _sex(text: str) -> str:
    return {"": "", "M": "M", "F": "F"}[text]


ROW_FIELDS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("name", "unit", "team"), tidy),
    **dict.fromkeys(("id", "note"), str),
    **dict.fromkeys(("rank", "board"), lambda text: _count(text) if text else None),
    "total": lambda text: read_decimal(text) if text else None,
    "adjustment": lambda text: read_decimal(text or "0"),
    "reserve": bool,
    "identity": Identity,
    "sex": _sex,
}
DRAFT_FIELDS: dict[str, Callable[[str], Any]] = {
    "remarks": str,
    "scoring": Scoring,
    "rounds": lambda text: _count(text, MAX_ROUNDS),
}


def field_text(owner: Row | Draft, field: str) -> str:
    value = getattr(owner, field)
    if isinstance(value, Decimal):
        return plain(value) if value or field == "total" else ""
    return "1" if value is True else str(value or "")


def apply_edit(draft: Draft, edit: Edit, double: bool = False) -> tuple[Draft, list[Rejection]]:
    """A change that can't be made is handed back; the others are made."""
    editor = _Editor(draft, edit.scoring, double)
    rejections = []
    for index, change in enumerate(edit.changes):
        try:
            editor.apply(change)
        except UnreadableError as fault:
            rejections.append(Rejection(index, fault.finding))
        except ConflictError as conflict:
            rejections.append(Rejection(index, error("edit_conflict", theirs=conflict.theirs or "—"), conflict.theirs))
    return editor.finish(), rejections


class _Editor:
    def __init__(self, draft: Draft, scoring: Scoring, double: bool) -> None:
        self.draft, self.scoring, self.double = draft, scoring, double
        self.rows = {row.no: row for row in draft.rows}
        self.names = {row.no: row.name for row in draft.rows}
        self.typed: dict[tuple[int, int], str] = {}  # each cell set by this edit, with what it held before
        self.last_no = max(self.rows, default=0)
        self.people: Counter[object] | None = None  # counted when a row is first added, and again after other changes

    def apply(self, change: Change) -> None:
        if isinstance(change, RemoveRow) or getattr(change, "field", "") in ("id", "name", "unit"):
            self.people = None
        if isinstance(change, SetField):
            self._set(change)
        elif isinstance(change, AddRow):
            self._add(change)
        elif isinstance(change, RemoveRow):
            self._remove(change)
        else:
            self._lay_out()

    def finish(self) -> Draft:
        for (no, round), before in self.typed.items():
            if no in self.rows:
                self._mirror(no, round, before)
        rounds = max([self.draft.rounds, *(len(row.cells) for row in self.rows.values())])
        return replace(self.draft, rows=tuple(self.rows.values()), rounds=rounds)

    def _row(self, no: int, player: str) -> Row:
        if no not in self.rows or player not in (self.names.get(no), self.rows[no].name):
            raise UnreadableError(error("edit_refused.row_changed", no=no, name=player))
        return self.rows[no]

    def _read(self, readers: dict[str, Callable[[str], Any]], field: str, text: str) -> Any:
        if len(text) > (most := MAX_TEXT.get(field, DEFAULT_MAX_TEXT)):
            raise UnreadableError(error("edit_refused.long", most=most))
        try:
            return readers[field](without_controls(text).strip())
        except (KeyError, ValueError):
            raise UnreadableError(error("edit_refused.value", text=text)) from None

    def _set(self, change: SetField) -> None:
        if change.row is None:
            draft = self._with_field(self.draft, DRAFT_FIELDS, change)
            if any(any(row.cells[draft.rounds :]) for row in self.rows.values()) and change.field == "rounds":
                raise UnreadableError(error("edit_refused.round_in_use"))
            self.draft = draft
            return
        row = self._row(change.row, change.player)
        if not change.field.isdigit():
            self.rows[row.no] = self._with_field(row, ROW_FIELDS, change)
            return
        round, was = _count(change.field, MAX_ROUNDS), stored(change.was, self.scoring)
        cell = self._cell(change.value, was)
        if row.cell(round) not in (was, cell, change.was):
            raise ConflictError(shown(row.cell(round), self.scoring))
        self._type(row.no, round, cell)

    def _with_field(self, owner: Any, readers: dict[str, Callable[[str], Any]], change: SetField) -> Any:
        value = self._read(readers, change.field, change.value)
        if field_text(owner, change.field) != change.was and getattr(owner, change.field) != value:
            raise ConflictError(field_text(owner, change.field))
        return replace(owner, **{change.field: value})

    def _cell(self, typed: str, was: str) -> str:
        """A result typed alone goes to the cell's pairing: the first game without one, or its only game."""
        typed = self._read({"cell": str}, "cell", typed)
        sides, result = list(read_cell(was) or ()), read_result(typed, self.scoring)
        open_games = [i for i, side in enumerate(sides) if side.result is Result.PENDING or len(sides) == 1]
        if result and open_games and sides[open_games[0]].opponent:
            sides[open_games[0]] = replace(sides[open_games[0]], result=result)
            return write_cell(sides)
        return stored(typed, self.scoring)

    def _type(self, no: int, round: int, cell: str) -> None:
        self.typed.setdefault((no, round), self.rows[no].cell(round))
        self._put(no, round, cell)

    def _put(self, no: int, round: int, cell: str) -> None:
        cells = [*self.rows[no].cells, *[""] * round]
        cells[round - 1] = cell
        while cells and not cells[-1]:
            cells.pop()
        self.rows[no] = replace(self.rows[no], cells=tuple(cells))

    def _mirror(self, no: int, round: int, before: str) -> None:
        """It fills the opponent's cell, but never over another game, nor over what the same edit typed there."""
        sides = read_cell(self.rows[no].cell(round))
        if sides is None:
            return
        for opponent in {side.opponent for side in (*sides, *(read_cell(before) or ()))}:
            if opponent is None or opponent == no or opponent not in self.rows:
                continue
            cell = self.rows[opponent].cell(round)
            if cell and (opponent, round) in self.typed:
                continue
            theirs = read_cell(cell)
            if theirs is None and not re.match(rf"{no}\D", cell):
                continue
            others = [side for side in theirs or () if side.opponent != no]
            mirrored = [side.mirrored(no) for side in sides if side.opponent == opponent]
            if others and mirrored and len(others) == len(theirs or ()):
                continue
            if _is_double_forfeit(sides, theirs or (), no):
                continue
            self._put(opponent, round, write_cell([*others, *mirrored]))

    def _add(self, change: AddRow) -> None:
        no = self.last_no + 1
        if len(self.rows) >= MAX_PLAYERS or no > MAX_NUMBER:
            raise UnreadableError(error("edit_refused.full", most=MAX_PLAYERS))
        values = {f: self._read(ROW_FIELDS, f, text) for f, text in change.values.items() if not f.isdigit()}
        cells = {_count(f, MAX_ROUNDS): self._cell(text, "") for f, text in change.values.items() if f.isdigit()}
        row = Row(no, **{"name": "", **values})
        self.people = self.people or Counter(other.person for other in self.rows.values())
        if (row.id or row.name) and self.people[row.person]:
            raise UnreadableError(error("edit_refused.already_entered", name=row.name or row.id))
        self.rows[no], self.last_no = row, no
        self.people[row.person] += 1
        for round, cell in cells.items():
            self._type(no, round, cell)

    def _remove(self, change: RemoveRow) -> None:
        row = self._row(change.row, change.player)
        if [shown(cell, self.scoring) for cell in row.cells if cell] != [cell for cell in change.cells if cell]:
            raise UnreadableError(error("edit_refused.row_changed", no=row.no, name=row.name))
        for round, cell in enumerate(row.cells, 1):
            self._put(row.no, round, "")
            self._mirror(row.no, round, cell)
        del self.rows[row.no]
        if row.no == self.last_no:
            self.last_no = max(self.rows, default=0)

    def _lay_out(self) -> None:
        was_laid_out = any(any(row.cells) for row in self.rows.values())
        self.rows = {row.no: row for row in laid_out(list(self.rows.values()), self.double)}
        self.last_no = max(self.rows, default=0)
        if was_laid_out:
            self.draft = replace(self.draft, rounds=0)  # the new tables say how many there are


def _is_double_forfeit(own: tuple[Side, ...], theirs: tuple[Side, ...], no: int) -> bool:
    """Typing a forfeit loss opposite another leaves both."""
    return (
        len(own) == len(theirs) == 1
        and theirs[0].opponent == no
        and own[0].result is theirs[0].result is Result.FORFEIT_LOSS
    )
