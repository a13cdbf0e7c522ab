"""A crosstable's cell holds one player's side of that round's games.

    12r1  12b=  12w0   opponent, colour (r or w moves first), result
    12:1               the colour is not known
    12r+  12b-         a forfeit won, lost (both sides lose a double forfeit)
    12r                paired, and no result yet
    12r1; 12b=; 12r1p  several games; p marks a playoff game
    bye  bye=  bye0    a bye worth a win, a draw, nothing
    +  -               a forfeit with no opponent named

Cells are stored with 1, = and 0. They are typed and shown in the event's own points, where a win may be `12r2`.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from tournaments.crosstable.draft import Scoring


class Result(StrEnum):
    WIN = "1"
    DRAW = "="
    LOSS = "0"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PENDING = ""


OPPOSITE = {
    Result.WIN: Result.LOSS,
    Result.DRAW: Result.DRAW,
    Result.LOSS: Result.WIN,
    Result.FORFEIT_WIN: Result.FORFEIT_LOSS,
    Result.FORFEIT_LOSS: Result.FORFEIT_WIN,
    Result.PENDING: Result.PENDING,
}
OVER_THE_BOARD = (Result.WIN, Result.DRAW, Result.LOSS)
COLOURS = {"r": "r", "w": "r", "红": "r", "紅": "r", "先": "r", "b": "b", "黑": "b", "后": "b", "後": "b"}
OTHER_COLOUR = {"r": "b", "b": "r", "": ""}
SIGNS = {
    **dict.fromkeys(("胜", "勝"), Result.WIN),
    **dict.fromkeys(("=", "和", "1/2", "0.5", ".5", "0,5"), Result.DRAW),
    **dict.fromkeys(("0", "负", "負"), Result.LOSS),
    "+": Result.FORFEIT_WIN,
    "-": Result.FORFEIT_LOSS,
    "": Result.PENDING,
}
GAME = re.compile(rf"([0-9]{{1,5}})(?:\s*([{''.join(COLOURS)}])\s*:?|\s*:|\s|(?=[=+\-胜勝和负負]))\s*(.*?)\s*(p|加赛)?")
BYE = re.compile(r"(?:bye|轮空|輪空)\s*(.*)")
LOOKALIKES = str.maketrans("⁄−–—", "/---")


@dataclass(frozen=True)
class Side:
    opponent: int | None  # None for a bye, whose result is what it is worth
    result: Result
    colour: str = ""
    playoff: bool = False

    @property
    def played(self) -> bool:
        return self.opponent is not None and self.result in OVER_THE_BOARD

    def mirrored(self, own_no: int) -> "Side":
        """It returns the same game from the opponent's side."""
        return replace(self, opponent=own_no, result=OPPOSITE[self.result], colour=OTHER_COLOUR[self.colour])

    def points(self, scoring: Scoring) -> Decimal:
        if self.playoff:
            return Decimal(0)
        if self.result in (Result.WIN, Result.FORFEIT_WIN):
            return scoring.win
        return scoring.draw if self.result is Result.DRAW else Decimal(0)


def _plain(text: str) -> str:
    # A space keeps "12½" from becoming "121/2".
    return unicodedata.normalize("NFKC", text.replace("½", " ½")).translate(LOOKALIKES).strip().lower()


def read_result(text: str, scoring: Scoring = Scoring.ONE) -> Result | None:
    return {**SIGNS, str(scoring.draw): Result.DRAW, str(scoring.win): Result.WIN}.get(_plain(text))


def _read_side(text: str, scoring: Scoring) -> Side | None:
    if text in ("+", "-"):
        return Side(None, Result(text))
    if bye := BYE.fullmatch(text):
        worth = read_result(bye[1], scoring) if bye[1] else Result.WIN
        return Side(None, worth) if worth is not None and worth in OVER_THE_BOARD else None
    if (game := GAME.fullmatch(text)) and (result := read_result(game[3], scoring)) is not None:
        return Side(int(game[1]), result, COLOURS.get(game[2], ""), bool(game[4]))
    return None


@lru_cache(maxsize=50_000)
def read_cell(text: str, scoring: Scoring = Scoring.ONE) -> tuple[Side, ...] | None:
    """The result is None where the text can't be read."""
    parts = [part.strip() for part in _plain(text).split(";") if part.strip()]
    sides = tuple(side for part in parts if (side := _read_side(part, scoring)))
    return sides if len(sides) == len(parts) else None


def _write_side(side: Side, scoring: Scoring) -> str:
    result = str(side.result)
    if scoring is not Scoring.ONE:
        result = {Result.WIN: str(scoring.win), Result.DRAW: str(scoring.draw)}.get(side.result, result)
    if side.opponent is not None:
        return f"{side.opponent}{side.colour or ':'}{result}{'p' * side.playoff}"
    if side.result is Result.WIN:
        return "bye"
    return f"bye{result}" if side.result in OVER_THE_BOARD else result


def write_cell(sides: Iterable[Side], scoring: Scoring = Scoring.ONE) -> str:
    return "; ".join(_write_side(side, scoring) for side in sides)


def stored(typed: str, scoring: Scoring) -> str:
    """It returns what was typed in the event's own points, as it is kept."""
    sides = read_cell(typed, scoring)
    if sides is not None:
        return write_cell(sides)
    return typed.strip()


def shown(cell: str, scoring: Scoring) -> str:
    sides = read_cell(cell)
    return cell if sides is None else write_cell(sides, scoring)


def renumbered(cell: str, numbers: Mapping[int, int]) -> str:
    """A cell that can't be read, or that names nobody in `numbers`, is kept as text for the checks to find."""
    sides = read_cell(cell)
    if sides is None or any(side.opponent and side.opponent not in numbers for side in sides):
        return f"{cell}?"
    return write_cell(replace(side, opponent=side.opponent and numbers[side.opponent]) for side in sides)
