"""As a file, a table of points has a row for each band of ranks and a column for each level, or the reverse."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.errors import RefusalError
from federation.core.tables.headers import header_key
from federation.imports.columns import Column
from federation.imports.importer import NOT_READ, TableResource
from federation.imports.rows import Row
from federation.imports.running import read_whole
from federation.imports.widgets import between
from ratings.rankings.rules.results import Rules

MAX_BANDS, MAX_LEVELS, LAST_RANK, MAX_POINTS = 500, 20, 5000, 1_000_000
LEVEL = {"level", "级别", "等级", "赛事级别", "赛事等级", "积分级别"}
LEVEL_NAME = re.compile(r"(?:level\s*)?([^\W_]{1,8}?)\s*(?:[级級类類](?:赛事|賽事)?)?", re.IGNORECASE)
RANKS = re.compile(r"(?:并列|並列|=)?第?\s*([0-9]{1,6})\s*名?(?:\s*[-–—~至到]+\s*第?\s*([0-9]{1,6})\s*名?)?\.?")
MEDALS = {"冠军": "1", "亚军": "2", "季军": "3", "冠軍": "1", "亞軍": "2", "季軍": "3"}

Points = tuple[tuple[int, ...], dict[str, tuple[int, ...]]]  # as `Rules.last_ranks` and `Rules.points`


def read_ranks(text: str) -> tuple[int, int]:
    """A band is written like 3, 3-4, 第3至4名 or 冠军."""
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


class PointsResource(TableResource):
    ranks = Column(
        gettext_lazy("Rank"),
        ("名次", "起始名次", "名次起", "rank", "place", "from", "from rank"),
        read_ranks,
        required=True,
    )
    to = Column(gettext_lazy("To rank"), ("截止名次", "名次止", "to rank"), read_ranks)

    def is_sideways(self, cells: Sequence[str]) -> bool:
        return header_key(cells[0]) in LEVEL and any(cells[1:])

    def name_columns(self, headings: Sequence[str], known: list[str]) -> list[str]:
        if "ranks" not in known and not self.is_sideways(headings):
            return known
        known = known if "ranks" in known else ["ranks", *known[1:]]
        return [name or (self._level(text) if text else NOT_READ) for name, text in zip(known, headings, strict=True)]

    def _level(self, heading: str) -> str:
        level = read_level(heading)
        self.fields[level] = column = Column(level, (level,), between(0, MAX_POINTS))
        column.column_name = level
        return level

    def check_rows(self, rows: Sequence[Row]) -> None:
        before = 0
        for row in rows:
            first, last = row.values["ranks"][0], (row.values["to"] or row.values["ranks"])[1]
            if first != before + 1 or not first <= last <= LAST_RANK:
                message = _("The line for “%(ranks)s” should begin at rank %(next)s, and end by rank %(most)s.")
                row.refuse(message % {"ranks": row.cells["ranks"], "next": before + 1, "most": LAST_RANK})
            row.instance = before = last


def read_points(data: bytes) -> tuple[Points, list[str]]:
    rows, warnings = read_whole(PointsResource(), data)
    levels = [name for name in rows[0].cells if name not in ("ranks", "to")]
    if not 0 < len(levels) <= MAX_LEVELS or len(rows) > MAX_BANDS:
        message = _("The table needs 1 to %(levels)s levels, and 1 to %(bands)s lines of ranks.")
        raise RefusalError(message % {"levels": MAX_LEVELS, "bands": MAX_BANDS})
    if any(row.cells.keys() != rows[0].cells.keys() for row in rows):
        raise RefusalError(_("The file has several tables. Keep one."))
    points = {level: tuple(row.values[level] or 0 for row in rows) for level in levels}
    for level, column in points.items():
        if not column[0] or list(column) != sorted(column, reverse=True):
            message = _("At level %s the winner needs points, and no rank may earn more than the one above it.")
            raise RefusalError(message % level)
    return (tuple(row.instance for row in rows), points), warnings


def points_rows(rules: Rules) -> Iterator[list[object]]:
    """The ranks have two columns, since a spreadsheet would take 3-4 for a date."""
    yield [_("From rank"), _("To rank"), *rules.points]
    for band in rules.bands:
        yield [band.first, band.last, *band.points.values()]
