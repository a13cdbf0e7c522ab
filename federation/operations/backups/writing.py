"""A backup holds the database at one moment, the uploads and the secret key. It is made while the site runs."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.progress import Progress, no_progress
from federation.imports.models import UPLOADS_FOLDER
from federation.operations.backups import manifest
from federation.operations.backups.columns import NULL, fields_of, spelling
from federation.operations.backups.schema import models_after
from federation.site.permissions import Can, require

CHUNK_BYTES = 2**20
UNFINISHED = ".unfinished"
# A login that was ended after the backup must not come back with it.
# Nor does a table on its way through an import, which may be someone's bank statement.
LEFT_EMPTY = {"django_session", "federation_attempt", "federation_submission", "federation_upload"}


class Meter:
    """It turns amounts into whole percentages, and reports each once."""

    def __init__(self, total: int, progress: Progress) -> None:
        self.total, self.progress, self.done = max(total, 1), progress, 0

    def add(self, amount: int) -> None:
        before, self.done = self.done * 100 // self.total, self.done + amount
        if (percent := self.done * 100 // self.total) != before:
            self.progress(min(percent, 100))


def back_up(actor: User, target: Path, progress: Progress = no_progress) -> None:
    """The file appears only when it is whole, and only its owner can read it."""
    require(actor, Can.ADMINISTER)
    if target.exists():
        raise RefusalError(_("%s already exists. A backup never overwrites a file.") % target)
    try:
        handle, name = tempfile.mkstemp(UNFINISHED, f"{target.name}.", target.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                _write(file, progress)
                file.flush()
                os.fsync(handle)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as fault:
        why = {"path": target, "why": fault.strerror}
        raise RefusalError(_("The backup %(path)s can't be written: %(why)s") % why) from fault
    note_in_audit_log(actor.pk, gettext_noop("Made a backup"), target)


def note_in_audit_log(actor_id: int, action: str, archive: Path) -> None:
    AuditEntry.objects.create(
        actor_id=actor_id, action=action, subject_type="backup", subject_id=0, subject=archive.name
    )


def _write(file: IO[bytes], progress: Progress) -> None:
    made_at = timezone.now()  # before the snapshot, so that an erasure which it lacks counts as later
    # A connection of its own: its snapshot blocks no writer, and the job goes on reporting progress.
    with (
        closing(connections.create_connection("default")) as database,
        database.cursor() as cursor,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        is_sqlite = database.vendor == "sqlite"
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        loader = MigrationLoader(database)
        migrations = sorted(loader.applied_migrations)
        models = {name: model for name, model in models_after(loader, migrations).items() if name not in LEFT_EMPTY}
        counts = {name: _count(database, name) for name in models}
        # Listed after the snapshot began. A file is written before its row, and never changes.
        root = Path(settings.MEDIA_ROOT)
        uploads = [path for path in root.rglob("*") if path.is_file() and path.parent != root / UPLOADS_FOLDER]
        meter = Meter(sum(counts.values()) + len(uploads), progress)

        described = manifest.Manifest(format=manifest.FORMAT, made_at=made_at, migrations=migrations, rows=counts)

        def add(name: str, chunks: Iterable[bytes | bytearray]) -> None:
            described.checksums[name] = manifest.write_member(archive, name, chunks)

        add("secret-key", [settings.SECRET_KEY.encode()])
        lines_of = _sqlite_lines if is_sqlite else _postgresql_lines
        for name, model in models.items():
            add(f"tables/{name}.tsv", _chunks(lines_of(database, model), meter))
        for path in uploads:
            with suppress(FileNotFoundError), path.open("rb") as upload:
                name = f"uploads/{path.relative_to(settings.MEDIA_ROOT).as_posix()}"
                add(name, iter(partial(upload.read, CHUNK_BYTES), b""))
            meter.add(1)
        archive.writestr(manifest.NAME, described.model_dump_json(indent=1))


def _count(database: BaseDatabaseWrapper, table: str) -> int:
    with database.cursor() as cursor:
        cursor.execute(f'SELECT count(*) FROM "{table}"')
        return int(cursor.fetchone()[0])


def _chunks(lines: Iterator[Any], meter: Meter) -> Iterator[bytearray]:
    chunk = bytearray()
    for line in lines:
        chunk += line
        if len(chunk) > CHUNK_BYTES:
            yield chunk
            meter.add(chunk.count(b"\n"))
            chunk = bytearray()
    yield chunk
    meter.add(chunk.count(b"\n"))


def _postgresql_lines(database: BaseDatabaseWrapper, model: type[Model]) -> Iterator[Any]:
    columns = ", ".join(spelling(field).postgresql.format(f'"{field.column}"') for field in fields_of(model))
    with (
        database.cursor() as cursor,
        cursor.copy(f'COPY (SELECT {columns} FROM "{model._meta.db_table}") TO STDOUT') as copy,
    ):
        yield from copy


def _sqlite_lines(database: BaseDatabaseWrapper, model: type[Model]) -> Iterator[bytes]:
    """SQLite builds each line itself, which is several times faster than Python."""
    values = [spelling(field).sqlite.format(f'"{field.column}"') for field in fields_of(model)]
    line = " || char(9) || ".join(f"ifnull({value}, '{NULL}')" for value in values)
    for (text,) in database.connection.execute(
        f'SELECT CAST({line} || char(10) AS BLOB) FROM "{model._meta.db_table}"'
    ):
        yield text
