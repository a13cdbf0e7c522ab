"""The small values in a report's columns. Each reader gives None for text that it can't read."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from federation.findings import UnreadableError
from federation.tables.numbers import read_decimal, read_int
from tournaments.formats.headings import NUMERAL, is_one_of, numeral
from tournaments.report.cells import read_cell
from tournaments.report.draft import MAX_NUMBER, MAX_PLAYERS, Identity

BYES = frozenset(("bye", "(bye)", "轮空", "(轮空)", "空", "空号", "spielfrei"))
NOT_GIVEN = frozenset(("", "-", "--", "—", "——", "–", "/", "n/a", "na"))
YES = frozenset(("1", "y", "yes", "true", "x", "p", "√", "✓", "是", "playoff", "加赛", "reserve", "替补"))
NO = NOT_GIVEN | {"0", "n", "no", "false", "否"}
SEXES: dict[str, Literal["M", "F"]] = {"m": "M", "male": "M", "男": "M", "f": "F", "w": "F", "female": "F", "女": "F"}
IDENTITIES = {
    "renamed": Identity.RENAMED,
    "改名": Identity.RENAMED,
    "newcomer": Identity.NEWCOMER,
    "新棋手": Identity.NEWCOMER,
}
ORDINAL = re.compile(rf"(?:=|t|并列|並列)?第?({NUMERAL})(?:[-~][0-9]{{1,4}})?(?:=|名|台|号|號|st|nd|rd|th)?")
PODIUM = {"冠军": 1, "冠軍": 1, "亚军": 2, "亞軍": 2, "季军": 3, "季軍": 3}
LOOKALIKES = str.maketrans("⁄−–—―∶", "/----:")


@lru_cache(maxsize=20_000)
def plain(text: str) -> str:
    halves = unicodedata.normalize("NFKC", text.replace("½", "\0")).replace("\0", "½")
    return halves.translate(LOOKALIKES).strip().lower()


def is_bye(text: str) -> bool:
    return is_one_of(text, BYES)


def is_given(text: str) -> bool:
    return plain(text) not in NOT_GIVEN


@lru_cache(maxsize=20_000)
def number_in(text: str) -> int | None:
    """A player's number."""
    try:
        number = read_int(text)
    except UnreadableError:
        return None
    return number if 0 < number <= MAX_NUMBER else None


def ordinal_in(text: str) -> int | None:
    """A rank or a board: 3, =3, 3-4, 第三名."""
    if ordinal := ORDINAL.fullmatch(plain(text).replace(" ", "")):
        return numeral(ordinal[1]) or None
    return PODIUM.get(text) or number_in(text)


@lru_cache(maxsize=20_000)
def points_in(text: str) -> Decimal | None:
    try:
        return read_decimal(text.removesuffix("分"))
    except UnreadableError:
        return None


def flag_in(text: str) -> bool | None:
    return True if is_one_of(text, YES) else False if is_one_of(text, NO) else None


def sex_in(text: str) -> Literal["M", "F"] | None:
    return SEXES.get(plain(text))


def identity_in(text: str) -> Identity | None:
    return IDENTITIES.get(plain(text))


def are_start_numbers(texts: Iterable[str]) -> bool:
    """编号 heads both start numbers and IDs. Start numbers are small, and run from 1 with few gaps."""
    given = {text for text in texts if any(map(str.isdigit, text))}
    highest = min(2 * len(given), MAX_PLAYERS)
    small = [text for text in given if 0 < (number_in(text) or 0) <= highest and not (len(text) > 3 and text[0] == "0")]
    return len(small) * 5 >= len(given) * 4 > 0


def unreadable(text: str) -> str:
    """Text for a draft's cell that is sure to be reported, even if it happens to look like notation."""
    return text if read_cell(text) is None else f"?{text}"
