"""The sheets beside an exported crosstable hold what belongs to the event and to no player."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from federation.core.findings import Place, UnreadableError, error
from federation.core.names import name_key, tidy
from federation.core.tables.chinese import in_script
from federation.core.tables.sheet import Sheet, cell_name
from ratings.national.engine.records import System
from tournaments.crosstable.draft import Draft, Scoring, Stage, Team
from tournaments.formats.log import check_round
from tournaments.formats.values import flag_in, number_in, ordinal_in

T = TypeVar("T")
EVENT = ("Scoring", "Rounds", "Remarks")
STAGES = ("Stage", "System", "First round", "Double")
TEAMS = ("Team", "Team rank")
CHINESE = {
    "Event": "赛事", "Scoring": "计分方式", "Rounds": "轮数", "Remarks": "说明",
    "Stages": "各阶段", "Stage": "阶段", "System": "赛制", "First round": "起始轮次", "Double": "双循环", "yes": "是",
    "swiss": "积分编排制", "round-robin": "循环赛", "team": "团体赛", "knockout": "淘汰赛",
    "Teams": "团体名次", "Team": "队名", "Team rank": "名次",
}  # fmt: skip
SYSTEMS = {system.value: system for system in System}
ENGLISH = {name_key(chinese): english for english, chinese in CHINESE.items()}
CELL_LENGTH = 30_000  # a little under what a spreadsheet's cell holds
BREAK = "¶"  # keeps the white space at the end of a piece of long remarks, and the start of the next


def extra_sheets(draft: Draft, language: str = "") -> dict[str, list[Sequence[object]]]:
    """It works in English, or in the Chinese of `language`."""

    def word(english: str) -> str:
        return in_script(CHINESE[english], language) if language else english

    pieces = [draft.remarks[start : start + CELL_LENGTH] for start in range(0, len(draft.remarks), CELL_LENGTH)]
    if len(pieces) > 1:
        pieces = [f"{BREAK}{piece}{BREAK}" for piece in pieces]
    stages = [(s.name, word(s.system.value), s.first_round, word("yes") if s.double else "") for s in draft.stages]
    sheets: dict[tuple[str, tuple[str, ...]], Sequence[Sequence[object]]] = {
        ("Event", EVENT): [(draft.scoring.value, draft.rounds, *pieces)],
        ("Stages", STAGES): stages,
        ("Teams", TEAMS): [(team.name, team.rank) for team in draft.teams],
    }
    return {word(name): [list(map(word, header)), *rows] for (name, header), rows in sheets.items() if rows}


def _english(text: str) -> str:
    return ENGLISH.get(name_key(text), text)


def kind_of_extra(sheet: Sheet) -> tuple[str, ...] | None:
    header = tuple(map(_english, filter(None, sheet.rows[0][:10]))) if sheet.rows else ()
    return header if header in (EVENT, STAGES, TEAMS) and sheet.rows[0][0] else None


def notation_of_export(sheets: Sequence[Sheet]) -> Scoring | None:
    """It returns the points that an exported crosstable's cells are written in: the event's own, if it is in
    Chinese."""
    for sheet in sheets:
        if kind_of_extra(sheet) == EVENT:
            is_chinese = sheet.rows[0][0] != EVENT[0]
            return with_extras(Draft(), [sheet]).scoring if is_chinese else Scoring.ONE
    return None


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
    """It includes rounds in which nothing is entered yet."""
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
        system=_value(sheet, line, 1, lambda text: SYSTEMS.get(_english(text)), "system"),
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
