"""Builds a fixture's data once in a run, and gives its rows to the later tests that ask for the same.

A snapshot lives in memory and is keyed by the rows that it was built on, the settings and the clock.
"""

from copy import deepcopy
from datetime import datetime
from functools import wraps
from typing import Any, NamedTuple

import time_machine
from django.conf import settings
from django.db import connection
from django.utils import timezone


class Snapshot(NamedTuple):
    changed_tables: dict[str, list[tuple]]
    arguments: tuple
    result: Any
    finished_at: datetime


_snapshots = {}


def _all_rows():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        any_rows = " UNION ALL ".join(f"SELECT '{t}' WHERE EXISTS (SELECT 1 FROM \"{t}\")" for t in tables)

        def fetch(sql):
            cursor.execute(sql)
            return cursor.fetchall()

        return {table: fetch(f'SELECT * FROM "{table}" ORDER BY 1') for (table,) in sorted(fetch(any_rows))}


def _put_back(tables):
    with connection.cursor() as cursor:
        for table, rows in tables.items():
            cursor.execute(f'DELETE FROM "{table}"')
            if rows:
                cursor.executemany(f'INSERT INTO "{table}" VALUES ({", ".join(["%s"] * len(rows[0]))})', rows)


def _copy(result, arguments, replacements):
    """What the result holds of the arguments is swapped, and the rest is copied."""
    return deepcopy(result, {id(old): new for old, new in zip(arguments, replacements, strict=True)})


def _circumstances():
    minute = timezone.now().replace(second=0, microsecond=0)
    return minute, repr([getattr(settings, name) for name in dir(settings) if name.isupper()])


def reused(build):
    """For a function that takes only fixtures, and changes nothing but the database and the uploads."""

    @wraps(build, updated=())
    def build_or_restore(*arguments):
        if not connection.in_atomic_block:
            return build(*arguments)  # with real transactions, foreign keys are checked row by row
        before = _all_rows()
        key = (build, _circumstances(), repr(before))
        if snapshot := _snapshots.get(key):
            _put_back(snapshot.changed_tables)
            if timezone.now() < snapshot.finished_at:  # the test set its clock, and no row may lie in its future
                time_machine.traveller_stack[-1].move_to(snapshot.finished_at)
            return _copy(snapshot.result, snapshot.arguments, arguments)
        result, after = build(*arguments), _all_rows()
        changed = {table: after.get(table, []) for table in before | after if before.get(table) != after.get(table)}
        _snapshots[key] = Snapshot(changed, arguments, _copy(result, arguments, arguments), timezone.now())
        return result

    return build_or_restore
