"""This module covers loading a file of players or arbiters: all of it, or nothing. A preview is the same run,
rolled back."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core import uploads
from federation.core.bulk import analyse
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.core.progress import Progress, no_progress, share
from federation.imports import signals, writing
from federation.imports.arbiters import ArbiterResource
from federation.imports.models import RegisterImport
from federation.imports.players import PlayerResource
from federation.imports.resource import RegisterResource
from federation.imports.row_results import RowResult
from federation.imports.signals import OpeningRow
from federation.imports.summary import ImportSummary, opening_rows
from federation.imports.table import RegisterTable, read_table
from federation.register.models import Award, Player, Title, Unit
from federation.site import services as site
from federation.site.permissions import Can, operator, require

RESOURCES: dict[str, type[RegisterResource]] = {"players": PlayerResource, "arbiters": ArbiterResource}
MAX_ROW_BY_ROW = 1000  # players. The library's run holds the write lock, so a longer file takes the fast path.
PART = 10_000  # rows


@dataclass
class Preview:
    verdicts: list[RowResult]
    warnings: list[str]
    encoding: str

    @property
    def counts(self) -> dict[str, int]:
        return {"new": 0, "changed": 0, "same": 0, "wrong": 0, **Counter(verdict.status for verdict in self.verdicts)}

    @property
    def checksum(self) -> str:
        """It binds an import to the preview that was read."""
        outcome = [(each.status, each.stored and each.stored.pk, each.all_changes) for each in self.verdicts]
        return hashlib.sha256(repr(outcome).encode()).hexdigest()


def preview(
    upload: RegisterImport,
    data: bytes,
    progress: Progress = no_progress,
    most: int | None = None,
    actor: User | None = None,
) -> Preview:
    actor, table, resource = actor or operator(), _read(upload, data, most), _resource(upload)
    if _is_very_large(upload, table):
        verdicts = resource.judge(table, progress)
    else:
        with transaction.atomic():
            site.lock()
            verdicts = resource.run(table, actor, upload.filename, dry_run=True)
    tally = ImportSummary(actor, upload, table, resource)
    tally.add(verdicts)
    return Preview(verdicts, list(tally.warnings()), table.encoding)


def _read(upload: RegisterImport, data: bytes, most: int | None) -> RegisterTable:
    resource = RESOURCES[upload.kind]
    required = (*resource.required, "rating") if upload.opening_list else resource.required
    table = read_table(data, upload.encoding, resource.headers, required)
    if most and len(table.lines) > most:
        message = _("A page imports at most %s rows. Split the file, or have it loaded with the command.")
        raise RefusalError(message % most)
    return table


def _resource(upload: RegisterImport) -> RegisterResource:
    return PlayerResource(upload.changed_on) if upload.kind == RegisterImport.Kind.PLAYERS else ArbiterResource()


def _is_very_large(upload: RegisterImport, table: RegisterTable) -> bool:
    return upload.kind == RegisterImport.Kind.PLAYERS and len(table.lines) > MAX_ROW_BY_ROW


@transaction.atomic
def receive(actor: User, upload: RegisterImport, data: bytes) -> None:
    require(actor, Can.EDIT_REGISTER)
    for load in signals.opening_lists.all() if upload.opening_list else ():
        load(actor, Period.named(upload.opening_list), [], dry_run=True)  # a wrong name is refused on the form
    upload.uploaded_by = actor
    uploads.keep(upload.file, data)
    audit.save(actor, gettext_noop("Uploaded a register file"), upload, ["kind", "opening_list"])


def _register_stamp() -> object:
    """The result changes with the register, because every change of it is audited."""
    kinds = [model._meta.label_lower for model in (Player, Unit, Title, Award)]
    return AuditEntry.objects.filter(subject_type__in=kinds).aggregate(Count("pk"), Max("pk"))


def apply(
    actor: User,
    upload: RegisterImport,
    data: bytes,
    progress: Progress = no_progress,
    most: int | None = None,
    seen: str = "",
) -> Preview:
    """An unsaved upload is kept only if it loads. `seen` is the checksum of the preview that was read, if one was."""
    require(actor, Can.EDIT_REGISTER)
    table = _read(upload, data, most)
    if is_fast := _is_very_large(upload, table):
        stamp, resource = _register_stamp(), _resource(upload)
        verdicts = resource.judge(table, share(progress, 0, 5, 10))

    with transaction.atomic():
        loading = _Loading(actor, upload)
        if not is_fast:
            resource = _resource(upload)
            verdicts = resource.run(table, actor, upload.filename, dry_run=False)
        elif stamp != _register_stamp():
            resource = _resource(upload)
            verdicts = resource.judge(table, no_progress)
        tally = ImportSummary(actor, upload, table, resource)
        tally.add(verdicts)
        tally.require_sound()
        found = Preview(verdicts, list(tally.warnings()), table.encoding)
        if seen and seen != found.checksum:
            raise RefusalError(_("Nothing was imported: the register has changed since the preview. Check it again."))
        if is_fast:
            writing.write_players(actor, verdicts, upload.filename, share(progress, 5, 4, 10))
        if upload.kind == RegisterImport.Kind.PLAYERS:
            loading.follow_players(verdicts)
        loading.finish(data, tally)
    return found


def apply_in_parts(actor: User, upload: RegisterImport, data: bytes, progress: Progress = no_progress) -> ImportSummary:
    """It works like `apply`, in far less memory: a part is forgotten once it is written. All the judging holds
    the lock."""
    require(actor, Can.EDIT_REGISTER)
    table = _read(upload, data, None)
    with transaction.atomic():
        loading, resource = _Loading(actor, upload), _resource(upload)
        tally, is_fast = ImportSummary(actor, upload, table, resource), _is_very_large(upload, table)
        ids = resource.fresh_ids(table)
        for part in (
            resource.judge_in_parts(table, PART, share(progress, 0, 4, 5))
            if is_fast
            else [resource.run(table, actor, upload.filename, dry_run=False)]
        ):
            tally.add(part)
            if is_fast and not tally.counts["wrong"]:
                writing.write_players(actor, part, upload.filename, no_progress, ids)
            if upload.kind == RegisterImport.Kind.PLAYERS and not tally.counts["wrong"]:
                loading.follow_players(part)
        tally.require_sound()
        if tally.counts["new"] > writing.WORTH_ANALYSING:
            analyse(Player, Award)
        loading.finish(data, tally)
    return tally


class _Loading:
    """This is the steps around the writing of a file's people. It takes the lock."""

    def __init__(self, actor: User, upload: RegisterImport) -> None:
        site.lock()
        if RegisterImport.objects.filter(pk=upload.pk, applied_at__isnull=False).exists():
            raise RefusalError(_("This file has already been imported."))
        self._actor, self._upload = actor, upload
        self._rows: list[OpeningRow] = []
        self._updated: set[int] = set()

    def follow_players(self, verdicts: list[RowResult]) -> None:
        """It writes the titles of players who are saved, and keeps their ratings for the opening list."""
        actor, reason = self._actor, self._upload.filename
        writing.write_titles(actor, verdicts, reason)
        if self._upload.opening_list:
            self._rows += opening_rows(verdicts)
            self._updated.update(each.instance.pk for each in verdicts if each.changes.keys() - {"birth_date"})
            changed = ((each.instance, each.opening_changes) for each in verdicts if each.opening_changes)
            writing.record_all(actor, gettext_noop("Corrected the opening list"), reason, changed)

    def finish(self, data: bytes, tally: ImportSummary) -> None:
        actor, upload = self._actor, self._upload
        for load in signals.opening_lists.all() if upload.opening_list else ():
            load(actor, Period.named(upload.opening_list), self._rows, updated=self._updated)
        if not upload.pk:
            receive(actor, upload, data)
        upload.applied_at = timezone.now()
        upload.save()
        audit.record(actor, gettext_noop("Imported a register file"), upload, **tally.counts)


def export_rows(kind: str) -> Iterator[list[str]]:
    return RESOURCES[kind]().exported()
