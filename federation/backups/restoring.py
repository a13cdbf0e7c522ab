"""Loading an archive into an empty installation: all of it, or nothing."""

import shutil
import tempfile
import zlib
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel

from federation.access import operator
from federation.backups.loading import emptied, load_table
from federation.backups.schema import Migration, models_after
from federation.backups.writing import FORMAT, LEFT_EMPTY, Meter, note_in_audit_log
from federation.errors import RefusalError
from federation.models import Arbiter, Player, User
from federation.progress import Progress, no_progress

STAGING = "restoring-"


class Manifest(BaseModel):
    format: int
    made_at: datetime
    migrations: set[Migration]
    rows: dict[str, int]


def restore(path: Path, progress: Progress = no_progress) -> Manifest:
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read("manifest.json"))
            _require_empty()
            remove_leftovers()
            _load(archive, manifest, _migrate_to(manifest), progress)
    except (BadZipFile, KeyError, ValueError, EOFError, zlib.error) as fault:
        raise RefusalError(_("%s is damaged, or is not a backup of Dengji. Nothing was restored.") % path) from fault
    except (OSError, DatabaseError) as fault:
        raise RefusalError(_("Nothing was restored: %s") % fault) from fault
    call_command("migrate", verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)" if connection.vendor == "sqlite" else "ANALYZE")
    note_in_audit_log(operator().pk, gettext_noop("Restored a backup"), path)
    return manifest


def remove_leftovers() -> None:
    """A restore that was killed has left the uploads that it had unpacked."""
    for folder in settings.DENGJI_HOME.glob(f"{STAGING}*"):
        shutil.rmtree(folder)


def _require_empty() -> None:
    if User._meta.db_table in connection.introspection.table_names() and (
        Player.objects.exists() or Arbiter.objects.exists() or User.objects.filter(is_operator=False).exists()
    ):
        raise RefusalError(_("This installation holds data. Restore into a new DENGJI_HOME and a new database."))


def _migrate_to(manifest: Manifest) -> dict[str, type[Model]]:
    """An older version's archive loads into that version's tables, which are upgraded afterwards."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    known = {*loader.disk_migrations, *(old for each in loader.disk_migrations.values() for old in each.replaces)}
    if manifest.format > FORMAT or manifest.migrations - known:
        raise RefusalError(_("A newer version of Dengji made this backup. Upgrade first."))
    if loader.applied_migrations.keys() - manifest.migrations:
        raise RefusalError(_("An older version of Dengji made this backup. Restore it before running `migrate`."))
    wanted = manifest.migrations & loader.graph.nodes.keys()
    # Only the last ones: a target that another target needs would be taken as a request to migrate back to it.
    executor.migrate(sorted(each for each in wanted if not wanted & loader.graph.node_map[each].children))
    return models_after(loader, manifest.migrations)


def _load(archive: ZipFile, manifest: Manifest, models: dict[str, type[Model]], progress: Progress) -> None:
    size = sum(member.file_size for member in archive.infolist())
    meter = Meter(size + size // 2, progress)
    with (
        tempfile.TemporaryDirectory(dir=settings.DENGJI_HOME, prefix=STAGING) as staging,
        connection.constraint_checks_disabled(),
        transaction.atomic(),
    ):
        key = archive.read("secret-key").decode()
        for member in archive.infolist():
            if member.filename.startswith("uploads/"):
                archive.extract(member, staging)  # which keeps every name inside the folder
                meter.add(member.file_size)
        with emptied(list(models), meter, size // 2):
            for table in sorted(models.keys() - LEFT_EMPTY):
                with archive.open(f"tables/{table}.tsv") as source:
                    if load_table(models[table], source, meter) != manifest.rows[table]:
                        raise ValueError(table)
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
        if (uploads := Path(staging, "uploads")).is_dir():
            shutil.copytree(uploads, settings.MEDIA_ROOT, copy_function=shutil.move, dirs_exist_ok=True)
        (settings.DENGJI_HOME / "secret-key").write_text(key)
    progress(100)
