"""This module writes FIDE's Tournament Report File, and refuses a report that it would falsify."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from federation.core.findings import Place, UnreadableError, error
from tournaments.crosstable.cells import Result, read_cell
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import points

LARGEST_NUMBER = 9999
NAME_WIDTH, ID_WIDTH, TEAM_WIDTH = 33, 11, 32
COLOURS = {"r": "w", "b": "b", "": "-"}
BYES = {Result.WIN: "U", Result.DRAW: "H", Result.LOSS: "Z"}
SEXES = {"M": "m", "F": "w", "": " "}


@dataclass(frozen=True)
class TrfHeader:
    name: str
    place: str
    first_day: date
    last_day: date
    chief_arbiter: str
    other_arbiters: tuple[str, ...] = ()
    time_control: str = ""


def write_trf(draft: Draft, header: TrfHeader) -> bytes:
    teams: dict[str, list[Row]] = defaultdict(list)
    for row in sorted(draft.rows, key=lambda row: (row.reserve, row.board or LARGEST_NUMBER)):
        if row.team:
            teams[row.team].append(row)
    records = [
        ("012", header.name),
        ("022", header.place),
        ("042", f"{header.first_day:%Y/%m/%d}"),
        ("052", f"{header.last_day:%Y/%m/%d}"),
        ("062", str(len(draft.rows))),
        ("082", str(len(teams))),
        ("102", header.chief_arbiter),
        *(("112", name) for name in header.other_arbiters),
        ("122", header.time_control),
    ]
    lines = [
        *(f"{code} {_one_line(text)}" for code, text in records),
        *(_player(row) for row in draft.rows),
        *(_team(name, members) for name, members in teams.items()),
        f"### scoring {draft.scoring} rounds {draft.rounds}",
        *(f"### unit {row.no:4} {_one_line(row.unit)}" for row in draft.rows if row.unit),
    ]
    return "".join(f"{line}\r\n" for line in lines).encode()


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _fitted(text: str, width: int, place: Place) -> str:
    if len(text) > width:
        raise UnreadableError(error("not_in_trf.long", place, text=text, limit=width))
    return _one_line(text)


def _number(number: int, place: Place) -> str:
    if number > LARGEST_NUMBER:
        raise UnreadableError(error("not_in_trf.number", place, number=number, limit=LARGEST_NUMBER))
    return f"{number:4}"


def _player(row: Row) -> str:
    place = Place(row=row.no, player=row.name)
    if row.adjustment:
        raise UnreadableError(error("not_in_trf.adjustment", place, points=f"{row.adjustment:f}"))
    games = "".join(f"  {_game(row, round)}" for round in range(1, len(row.cells) + 1))
    name, id = _fitted(row.name, NAME_WIDTH, place), _fitted(row.id, ID_WIDTH, place)
    rank = _number(row.rank, place) if row.rank else ""
    person = f"{SEXES[row.sex]}    {name:{NAME_WIDTH}} {'':4} {'':3} {id:>{ID_WIDTH}} {'':10}"
    return f"001 {_number(row.no, place)} {person} {points(row, Scoring.ONE):4.1f} {rank:4}{games}"


def _game(row: Row, round: int) -> str:
    place = Place(row=row.no, player=row.name, round=round)
    sides = read_cell(row.cell(round))
    if sides is None:
        raise UnreadableError(error("not_in_trf.unreadable", place, text=row.cell(round)))
    if any(side.playoff for side in sides):
        raise UnreadableError(error("not_in_trf.playoff", place))
    if len(sides) > 1:
        raise UnreadableError(error("not_in_trf.games", place, games=len(sides)))
    if not sides:
        return " " * 8
    (side,) = sides
    if side.opponent is None:
        return f"0000 - {BYES.get(side.result, side.result)}"
    return f"{_number(side.opponent, place)} {COLOURS[side.colour]} {side.result or ' '}"


def _team(name: str, members: list[Row]) -> str:
    name = _fitted(name, TEAM_WIDTH, Place(row=members[0].no, player=members[0].name))
    return f"013 {name:{TEAM_WIDTH}}{' '.join(f'{row.no:4}' for row in members)}"
