"""This module covers a squad as it is pasted or saved: an entry list whose lines may also give a birth date, a
section and a club."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from federation.core.findings import UnreadableError
from federation.core.names import name_key
from federation.core.tables.dates import read_date
from federation.core.tables.reader import read_sheets
from federation.core.wording import in_words
from federation.register.models import Club, Player
from tournaments.competitions.models import Section
from tournaments.crosstable.draft import Row
from tournaments.reports.entry_list import SEPARATORS, read_entry_lines

DATE_LIKE = re.compile(r"\d{1,4}[-/.年]\d{1,2}([-/.月]\d{1,4}日?|月)?( ?00:00(:00)?)?|(19|20)\d\d[01]\d[0-3]\d")
SECTION_LIKE = re.compile(r".+组|u\d\d?")
CLUB_LIKE = re.compile(r".+(小学|中学|学校|幼儿园|少年宫|俱乐部|棋[院社校馆])")
BRACKETED_SEX = re.compile(r"\(([男女])\)")
NEWCOMER_WORDS = {"新", "新棋手", "new", "newcomer"}


@dataclass
class SquadLine:
    text: str
    row: Row | None = None
    birth_date: date | None = None
    section: Section | None = None
    club: Club | None = None
    is_newcomer: bool = False  # whatever namesakes the register has
    fault: str = ""
    unknown_section: str = ""
    unknown_club: str = ""


def text_of_file(data: bytes) -> str:
    """It returns every sheet that is not hidden. A sheet's name stands above it, as it may name a section."""
    lines = []
    for sheet in (each for each in read_sheets(data) if each.rows and not each.hidden):
        lines += [f"{sheet.name}:"] * bool(sheet.name)
        for line, cells in enumerate(sheet.rows):
            lines.append("\t".join(" ".join(sheet.spread_text(line, index).split()) for index in range(len(cells))))
    return "\n".join(lines)


def read_squad(text: str, sections: Sequence[Section], known: QuerySet[Player]) -> list[SquadLine]:
    """A line that only names a section or a club applies to those below it."""
    named = {name_key(each.name): each for each in sections}
    clubs = Club.objects.select_related("unit").in_bulk(field_name="key")
    waiting: dict[str, deque[SquadLine]] = defaultdict(deque)
    heading, plain = SquadLine(""), []
    for typed in text.splitlines():
        line = SquadLine(typed)
        rest = _take_extras(line, named, clubs, known)
        if re.search(r"\w", rest):
            line.section, line.club = line.section or heading.section, line.club or heading.club
            line.unknown_section = line.unknown_section or ("" if line.section else heading.unknown_section)
            waiting[rest.strip()].append(line)
            plain.append(rest)
        elif line.section or line.unknown_section:
            heading = SquadLine(
                "", section=line.section, unknown_section=line.unknown_section, club=line.club or heading.club
            )
        else:
            heading.club = line.club or heading.club
    found = []
    for read in read_entry_lines("\n".join(plain), known):
        line = waiting[read.text].popleft()
        line.row = read.row
        found += [line] * bool(read.row)
    return found


def _take_extras(line: SquadLine, sections: dict[str, Section], clubs: dict[str, Club], known: QuerySet[Player]) -> str:
    """Returns the line with their cells left empty."""
    text = BRACKETED_SEX.sub(r" \1 ", unicodedata.normalize("NFKC", line.text))
    separator = SEPARATORS.search(text)
    cells = SEPARATORS.split(text) if separator else text.split()
    for index, cell in enumerate(each.strip().strip('"') for each in cells):
        key = name_key(cell).removesuffix(":")
        if key in sections:
            line.section = sections[key]
        elif key in clubs:
            line.club = clubs[key]
        elif key in NEWCOMER_WORDS:
            line.is_newcomer = True
        elif DATE_LIKE.fullmatch(cell) and not known.filter(public_id=cell).exists():
            try:
                line.birth_date = read_date(cell)
            except UnreadableError as fault:
                line.fault = in_words(fault.finding)
        elif SECTION_LIKE.fullmatch(key) and key not in ("分组", "小组", "报名组", "参赛组"):
            line.unknown_section = cell
        else:
            line.unknown_club = cell if CLUB_LIKE.fullmatch(key) else line.unknown_club  # it stays: it may be a unit
            continue
        cells[index] = ""
    return ("\t" if separator else " ").join(cells)
