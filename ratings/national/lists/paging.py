"""A list's pages go by stored position, so a deep one costs no more than the first.

This is the busiest query of the site, and it is written by hand: the ORM would take longer to build it than the
database takes to answer.
"""

from collections import namedtuple
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import connection

from ratings.national.engine.records import quick_maker
from ratings.national.lists.queries import SHOWN, ListPageRow
from ratings.national.models import ListEntry, Revision

TABLE = ListEntry._meta.db_table
EARLIER = f"FROM {TABLE} o WHERE o.revision_id = %(opening)s AND o.player_id = e.player_id AND o.listed"
ACTIVITY = {"": "", "active": " AND idle = 0", "inactive": " AND idle > 0"}
Shown = namedtuple("Shown", (*SHOWN, "places_gained"))  # type: ignore[misc]


class Wanted(NamedTuple):
    revision: Revision
    sex: str
    unit: str = ""
    title: str = ""
    activity: str = ""
    only_new: bool = False  # not on the list before: newly rated, or risen above the floor


class Slice(NamedTuple):
    rows: list[ListPageRow]
    before: int | None  # the position that the previous page ends before
    after: int | None


def _read(wanted: Wanted, position: int, backwards: bool, most: int) -> list[Any]:
    sql = (
        f"SELECT {', '.join(SHOWN)}, (SELECT o.rank {EARLIER} AND o.sex = e.sex) - rank FROM {TABLE} e"
        " WHERE listed AND revision_id = %(key)s AND sex = %(sex)s"
        + " AND unit = %(unit)s" * bool(wanted.unit)
        + " AND title = %(title)s" * bool(wanted.title)
        + ACTIVITY[wanted.activity]
        + f" AND NOT EXISTS (SELECT 1 {EARLIER})" * wanted.only_new
        + (" AND position < %(at)s ORDER BY position DESC" if backwards else " AND position > %(at)s ORDER BY position")
        + " LIMIT %(most)s"
    )
    values = {"key": wanted.revision.pk, "opening": wanted.revision.opening_id, "at": position, "most": most}
    with connection.cursor() as cursor:
        cursor.execute(sql, {**values, "sex": str(wanted.sex), "unit": wanted.unit, "title": wanted.title})
        return list(map(quick_maker(Shown), cursor.fetchall()))


def slice_of(wanted: Wanted, titles: Mapping[str, str], size: int, after: int = 0, before: int = 0) -> Slice:
    is_empty = wanted.only_new and wanted.revision.opening_id is None
    found = [] if is_empty else _read(wanted, before or after, bool(before), size + 1)
    if before:
        page, more_before, more_after = found[:size][::-1], len(found) > size, True
    else:
        page, more_before, more_after = found[:size], bool(after), len(found) > size
    if not page:
        return Slice([], None, None)
    row_from = quick_maker(ListPageRow)
    rows = [row_from((entry, titles.get(entry.title, ""), entry.places_gained)) for entry in page]
    return Slice(rows, page[0].position if more_before else None, page[-1].position if more_after else None)
