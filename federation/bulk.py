"""The one writer for big tables: COPY on PostgreSQL, `executemany` on SQLite."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

WRITERS = 2


def write_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", list(rows))


def side_by_side(writes: Sequence[Callable[[], None]]) -> Iterator[None]:
    """Yields as each is done. PostgreSQL gives a connection one core, so a long run of writes takes two."""
    if connection.vendor != "postgresql" or connection.in_atomic_block or len(writes) <= WRITERS:
        yield from (write() for write in writes)
        return

    def on_own_connection(write: Callable[[], None]) -> None:
        try:
            write()
        finally:
            connection.close()

    with ThreadPoolExecutor(WRITERS) as writers:
        yield from writers.map(on_own_connection, writes)


def analyse(*models: type[Model], columns: Sequence[str] = ()) -> None:
    """Without fresh statistics, PostgreSQL takes a new list for a few rows, and sorts all of it for each page."""
    if connection.vendor == "postgresql":
        quote = connection.ops.quote_name
        only = f" ({', '.join(map(quote, columns))})" if columns else ""
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(quote(model._meta.db_table) + only for model in models)}")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Millions of tuples hold no cycles, but looking for some would take a third of the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
