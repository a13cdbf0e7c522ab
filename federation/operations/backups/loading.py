"""The tables are filled from an archive inside the caller's transaction. Indexes are built last, which is faster."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.db import connection
from django.db.models import Model

from federation.operations.backups.columns import NULL, fields_of, spelling, unescape
from federation.operations.backups.writing import CHUNK_BYTES, Meter

# Each gives a table, the statement that drops something of its, and the one that makes it again.
DROPPED_WHILE_LOADING = {
    "sqlite": """
        SELECT tbl_name, 'DROP INDEX "' || name || '"', sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL
    """,
    "postgresql": """
        SELECT conrelid::regclass::text, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
               format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
        FROM pg_constraint WHERE contype = 'f'
        UNION ALL
        SELECT indrelid::regclass::text, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
        FROM pg_index WHERE indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    """,
}


@contextmanager
def emptied(tables: list[str], meter: Meter, share: int) -> Iterator[None]:
    """`share` is how much of the meter building the indexes counts for."""
    with connection.cursor() as cursor:
        cursor.execute(DROPPED_WHILE_LOADING[connection.vendor])
        statements = [(drop, make) for table, drop, make in cursor.fetchall() if table in tables]
        for drop, _make in statements:
            cursor.execute(drop)
        for table in tables:
            cursor.execute(f'DELETE FROM "{table}"' if connection.vendor == "sqlite" else f'TRUNCATE "{table}"')
        yield
        for _drop, make in statements:
            cursor.execute(make)
            meter.add(share // len(statements))


def load_table(model: type[Model], source: IO[bytes], meter: Meter) -> int:
    """Returns the number of rows."""
    fields = fields_of(model)
    target = '"{}" ({})'.format(model._meta.db_table, ", ".join(f'"{field.column}"' for field in fields))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for chunk in _whole_lines(source, meter):
                    copy.write(chunk)
            return int(cursor.rowcount)
        insert = f"INSERT INTO {target} VALUES ({', '.join('?' * len(fields))})"
        return int(connection.connection.executemany(insert, _rows(model, source, meter)).rowcount)


def _whole_lines(source: IO[bytes], meter: Meter) -> Iterator[bytes]:
    while chunk := source.read(CHUNK_BYTES) + source.readline():
        meter.add(len(chunk))
        yield chunk


def _rows(model: type[Model], source: IO[bytes], meter: Meter) -> Iterator[list[Any]]:
    """SQLite itself turns text into the column's kind of number."""
    readers = [(place, read) for place, field in enumerate(fields_of(model)) if (read := spelling(field).read)]
    for chunk in _whole_lines(source, meter):
        for line in chunk.decode().split("\n")[:-1]:
            row: list[Any] = [
                text if "\\" not in text else None if text == NULL else unescape(text) for text in line.split("\t")
            ]
            for place, read in readers:
                row[place] = row[place] and read(row[place])
            yield row
