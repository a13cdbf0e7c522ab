"""The sheets beside an exported crosstable, for what belongs to the event and to no player."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from federation.findings import Place, UnreadableError, error
from federation.names import tidy
from federation.tables.reader import Sheet, cell_name
from ratings.engine.records import System
from tournaments.formats.log import check_round
from tournaments.formats.values import flag_in, number_in, ordinal_in
from tournaments.report.draft import Draft, Scoring, Stage, Team

T = TypeVar("T")
EVENT = ("Scoring", "Rounds", "Remarks")
STAGES = ("Stage", "System", "First round", "Double")
TEAMS = ("Team", "Team rank")
CELL_LENGTH = 30_000  # a little under what a spreadsheet's cell holds
BREAK = "¶"  # keeps the white space at the end of a piece of long remarks, and the start of the next


def extra_sheets(draft: Draft) -> dict[str, list[Sequence[object]]]:
    pieces = [draft.remarks[start : start + CELL_LENGTH] for start in range(0, len(draft.remarks), CELL_LENGTH)]
    if len(pieces) > 1:
        pieces = [f"{BREAK}{piece}{BREAK}" for piece in pieces]
    sheets: dict[str, list[Sequence[object]]] = {"Event": [EVENT, (draft.scoring.value, draft.rounds, *pieces)]}
    if draft.stages:
        stages = [(s.name, s.system.value, s.first_round, "yes" if s.double else "") for s in draft.stages]
        sheets["Stages"] = [STAGES, *stages]
    if draft.teams:
        sheets["Teams"] = [TEAMS, *((team.name, team.rank) for team in draft.teams)]
    return sheets


def kind_of_extra(sheet: Sheet) -> tuple[str, ...] | None:
    header = tuple(filter(None, sheet.rows[0])) if sheet.rows else ()
    return header if header in (EVENT, STAGES, TEAMS) and sheet.rows[0][0] else None


def with_extras(draft: Draft, sheets: Sequence[Sheet]) -> Draft:
    for sheet in sheets:
        lines = [line for line, row in enumerate(sheet.rows) if line and any(row)]
        if kind_of_extra(sheet) == EVENT and lines:
            draft = _with_event(draft, sheet, lines[0])
        elif kind_of_extra(sheet) == STAGES:
            draft = replace(draft, stages=tuple(_stage(sheet, line) for line in lines))
        elif kind_of_extra(sheet) == TEAMS:
            draft = replace(draft, teams=tuple(_team(sheet, line) for line in lines))
    return draft


def padded(draft: Draft, rounds: int) -> Draft:
    """With rounds in which nothing is entered yet."""
    rounds = max(rounds, draft.rounds)
    rows = tuple(replace(row, cells=row.cells + ("",) * (rounds - len(row.cells))) for row in draft.rows)
    return replace(draft, rows=rows, rounds=rounds)


def _with_event(draft: Draft, sheet: Sheet, line: int) -> Draft:
    scoring = _value(sheet, line, 0, {scoring.value: scoring for scoring in Scoring}.get, "scoring")
    rounds = _value(sheet, line, 1, lambda text: 0 if text in ("", "0") else number_in(text), "round")
    check_round(rounds, f"{sheet.name}!{cell_name(line, 1)}")
    pieces = list(filter(None, sheet.rows[line][2:]))
    remarks = "".join(piece.removeprefix(BREAK).removesuffix(BREAK) if pieces[1:] else piece for piece in pieces)
    return replace(padded(draft, rounds), scoring=scoring, remarks=remarks)


def _stage(sheet: Sheet, line: int) -> Stage:
    return Stage(
        name=sheet.rows[line][0],
        system=_value(sheet, line, 1, {system.value: system for system in System}.get, "system"),
        first_round=_value(sheet, line, 2, number_in, "round"),
        double=_value(sheet, line, 3, flag_in, "flag"),
    )


def _team(sheet: Sheet, line: int) -> Team:
    name, rank = sheet.rows[line][:2]
    return Team(tidy(name), _value(sheet, line, 1, ordinal_in, "rank") if rank else None)


def _value(sheet: Sheet, line: int, column: int, read: Callable[[str], T | None], kind: str) -> T:
    text = sheet.rows[line][column]
    if (value := read(text)) is None:
        place = Place(f"{sheet.name}!{cell_name(line, column)}")
        raise UnreadableError(error(f"unreadable_value.{kind}", place, text=text))
    return value
