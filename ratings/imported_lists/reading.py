"""This module covers a file's rows, as they stand."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.names import read_name, tidy
from federation.core.tables.titles import sex_under
from federation.imports.players import RATING, SEXES, PlayerResource
from federation.imports.table import FileRow, read_table
from federation.imports.widgets import Cell, between, one_of, spelled
from federation.register.queries.titles import title_key, titles_by_spelling
from ratings.imported_lists.models import OldEntry

HEADERS = {
    "rank": ("名次", "排名", "位次"),
    **{column: PlayerResource.headers[column] for column in ("id", "name", "sex", "unit", "title", "rating")},
}
REQUIRED = ("name", "rating")
MAX_ROWS = 50_000
PROBLEMS_SHOWN = 20
READERS: dict[str, Callable[[str], Any]] = {
    "rank": between(1, 10**6),
    "name": read_name,
    "sex": one_of(SEXES),
    "rating": RATING,
}


def read_entries(data: bytes, sex: str = "", encoding: str = "") -> tuple[list[OldEntry], list[str]]:
    """It returns the rows and the warnings. `sex` is for a file that doesn't say. A missing rank is 0."""
    table = read_table(data, encoding, HEADERS, REQUIRED)
    if len(table.lines) > MAX_ROWS:
        raise RefusalError(_("An old list has at most %s rows.") % MAX_ROWS)
    titles, entries, problems = titles_by_spelling(), [], []
    for line, titled in _with_titled_sex(table.lines):
        try:
            entry = _entry(line, titled, sex)
        except ValueError as fault:
            problems.append(f"{_('line %s') % line.place}: {fault}")
        else:
            entry.title = title.code if (title := titles.get(title_key(entry.title))) else entry.title
            entries.append(entry)
    if problems:
        heading = _("Nothing was imported. Wrong rows: %s.") % len(problems)
        raise RefusalError("\n".join([heading, *problems[:PROBLEMS_SHOWN]]))
    return entries, table.warnings


def _with_titled_sex(lines: Iterable[FileRow]) -> Iterator[tuple[FileRow, str]]:
    """A title holds until another names a sex, or until a new table begins, as on the next sheet."""
    titled, sheet = "", ""
    for line in lines:
        is_new = line.place.rpartition(" ")[0] != sheet or (line.titles and line.values.get("rank") == "1")
        if (named := sex_under(line.titles)) is not None or is_new:
            titled = named or ""
        sheet = line.place.rpartition(" ")[0]
        yield line, titled


def _entry(line: FileRow, titled: str, sex: str) -> OldEntry:
    if line.overflows:
        raise ValueError(_("The row has more cells than the header, so its columns may have shifted."))
    values = {}
    for column, spellings in HEADERS.items():
        try:
            values[column] = Cell(READERS.get(column, tidy), column in REQUIRED).clean(line.values.get(column, ""))
        except ValueError as fault:
            raise ValueError(f"{spelled(column, spellings[0])}: {fault}") from fault
    # In a workbook, the line's place begins with its sheet's name.
    of_sheet = [code for code, (word, *_others) in SEXES.items() if word in line.place]
    return OldEntry(
        stated_id=values["id"] or "",
        name=values["name"],
        sex=values["sex"] or titled or (of_sheet[0] if len(of_sheet) == 1 else sex),
        unit=values["unit"] or "",
        title=values["title"] or "",
        rating=values["rating"],
        rank=values["rank"] or 0,
    )


def fill_in_ranks(entries: list[OldEntry]) -> None:
    """Men and women are ranked separately, and equal ratings share a rank."""
    ratings = {sex: sorted(entry.rating for entry in entries if entry.sex == sex) for sex in SEXES}
    for entry in entries:
        field = ratings[entry.sex]
        entry.rank = entry.rank or len(field) - bisect_right(field, entry.rating) + 1
