"""Loading a file of players or arbiters: all of it, or nothing. A preview is the same run, rolled back."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation import extensions, uploads
from federation.access import Can, operator, require
from federation.bulk import collector_paused
from federation.errors import RefusalError
from federation.extensions import OpeningRow
from federation.identity.changes import going_back
from federation.imports import writing
from federation.imports.arbiters import ArbiterResource
from federation.imports.players import RATING_COLUMNS, PlayerResource
from federation.imports.resource import RegisterResource
from federation.imports.table import Table, read_table
from federation.imports.verdict import OpeningEffect, Verdict
from federation.models import AuditEntry, Award, Player, RegisterImport, Title, Unit, User
from federation.periods import Period
from federation.progress import Progress, no_progress, share
from federation.services import audit, site

RESOURCES: dict[str, type[RegisterResource]] = {"players": PlayerResource, "arbiters": ArbiterResource}
PROBLEMS_SHOWN = 50
MOST_ROW_BY_ROW = 1000  # players. The library's run holds the write lock, so a longer file takes the fast path.


@dataclass
class Preview:
    verdicts: list[Verdict]
    warnings: list[str]
    encoding: str

    @property
    def counts(self) -> dict[str, int]:
        return {"new": 0, "changed": 0, "same": 0, "wrong": 0, **Counter(verdict.status for verdict in self.verdicts)}

    @property
    def seal(self) -> str:
        """Binds an import to the preview that was read."""
        outcome = [(each.status, each.stored and each.stored.pk, each.all_changes) for each in self.verdicts]
        return hashlib.sha256(repr(outcome).encode()).hexdigest()


def preview(
    upload: RegisterImport,
    data: bytes,
    progress: Progress = no_progress,
    most: int | None = None,
    actor: User | None = None,
) -> Preview:
    actor, table, resource = actor or operator(), _read(upload, data, most), RESOURCES[upload.kind]()
    if _is_very_large(upload, table):
        verdicts = resource.judge(table, progress)
    else:
        with transaction.atomic():
            site.lock()
            verdicts = resource.run(table, actor, upload.filename, dry_run=True)
    return _summed_up(actor, upload, table, resource, verdicts)


def _read(upload: RegisterImport, data: bytes, most: int | None) -> Table:
    resource = RESOURCES[upload.kind]
    required = (*resource.required, "rating") if upload.opening_list else resource.required
    table = read_table(data, upload.encoding, resource.headers, required)
    if most and len(table.lines) > most:
        message = _("A page imports at most %s rows. Split the file, or have it loaded with the command.")
        raise RefusalError(message % most)
    return table


def _is_very_large(upload: RegisterImport, table: Table) -> bool:
    return upload.kind == RegisterImport.Kind.PLAYERS and len(table.lines) > MOST_ROW_BY_ROW


def _summed_up(
    actor: User, upload: RegisterImport, table: Table, resource: RegisterResource, verdicts: list[Verdict]
) -> Preview:
    warnings = list(table.warnings)
    if isinstance(resource, PlayerResource):
        sound = [verdict for verdict in verdicts if not verdict.problems]
        if units := resource.new_units(sound):
            warnings.append(_("These units are new, and are added: %s.") % _(", ").join(units))
        if undone := list(going_back([(each.stored, each.instance) for each in sound if each.stored])):
            message = _("This may be an old file. It gives players a former name or unit again (%(count)s): %(names)s.")
            names = _(", ").join(f"{player} {player.public_id}" for player in undone[:PROBLEMS_SHOWN])
            warnings.append(message % {"count": len(undone), "names": names})
        if upload.opening_list:
            warnings += _try_opening_list(actor, Period.named(upload.opening_list), sound)
        elif any(verdict.extras["rating"] for verdict in sound):
            warnings.append(_("No opening list is named, so the file's ratings are not loaded."))
    if unnumbered := sum(not (each.stored or resource.cell(each.line.values, "id")) for each in verdicts):
        warnings.append(_("Rows without an ID: %s. Each gets a generated one.") % unnumbered)
    return Preview(verdicts, warnings, table.encoding)


def _opening_rows(verdicts: list[Verdict]) -> list[OpeningRow]:
    return [OpeningRow(each.instance.pk, *(each.extras[column] for column in RATING_COLUMNS)) for each in verdicts]


def _try_opening_list(actor: User, period: Period, verdicts: list[Verdict]) -> Iterator[str]:
    """Adds the list's changes to the verdicts, and yields what holds for the whole file."""
    registered = [verdict for verdict in verdicts if verdict.stored]
    rated = [verdict for verdict in verdicts if verdict.extras["rating"]]
    notes = []
    for load in extensions.opening_lists.all():
        effect: OpeningEffect = load(actor, period, _opening_rows(registered), dry_run=True)
        for verdict in registered:
            verdict.opening_changes = effect.changes.get(verdict.stored.pk)
            verdict.problems += filter(None, [effect.problems.get(verdict.stored.pk)])
        rated = [each for each in rated if not (each.stored and each.stored.pk in effect.already_rated)]
        notes += effect.warnings
    meanings = {
        "last_played": _(
            "Rated players with no day of their last game: %s. "
            "They count as active on this list, so their inactivity starts here."
        ),
        "peak": _(
            "Rated players with no peak: %s. Their rating counts as their highest, which decides K and a title's lift."
        ),
        "games": _("Rated players with no count of games: %s. With no events either, they are past the newcomer's K."),
    }
    for column, meaning in meanings.items():
        if blank := sum(verdict.extras[column] is None for verdict in rated):
            yield meaning % blank
    yield from notes


