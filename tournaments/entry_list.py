"""A pasted entry list: one player to a line, with a name, a unit, an ID, in any order."""

import re
from collections.abc import Mapping, Set
from typing import Literal

from federation.models import Player, Unit
from federation.names import name_key, tidy, unit_key
from tournaments.report.draft import Row

SEPARATORS = re.compile(r"[\t,，;；|]")
HEADERS = {"姓名", "棋手", "name", "player"}
SEXES: dict[str, Literal["M", "F"]] = {"男": "M", "女": "F", "M": "M", "F": "F"}
SERIAL = re.compile(r"\d{1,4}")


def _words(line: str) -> list[str]:
    line = re.sub(r"^\s*\d+[.、)）](?!\d)", "", line)
    parts = SEPARATORS.split(line) if SEPARATORS.search(line) else re.sub(r"[()（）、]", " ", line).split()
    return [part.strip() for part in parts if part.strip()]


def read_entry_list(text: str) -> list[Row]:
    lines = [words for line in text.splitlines() if (words := _words(line))]
    lines = [words for words in lines if not HEADERS & set(map(name_key, words))]
    numbered = {word for words in lines for word in words if re.search(r"\d", word)}
    players = {player.public_id: player.kept for player in Player.objects.filter(public_id__in=numbered)}
    units = set(Unit.objects.values_list("key", flat=True))
    return [_row(no, words, players, units) for no, words in enumerate(lines, 1)]


def _row(no: int, words: list[str], players: Mapping[str, Player], units: Set[str]) -> Row:
    sex: Literal["M", "F", ""] = next((SEXES[word] for word in words if word in SEXES), "")
    numbers = [word for word in words if re.search(r"\d", word) and unit_key(word) not in units]
    rest = [word for word in words if word not in numbers and word not in SEXES]
    unit = next((word for word in reversed(rest) if unit_key(word) in units), "") if len(rest) > 1 or numbers else ""
    if not unit and len(rest) > 1 and len(rest[0]) > 1 and not rest[0].isascii():
        unit = rest[-1]  # one that the register doesn't know
    if unit:
        rest.remove(unit)
    name = tidy(" ".join(rest))

    known = [players[word] for word in numbers if word in players]
    if player := next((player for player in known if not name or player.name_key == name_key(name)), None):
        return Row(no, player.name, player.public_id, unit, sex=sex)
    # Short numbers are serial numbers or ratings.
    return Row(no, name, next((word for word in numbers if not SERIAL.fullmatch(word)), ""), unit, sex=sex)
