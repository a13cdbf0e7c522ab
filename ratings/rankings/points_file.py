"""This module covers a table of points as text or a spreadsheet: a row for each band of ranks, a column for each
level."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError
from federation.core.tables.headers import header_key
from federation.core.tables.numbers import read_int
from federation.core.tables.reader import read_sheets
from federation.core.tables.sheet import hidden_rows_warning
from federation.core.wording import in_words
from ratings.rankings.rules.results import Rules

MAX_BYTES = 5 * 2**20
MAX_BANDS, MAX_LEVELS, LAST_RANK, MAX_POINTS = 500, 20, 5000, 1_000_000
RANK = {"rank", "ranks", "place", "from", "fromrank", "名次", "起始名次", "名次起"}
LAST = {"to", "torank", "截止名次", "名次止"}
LEVEL = {"level", "级别", "等级", "赛事级别", "赛事等级", "积分级别"}
LEVEL_NAME = re.compile(r"(?:level\s*)?([^\W_]{1,8}?)\s*(?:[级級类類](?:赛事|賽事)?)?", re.IGNORECASE)
RANKS = re.compile(r"(?:并列|並列|=)?第?\s*([0-9]{1,6})\s*名?(?:\s*[-–—~至到]+\s*第?\s*([0-9]{1,6})\s*名?)?\.?")
MEDALS = {"冠军": "1", "亚军": "2", "季军": "3", "冠軍": "1", "亞軍": "2", "季軍": "3"}
NOTHING = {"", "-", "—", "–", "/"}

Points = tuple[tuple[int, ...], dict[str, tuple[int, ...]]]  # as `Rules.last_ranks` and `Rules.points`


def read_ranks(text: str) -> tuple[int, int]:
    """It returns the first and the last of 3, 3-4, 第3至4名 or 冠军."""
    plain = unicodedata.normalize("NFKC", text).strip()
    found = RANKS.fullmatch(MEDALS.get(plain, plain))
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        message = _("“%s” is not a rank. Write it like 3 or 3-4; a spreadsheet may have turned 3-4 into a date.")
        raise RefusalError(message % text[:40])
    return int(found[1]), int(found[2] or found[1])


def read_level(text: str) -> str:
    """A, a and A级 are the same."""
    if found := LEVEL_NAME.fullmatch(unicodedata.normalize("NFKC", text).strip()):
        return found[1].upper()[:8]
    raise RefusalError(_("“%s” is not the name of a level. Use up to 8 letters or digits.") % text[:40])


def _from_header(data: bytes) -> list[list[str]]:
    """A table with a row for each level is turned round."""
    for sheet in read_sheets(data, max_bytes=MAX_BYTES):
        filled = [row for row in sheet.rows if any(row)]
        if sheet.hidden_rows and not sheet.hidden:  # a band that is left out would change its neighbours
            raise UnreadableError(hidden_rows_warning(sheet))
        for start, row in enumerate(filled):
            if (corner := header_key(row[0])) in RANK:
                return filled[start:]
            if corner in LEVEL:
                return [list(column) for column in zip(*filled[start:], strict=True) if any(column)]
    raise RefusalError(_("No header row was found. Begin the table with a line like: rank,A,B,C"))


def _points(text: str) -> int:
    points = 0 if text.strip("' ") in NOTHING else read_int(text)
    if not 0 <= points <= MAX_POINTS:
        raise RefusalError(_("Points are from 0 to %s.") % MAX_POINTS)
    return points


def _read(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Points:
    start = 2 if len(header) > 1 and header_key(header[1]) in LAST else 1
    columns = [index for index in range(start, len(header)) if header[index] or any(row[index] for row in rows)]
    if not (0 < len(columns) <= MAX_LEVELS and 0 < len(rows) <= MAX_BANDS):
        message = _("The table needs 1 to %(levels)s levels, and 1 to %(bands)s lines of ranks.")
        raise RefusalError(message % {"levels": MAX_LEVELS, "bands": MAX_BANDS})
    if not all(header[index] for index in columns):
        raise RefusalError(_("A line has more figures than the header has levels."))
    last_ranks = [0]
    for row in rows:
        first, last = read_ranks(row[0])
        last = read_ranks(row[1])[1] if start == 2 and row[1] else last
        if first != last_ranks[-1] + 1 or not first <= last <= LAST_RANK:
            message = _("The line for “%(ranks)s” should begin at rank %(next)s, and end by rank %(most)s.")
            raise RefusalError(message % {"ranks": row[0], "next": last_ranks[-1] + 1, "most": LAST_RANK})
        last_ranks.append(last)
    points = {read_level(header[index]): tuple(_points(row[index]) for row in rows) for index in columns}
    if len(points) < len(columns):
        raise RefusalError(_("A level has two columns. Remove one."))
    for level, column in points.items():
        if not column[0] or list(column) != sorted(column, reverse=True):
            message = _("At level %s the winner needs points, and no rank may earn more than the one above it.")
            raise RefusalError(message % level)
    return tuple(last_ranks[1:]), points


def read_points(data: bytes) -> Points:
    try:
        header, *rows = _from_header(data)
        return _read(header, rows)
    except UnreadableError as fault:
        raise RefusalError(in_words(fault.finding)) from fault


def points_rows(rules: Rules) -> Iterator[list[object]]:
    """It is for a spreadsheet, with the ranks in two columns: it would take 3-4 for a date."""
    yield [_("From rank"), _("To rank"), *rules.points]
    for band in rules.bands:
        yield [band.first, band.last, *band.points.values()]


def points_text(rules: Rules) -> str:
    lines = [[_("Rank"), *rules.points]]
    for first, last, points in rules.bands:
        lines.append([str(first) if first == last else f"{first}-{last}", *map(str, points.values())])
    return "\n".join(", ".join(line) for line in lines)
