"""A table waits between the steps as an `Upload`. It may hold children's details, so it is kept only briefly."""

from collections.abc import Mapping
from datetime import timedelta
from functools import partial

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.imports import reading, running
from federation.imports.importer import Importer, kinds
from federation.imports.layouts import Layout
from federation.imports.models import SavedColumns, Upload
from federation.imports.reading import Table
from federation.imports.rows import Outcome
from federation.jobs import services as jobs

KEPT_FOR = timedelta(hours=3)


def waiting() -> QuerySet[Upload]:
    return Upload.objects.filter(received_at__gt=timezone.now() - KEPT_FOR)


def importer_of(upload: Upload) -> Importer:
    """It has no options yet. `read` gives it the upload's."""
    importer = kinds()[upload.kind](upload.user, upload.subject, upload.filename)
    importer.require_permission()
    return importer


@transaction.atomic
def receive(upload: Upload, data: bytes | None, filename: str = "") -> Upload:
    """A paste has no `filename`. Without `data`, the upload keeps its file."""
    if data is not None:
        _delete_file(upload)
        uploads.keep(upload.file, data)
        upload.filename, upload.encoding, upload.header_line, upload.columns = filename, "", None, {}
    upload.received_at = timezone.now()
    upload.save()
    return upload


def read(upload: Upload, importer: Importer) -> Table:
    options = importer.options_form(data=MultiValueDict(upload.options))
    if not options.is_valid():
        raise RefusalError(_("An option is no longer valid. Choose it again."))
    importer.options = options.cleaned_data
    saved = SavedColumns.objects.filter(user=upload.user, kind=upload.kind).values_list("headings_hash", "names")
    choices = dict(saved) | upload.columns
    table = reading.read(
        importer, uploads.content(upload.file), upload.encoding, choices, upload.header_line, importer.max_rows
    )
    if len(table.rows) > importer.max_rows:
        raise RefusalError(_("A file can have at most %(most)s lines. Split it.") % {"most": importer.max_rows})
    return table


@transaction.atomic
def choose_columns(upload: Upload, layouts: Mapping[str, Layout]) -> None:
    """The user's next file with the same headings begins with this choice."""
    upload.columns = {key: layout.names for key, layout in layouts.items()}
    upload.save(update_fields=["columns"])
    for key, layout in layouts.items():
        if layout.has_header:
            SavedColumns.objects.update_or_create(
                user=upload.user, kind=upload.kind, headings_hash=key, defaults={"names": layout.names}
            )


def confirm(upload: Upload, importer: Importer, seen: str) -> Outcome:
    """On SQLite a transaction keeps every other writer waiting, so a table of one batch is checked before it begins.
    If anything has changed by then, it is checked again under the lock."""
    last_change, table = audit.last_key(), read(upload, importer)
    if connection.vendor == "sqlite" and len(table.rows) <= importer.batch_size:
        checked, outcome = running.check_ahead(importer, table)
        with transaction.atomic():
            if audit.has_only_taps_since(last_change):
                _claim(upload)
                running.save(importer, checked, outcome, seen)
                return _finish(upload, importer, outcome)
        answers, importer = importer.answers, importer_of(upload)
        importer.answers, table = answers, read(upload, importer)
    with transaction.atomic():
        _claim(upload)
        return _finish(upload, importer, running.confirm(importer, table, seen))


def _claim(upload: Upload) -> None:
    if not Upload.objects.select_for_update().filter(pk=upload.pk):
        raise RefusalError(_("This file has already been imported."))


def _finish(upload: Upload, importer: Importer, outcome: Outcome) -> Outcome:
    """The upload stays only if it has refused rows to fix, and is not private."""
    if importer.is_private or not outcome.refused:
        discard(upload)
    return outcome


def discard(upload: Upload) -> None:
    _delete_file(upload)
    Upload.objects.filter(pk=upload.pk).delete()


def _delete_file(upload: Upload) -> None:
    if name := upload.file.name:
        transaction.on_commit(partial(upload.file.storage.delete, name), robust=True)


@jobs.schedule.register(order=90)
def discard_old() -> None:
    for upload in Upload.objects.filter(received_at__lte=timezone.now() - KEPT_FOR):
        discard(upload)
