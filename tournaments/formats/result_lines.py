"""The news gives results one to a line, with no header: 孟岚 先胜 岳恩."""

import re
from dataclasses import replace

from federation.core.findings import Place, error, note
from federation.core.names import HAN, name_key
from federation.core.tables.sheet import Sheet
from tournaments.formats.headings import BLACK, RED, ROUND_IN_TITLE, Field, Meaning, round_in_title
from tournaments.formats.log import Log, excerpt
from tournaments.formats.results import is_result
from tournaments.formats.table import CAPTION, Column, SheetTable
from tournaments.formats.values import absence_in

HEADER = {
    "轮次": Meaning(Field.ROUND),
    "甲方单位": Meaning(Field.UNIT, side=RED),
    "甲方": Meaning(Field.NAME, side=RED),
    "结果": Meaning(Field.RESULT),
    "乙方单位": Meaning(Field.UNIT, side=BLACK),
    "乙方": Meaning(Field.NAME, side=BLACK),
}
BOARD = re.compile(r"^(?:第? ?[0-9]{1,4} ?[台桌][:：]?|[0-9]{1,4}[.、)）]|[0-9]{1,4} )\s*")
# Only these are safe to find with no spaces around them: 胜 and 和 are common in names.
JOINED_RESULT = re.compile(r"[先后後][胜勝和负負](?:[(（]\w+[)）])?")
LONGEST = 200


def table_of_lines(sheet: Sheet, log: Log) -> SheetTable | None:
    """Each line keeps its row, and the header comes after them all."""
    texts = {line: " ".join(filter(None, row)) for line, row in enumerate(sheet.rows) if any(row)}
    games = {line: game for line, text in texts.items() if len(text) < LONGEST and (game := _game(text))}
    if not any(game[3] for game in games.values()) or len(games) * 4 < len(texts):
        return None
    _refuse_other_games(texts, games, log)
    if with_unit := next((game for game in games.values() if game[1]), None):
        log.assume(note("assumed.unit_first", unit=with_unit[1], name=with_unit[2]))
    rows = [games.get(line) or ["", "", texts.get(line, ""), "", "", ""] for line in range(len(sheet.rows))]
    if any(game[0] for game in games.values()):
        _repeat_rounds(rows)
    for line in texts.keys() - games.keys():
        rows[line] = [texts[line], *[""] * (len(HEADER) - 1)]
    columns = [Column(index, *pair) for index, pair in enumerate(HEADER.items())]
    if not any(game[0] for game in games.values()):
        columns[0] = Column(0, "", Meaning())
    parted = replace(sheet, rows=[*rows, list(HEADER)], merged=(), spaced=False)
    return SheetTable(parted, columns, True, [len(rows)], lines=list(texts))


def _repeat_rounds(rows: list[list[str]]) -> None:
    """A round that is named before one game holds for those under it."""
    round = ""
    for row in rows:
        is_heading = not row[5] and round_in_title(row[2])
        row[0] = round = row[2] if is_heading else row[0] or round


def _game(text: str) -> list[str] | None:
    """It returns the cells under `HEADER`."""
    round = ""
    if titled := ROUND_IN_TITLE.match(text.lower()):
        round, text = titled[0], text[titled.end() :].lstrip(":： ")
    text = BOARD.sub("", text).rstrip("。；;")
    words = (
        JOINED_RESULT.sub(r" \g<0> ", text, count=1).split() if len(JOINED_RESULT.findall(text)) == 1 else text.split()
    )
    readings = [
        [round, *left, result, *right]
        for size in (3, 1)
        for start in range(1, len(words) - size)
        if is_result(result := " ".join(words[start : start + size]))
        if (left := _seat(words[:start])) and (right := _seat(words[start + size :]))
    ]
    if not readings and len(words) > 1 and absence_in(words[-1]) is not None and (seat := _seat(words[:-1])):
        return [round, *seat, "", "", words[-1]]
    return readings[0] if len(readings) == 1 else None


def _seat(words: list[str]) -> tuple[str, str] | None:
    """It returns the unit and the name. A Chinese name of two characters may be padded to the width of three."""
    if any(map(is_result, words)) or not all(any(map(str.isalpha, word)) for word in words):
        return None
    if not HAN.match(words[0]):
        return "", " ".join(words)
    if len(words) > 1 and len(words[-2]) == len(words[-1]) == 1:
        words = [*words[:-2], "".join(words[-2:])]
    return ("".join(words[:-1]), words[-1]) if len(words) < 3 else None


def _refuse_other_games(texts: dict[int, str], games: dict[int, list[str]], log: Log) -> None:
    """With no columns to go by, a line that isn't plainly a heading may be a game."""
    names = {name_key(game[index]) for game in games.values() for index in (2, 5)}
    first = min(games)
    for line, text in texts.items():
        if line in games:
            continue
        key = name_key(text[:LONGEST])
        is_heading = line < first or len(text.split()) < 3 or round_in_title(text) or CAPTION.search(text)
        if not is_heading or any(name in key for name in names if len(name) > 1):
            log.add(error("unreadable_line", Place(str(line + 1)), text=excerpt([text])))
