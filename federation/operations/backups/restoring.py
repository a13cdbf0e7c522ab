"""An archive is loaded into an empty installation whole, or not at all."""

import shutil
import tempfile
import zlib
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import FileField, Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.progress import Progress, no_progress
from federation.operations.backups import erasures
from federation.operations.backups.loading import emptied, load_table
from federation.operations.backups.manifest import FORMAT, NAME, Manifest, differences
from federation.operations.backups.schema import models_after
from federation.operations.backups.writing import LEFT_EMPTY, Meter, note_in_audit_log
from federation.privacy import erased_ids
from federation.register.models import Arbiter, Player
from federation.site.permissions import operator

STAGING = "restoring-"
MAX_NAMED = 20


class Restored(NamedTuple):
    manifest: Manifest
    missing_uploads: list[str]
    has_erased_ids: bool
    erasures: erasures.Reapplied


def restore(path: Path, progress: Progress = no_progress) -> Restored:
    folders = (path.parent, settings.BACKUP_FOLDER)
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(NAME))
            _require_empty()
            _require_intact(archive, manifest)
            listed = [row for folder in folders for row in erased_ids.read(folder)]
            remove_leftovers()
            _load(archive, manifest, _migrate_to(manifest), progress)
    except (BadZipFile, KeyError, ValueError, EOFError, zlib.error) as fault:
        raise RefusalError(_("%s is damaged, or is not a backup of Dengji. Nothing was restored.") % path) from fault
    except (OSError, DatabaseError) as fault:
        raise RefusalError(_("Nothing was restored: %s") % fault) from fault
    call_command("migrate", verbosity=0)
    missing, has_list = _missing_uploads(), any((folder / erased_ids.FILENAME).exists() for folder in folders)
    reapplied = erasures.reapply(listed, manifest.made_at)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)" if connection.vendor == "sqlite" else "ANALYZE")
    note_in_audit_log(operator().pk, gettext_noop("Restored a backup"), path)
    return Restored(manifest, missing, has_list, reapplied)


def remove_leftovers() -> None:
    """A restore that was killed has left the uploads that it had unpacked."""
    for folder in settings.DENGJI_HOME.glob(f"{STAGING}*"):
        shutil.rmtree(folder)


def _require_empty() -> None:
    if User._meta.db_table in connection.introspection.table_names() and (
        Player.objects.exists() or Arbiter.objects.exists() or User.objects.filter(is_operator=False).exists()
    ):
        raise RefusalError(_("This installation holds data. Restore into a new DENGJI_HOME and a new database."))


def _require_intact(archive: ZipFile, manifest: Manifest) -> None:
    if manifest.format == FORMAT and (names := differences(archive, manifest)):
        message = _("%(path)s is damaged, so nothing was restored. Files that are missing, changed or added: %(count)s")
        shown = (f"  {name}" for name in names[:MAX_NAMED])
        raise RefusalError("\n".join([message % {"path": archive.filename, "count": len(names)}, *shown]))


def _missing_uploads() -> list[str]:
    """Checksums can't show these: an older archive has none, and a file may have been lost before the backup."""
    fields = (field for model in apps.get_models() for field in model._meta.fields if isinstance(field, FileField))
    names = {name for field in fields for name in field.model._base_manager.values_list(field.name, flat=True)}
    return sorted(name for name in names if name and not Path(settings.MEDIA_ROOT, name).is_file())


def _migrate_to(manifest: Manifest) -> dict[str, type[Model]]:
    """An older version's archive loads into that version's tables, which are upgraded afterwards."""
    executor = MigrationExecutor(connection)
    loader, migrations = executor.loader, set(manifest.migrations)
    known = {*loader.disk_migrations, *(old for each in loader.disk_migrations.values() for old in each.replaces)}
    if manifest.format > FORMAT or migrations - known:
        raise RefusalError(_("A newer version of Dengji made this backup. Upgrade first."))
    if loader.applied_migrations.keys() - migrations:
        raise RefusalError(_("An older version of Dengji made this backup. Restore it before running `migrate`."))
    wanted = migrations & loader.graph.nodes.keys()
    # Only the last ones: a target that another target needs would be taken as a request to migrate back to it.
    executor.migrate(sorted(each for each in wanted if not wanted & loader.graph.node_map[each].children))
    return models_after(loader, migrations)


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
    settings.SECRET_KEY = key  # the list of erased IDs goes by it
    progress(100)
