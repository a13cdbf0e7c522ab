"""Each reader of a column's value gives None for text that it can't read."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from federation.core.findings import UnreadableError
from federation.core.names import name_key
from federation.core.tables.numbers import NUMERAL, numeral, read_decimal, read_int
from tournaments.crosstable.cells import COLOURS, Result, read_cell
from tournaments.crosstable.draft import MAX_NUMBER, MAX_PLAYERS, Identity
from tournaments.formats.headings import is_one_of

# What stands in place of an opponent, by what the round is then worth unless a result says otherwise.
ABSENCES = {
    Result.WIN: re.compile(r".*轮空.*|bye[a-z]?|空[号位台]?|虚拟|spielfrei|dummy|free"),
    Result.FORFEIT_WIN: re.compile(
        r"弃[权赛]?|弃权.|缺[席人]?|空缺|未到|退赛|absent|forfeit|walkover|default|noshow|withdrawn|vacant|noplayer"
    ),
    Result.PENDING: re.compile(r"(?:not|un)paired|nichtausgelost|[未不]编排|未配对|请假|无|none|no(?:opponent|game)"),
}
AROUND_ABSENCE = re.compile(r"本轮|对[手方]|[\W\d_]|(?:棋手|选手|胜|队)(?=\W*$)")
FORFEIT_WORD = re.compile(r"[弃棄][权權赛賽]|缺席|未到|forfeit|walkover|no.?show", re.IGNORECASE)
PLAYOFF_WORD = re.compile(r"加[赛賽]|play-?off|armageddon", re.IGNORECASE)
# These only suggest that a game should not be rated: 判负 is a late arrival's forfeit, or a ruling in a played game.
DOUBT_WORD = re.compile(
    r"(?<!超时)(?<!违例)(?<!犯规)判[负負]|[迟遲]到|[退缺罢][赛賽]|[请請]假|未[参參出][赛賽场場]|不[战戰]|不[计計]等?[级級]?分"
    r"|[无無]效|[决決][胜勝]|快棋(?![赛賽])|\bw[./]o\b|absent|default|withdr[ae]w|not played|unplayed",
    re.IGNORECASE,
)
CLOCK = re.compile(r"(?:1900-01-(\d\d) )?(上午)? ?(\d{1,4}):(0[0-3])(?::00)? ?(am|pm)?")
PART_OF_DAY = re.compile(r"0\.\d{6,}")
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


@lru_cache(maxsize=20_000)
def absence_in(text: str) -> Result | None:
    """It is for a word that stands for nobody, however it is bracketed or numbered: 【轮空】, BYE 2, not paired."""
    word = AROUND_ABSENCE.sub("", name_key(text[:60]))
    return next((worth for worth, words in ABSENCES.items() if words.fullmatch(word)), None)


def is_bye(text: str) -> bool:
    return absence_in(text) is Result.WIN


def colour_in(text: str) -> str:
    word = plain(text).removeprefix("执").rstrip("手方")
    return {**COLOURS, "red": "r", "white": "r", "black": "b", "□": "r", "■": "b"}.get(word, "")


@lru_cache(maxsize=20_000)
def unclocked(text: str) -> str:
    """A spreadsheet takes 2:0 for a time, which loses nothing. Any other text stays as it is."""
    if clock := CLOCK.fullmatch(plain(text)):
        days, morning, hours, minutes, half = clock.groups()
        hour = int(hours) % 12 + 12 * (half == "pm") if morning or half else int(hours)
        return f"{hour + 24 * int(days or 0)}:{int(minutes)}"
    if PART_OF_DAY.fullmatch(text) and abs((count := float(text) * 1440) - round(count)) < 0.01:
        return "{}:{}".format(*divmod(round(count), 60))
    return text


def is_given(text: str) -> bool:
    return plain(text) not in NOT_GIVEN


@lru_cache(maxsize=20_000)
def number_in(text: str) -> int | None:
    """It returns a player's number."""
    try:
        number = read_int(text)
    except UnreadableError:
        return None
    return number if 0 < number <= MAX_NUMBER else None


def count_in(text: str) -> int | None:
    return 0 if points_in(text) == 0 or flag_in(text) is False or text in ("无", "無") else number_in(text)


def ordinal_in(text: str) -> int | None:
    """It returns a rank or a board: 3, =3, 3-4, 第三名."""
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
    """It returns text for a draft's cell that is sure to be reported, even if it happens to look like notation."""
    return text if read_cell(text) is None else f"?{text}"
