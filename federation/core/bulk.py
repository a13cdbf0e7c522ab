"""Big tables are written by COPY on PostgreSQL, and by `executemany` on SQLite."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, groupby
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import Model
from msgspec.json import Encoder

from federation.core.progress import Progress
from federation.core.querysets import batches

WRITERS = 2
COPIED_AT_ONCE = 20_000
CELLS_INSERTED_AT_ONCE = 999  # which every build of SQLite allows


def write_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], **shared: int) -> None:
    """A cell is an integer, text, a date, a boolean or None. `shared` are the keys that all the rows have in common."""
    quote, keys = connection.ops.quote_name, tuple(shared.values())
    names = [quote(name) for name in (*shared, *columns)]
    target = f"{quote(model._meta.db_table)} ({', '.join(names)})"
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            for batch in batches(rows, COPIED_AT_ONCE):
                _copy(cursor, target, keys, batch)
        else:
            _insert(cursor, target, keys, len(columns), rows)


def _insert(
    cursor: CursorWrapper, target: str, keys: tuple[int, ...], width: int, rows: Iterable[Sequence[Any]]
) -> None:
    """SQLite opens a table's indexes anew for each statement, so each takes many rows."""
    marks = "(" + "%d, " * len(keys) % keys + ", ".join(["%s"] * width) + ")"
    for size, statements in groupby(batches(rows, CELLS_INSERTED_AT_ONCE // width), len):
        cells = [tuple(chain.from_iterable(batch)) for batch in statements]
        cursor.executemany(f"INSERT INTO {target} VALUES {', '.join([marks] * size)}", cells)


def _copy(cursor: CursorWrapper, target: str, keys: tuple[int, ...], rows: list[Sequence[Any]]) -> None:
    """Where nothing needs an escape, a row's JSON without its brackets is CSV, and far quicker to make."""
    lines = Encoder().encode_lines(rows)
    if b"\\" in lines:
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row((*keys, *row))
    else:
        start = b"%d," * len(keys) % keys
        with cursor.copy(f"COPY {target} FROM STDIN (FORMAT csv, NULL 'null')") as copy:
            copy.write(start + lines[1:-2].replace(b"]\n[", b"\n" + start))


class Writers(ExitStack):
    """PostgreSQL gives a connection one core, so a long run of writes takes two, and goes on beside the caller."""

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(WRITERS)
        self._waits: list[Callable[[], None]] = []
        self.callback(self._threads.shutdown, cancel_futures=True)

    def add(self, writes: Sequence[Callable[[], None]]) -> None:
        """Those that can't begin now are made in `finish`."""
        if connection.vendor != "postgresql" or connection.in_atomic_block or len(writes) <= WRITERS:
            self._waits += writes
        else:
            self._waits += (self._threads.submit(_on_own_connection, write).result for write in writes)

    def finish(self, progress: Progress) -> None:
        for done, wait in enumerate(self._waits, 1):
            wait()
            progress(done * 100 // len(self._waits))


def _on_own_connection(write: Callable[[], None]) -> None:
    try:
        write()
    finally:
        connection.close()


def analyse(*models: type[Model], column: str = "") -> None:
    """Without fresh statistics, PostgreSQL takes a new list for a few rows, and sorts all of it for each page.

    One `column` with few values needs only a small sample.
    """
    if connection.vendor != "postgresql":
        return
    quote = connection.ops.quote_name
    tables = ", ".join(quote(model._meta.db_table) + (f" ({quote(column)})" if column else "") for model in models)
    with transaction.atomic(), connection.cursor() as cursor:
        if column:
            cursor.execute("SET LOCAL default_statistics_target = 10")
        cursor.execute(f"ANALYZE {tables}")
