"""A pasted entry list has one player to a line, with a name, a unit and an ID in any order, among other things."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import QuerySet

from federation.core.names import name_key, tidy, unit_key
from federation.core.tables.headers import shared_columns
from federation.register.models import Player, Unit
from federation.register.queries.titles import title_key, titles_by_spelling
from tournaments.crosstable.draft import Row
from tournaments.formats.values import sex_in

SEPARATORS = re.compile(r"[\t,;|]")
QUOTED = re.compile(r'"([^"]*)"')
SERIAL = re.compile(r"\d{1,4}")
RATING = re.compile(r"([1-3])[ .]?(\d{3})(?:\.0+)?分?")  # also as a spreadsheet formats it
GROUPED = re.compile(r"(?<![\d,.])([1-3]),(\d{3})(?![\d,])")
NUMBERING = re.compile(r"^\s*\d+[.、)](?!\d)")
# A date, a telephone or identity card's number, an address for mail, an age or an age group.
PERSONAL = re.compile(r"\d+[-/.年]\d[\d\-/.月日]*|\d+年|\+[\d\-]+|\d{7,}x?|\S+@\S+|\d+[岁歲]|u\d\d?|.*[:].*", re.I)
NOT_A_NAME = re.compile(r"[-—/无無]|unrated|.*(?:大师|棋士|[组段级])|[nw]?[gifc]m", re.IGNORECASE)
CAPTION = re.compile(
    r"名单|报名|.杯|...赛|.赛..|^参赛|.组$|^[共合总]计?\d|:$|^(?:领队|教练|注|备注|日期|时间|地点)\w?:"
    r"|entries|entrylist|players|participants|championship|tournament|(?:19|20)\d\d年?.*(?:open|cup)|(?:open|cup)\d*$"
)
SEX_WORDS = ("男", "女", "m", "f", "male", "female")
BATCH = 5000


@dataclass(frozen=True)
class EntryLine:
    text: str
    row: Row | None = None  # None for a title or a header
    rating: int | None = None  # as typed, which the list in force overrules


def read_entry_list(text: str) -> list[Row]:
    return [line.row for line in read_entry_lines(text) if line.row]


def read_entry_lines(text: str, among: QuerySet[Player] | None = None) -> list[EntryLine]:
    """Under a header that fits, the columns tell what a cell is. Otherwise each word is told by itself."""
    lines = [(line.strip(), cells) for line in text.splitlines() if any(cells := _cells(line))]
    players = Player.objects.all() if among is None else among
    known = _Known([[word for cell in cells for word in _words(cell)] for _, cells in lines], players)
    header_at = next((index for index, (_, cells) in enumerate(lines) if _is_header(cells)), -1)
    header: list[str] = []
    read, count = [], 0
    for index, (line, cells) in enumerate(lines):
        if _is_header(cells):
            header = cells
        elif known.names_someone(cells) or not _is_caption(cells, above_header=index < header_at):
            count += 1
            is_parted = SEPARATORS.search(unicodedata.normalize("NFKC", line))
            columns = _under(header, cells) if is_parted and len(cells) == len(header) else {}
            read.append(EntryLine(line, *known.entry(count, columns if known.fits(columns) else cells)))
            continue
        read.append(EntryLine(line))
    return read


def _cells(line: str) -> list[str]:
    if re.search(r"[\t，；;| ]", line):  # a comma is not all that parts the cells, so it may part thousands
        line = GROUPED.sub(r"\1\2", line)
    line = NUMBERING.sub("", unicodedata.normalize("NFKC", line))
    cells = SEPARATORS.split(QUOTED.sub(lambda quoted: SEPARATORS.sub(" ", quoted[1]), line))
    return [cell.strip() for cell in cells] if SEPARATORS.search(line) else _words(cells[0])


def _words(text: str) -> list[str]:
    return re.sub(r"[()、【】\[\]]", " ", text).split()


def _is_header(cells: list[str]) -> bool:
    return "name" in shared_columns([*cells, *map("".join, pairwise(cells))])  # 姓 名 may be padded


def _is_caption(cells: list[str], above_header: bool) -> bool:
    filled = list(filter(None, cells))
    if above_header or not any(map(str.isalnum, "".join(filled))):
        return True
    if any(cell.lower() in SEX_WORDS for cell in filled):
        return False
    # A player's line may end in an age group, so in Chinese only its beginning tells.
    words = filled if filled[0].isascii() else filled[:1]
    return bool(CAPTION.search(name_key("".join(words))))


def _under(header: list[str], cells: list[str]) -> dict[str, str]:
    found = {column: cells[indexes[0]] for column, indexes in shared_columns(header).items()}
    either = [cell for heading, cell in zip(header, cells, strict=True) if name_key(heading) == "编号"]
    return {"number": "".join(either[:1]), **found}


class _Known:
    """It says what the register knows of a list's words."""

    def __init__(self, lines: Sequence[list[str]], among: QuerySet[Player]) -> None:
        numbered = list({word for words in lines for word in words if re.search(r"\d", word)})
        keys = list({name_key(name) for words in lines for name, _ in _runs(words)})
        self.players: dict[str, Player] = {}
        self.names: set[str] = set()
        for start in range(0, max(len(numbered), len(keys)), BATCH):
            with_id = among.filter(public_id__in=numbered[start : start + BATCH])
            self.players.update((player.public_id, player.kept) for player in with_id)
            named = among.filter(name_key__in=keys[start : start + BATCH])
            self.names.update(named.values_list("name_key", flat=True))
        self.units = set(Unit.objects.values_list("key", flat=True))
        self.titles = set(titles_by_spelling())

    def names_someone(self, cells: list[str]) -> bool:
        return any(name_key(cell) in self.names for cell in cells) and not cells[0].endswith(":")

    def fits(self, columns: Mapping[str, str]) -> bool:
        name = columns.get("name", "")
        return bool(name) and self._may_name(name) and unit_key(name) not in self.units

    def entry(self, no: int, cells: list[str] | Mapping[str, str]) -> tuple[Row, int | None]:
        if isinstance(cells, list):
            words = [word for cell in cells for word in self._parts(cell)]
            name, unit = self._name_and_unit(words)
            numbers = [word for word in words if re.search(r"\d", word) and word != unit]
            sex = next((word for word in words if word.lower() in SEX_WORDS), "")
            # Short numbers are serial numbers or ratings.
            id = next((word for word in numbers if not _is_other_number(word, has_name=bool(name))), "")
            ratings = numbers
        else:
            name, unit, sex, id = (cells.get(column, "") for column in ("name", "unit", "sex", "id"))
            numbers, ratings = [id, cells["number"]], [cells.get("rating", "")]
            id = id or ("" if SERIAL.fullmatch(cells["number"]) else cells["number"])
        name = tidy(name)
        with_id = [self.players[word] for word in numbers if word in self.players]
        if player := next((player for player in with_id if not name or player.name_key == name_key(name)), None):
            name, id = player.name, player.public_id
        typed = [int(rating[1] + rating[2]) for word in ratings if word != id and (rating := RATING.fullmatch(word))]
        return Row(no, name, id, tidy(unit), sex=sex_in(sex) or ""), next(reversed(typed), None)

    def _parts(self, cell: str) -> list[str]:
        """A cell that the register knows, or one in Latin letters, stays whole."""
        whole = name_key(cell) in self.names or unit_key(cell) in self.units or re.fullmatch(r"[A-Za-z .'-]+", cell)
        return [cell] if whole else _words(cell)

    def _name_and_unit(self, words: list[str]) -> tuple[str, str]:
        rest = [word for word in words if self._may_name(word)]
        unit = next((word for word in reversed(rest) if unit_key(word) in self.units), "") if words[1:] else ""
        if unit:
            rest.remove(unit)
        runs = _runs(rest)
        name, taken = next((run for run in runs if name_key(run[0]) in self.names), _first_name(rest))
        others = [word for index, word in enumerate(rest) if index not in taken]
        return name, unit or next(iter(others), "")  # one that the register doesn't know

    def _may_name(self, word: str) -> bool:
        if name_key(word) in self.names or unit_key(word) in self.units:
            return True
        other = word.lower() in SEX_WORDS or title_key(word) in self.titles or NOT_A_NAME.fullmatch(name_key(word))
        return not (other or re.search(r"[\d@:]", word))


def _is_other_number(word: str, has_name: bool) -> bool:
    return bool(SERIAL.fullmatch(word) or not word.isascii() or (has_name and PERSONAL.fullmatch(word)))


def _runs(words: list[str]) -> list[tuple[str, range]]:
    """It returns the names that up to three words in a row could spell, longest first."""
    spans = (range(start, start + size) for size in (3, 2, 1) for start in range(len(words) - size + 1))
    return [(" ".join(words[span.start : span.stop]), span) for span in spans]


def _first_name(words: list[str]) -> tuple[str, range]:
    """It reads the line of someone whom the register doesn't know. A Chinese name may be padded, and a Latin one
    has several words."""
    size = 1
    while size < len(words) and (words[size].isascii() if words[0].isascii() else len("".join(words[:size])) < 2):
        size += 1
    return " ".join(words[:size]), range(size)