@transaction.atomic
def receive(actor: User, upload: RegisterImport, data: bytes) -> None:
    require(actor, Can.EDIT_REGISTER)
    for load in extensions.opening_lists.all() if upload.opening_list else ():
        load(actor, Period.named(upload.opening_list), [], dry_run=True)  # a wrong name is refused on the form
    upload.uploaded_by = actor
    uploads.keep(upload.file, data)
    audit.save(actor, gettext_noop("Uploaded a register file"), upload, ["kind", "opening_list"])


def _register_stamp() -> object:
    """Changes with the register, because every change of it is audited."""
    kinds = [model._meta.label_lower for model in (Player, Unit, Title, Award)]
    return AuditEntry.objects.filter(subject_type__in=kinds).aggregate(Count("pk"), Max("pk"))


@collector_paused()
def apply(
    actor: User,
    upload: RegisterImport,
    data: bytes,
    progress: Progress = no_progress,
    most: int | None = None,
    seen: str = "",
) -> Preview:
    """An unsaved upload is kept only if it loads. `seen` is the seal of the preview that was read, if one was."""
    require(actor, Can.EDIT_REGISTER)
    table = _read(upload, data, most)
    if is_fast := _is_very_large(upload, table):
        stamp, resource = _register_stamp(), RESOURCES[upload.kind]()
        verdicts = resource.judge(table, share(progress, 0, 5, 10))

    with transaction.atomic():
        site.lock()
        if RegisterImport.objects.filter(pk=upload.pk, applied_at__isnull=False).exists():
            raise RefusalError(_("This file has already been imported."))
        if not is_fast:
            resource = RESOURCES[upload.kind]()
            verdicts = resource.run(table, actor, upload.filename, dry_run=False)
        elif stamp != _register_stamp():
            resource = RESOURCES[upload.kind]()
            verdicts = resource.judge(table, no_progress)
        found = _summed_up(actor, upload, table, resource, verdicts)
        _require_sound(found, seen)
        if is_fast:
            writing.write_players(actor, verdicts, upload.filename, share(progress, 5, 4, 10))
        if upload.kind == RegisterImport.Kind.PLAYERS:
            writing.write_titles(actor, verdicts, upload.filename)
        if upload.opening_list:
            _load_opening_list(actor, upload, verdicts)
        if not upload.pk:
            receive(actor, upload, data)
        upload.applied_at = timezone.now()
        upload.save()
        audit.record(actor, gettext_noop("Imported a register file"), upload, **found.counts)
    return found


def _require_sound(found: Preview, seen: str) -> None:
    if wrong := [verdict for verdict in found.verdicts if verdict.problems]:
        lines = [f"{_('line %s') % v.line.place}: {' '.join(v.problems)}" for v in wrong[:PROBLEMS_SHOWN]]
        raise RefusalError("\n".join([_("Nothing was imported. Wrong rows: %s.") % len(wrong), *lines]))
    if seen and seen != found.seal:
        raise RefusalError(_("Nothing was imported: the register has changed since the preview. Check it again."))


def _load_opening_list(actor: User, upload: RegisterImport, verdicts: list[Verdict]) -> None:
    updated = {verdict.instance.pk for verdict in verdicts if verdict.changes.keys() - {"birth_date"}}
    for load in extensions.opening_lists.all():
        load(actor, Period.named(upload.opening_list), _opening_rows(verdicts), updated=updated)
    changed = ((verdict.instance, verdict.opening_changes) for verdict in verdicts if verdict.opening_changes)
    writing.record_all(actor, gettext_noop("Corrected the opening list"), upload.filename, changed)


def export_rows(kind: str) -> Iterator[list[str]]:
    return RESOURCES[kind]().exported()
