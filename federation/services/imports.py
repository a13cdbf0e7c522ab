"""Loading a file of players or arbiters: all of it, or nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation import extensions, uploads
from federation.access import Can, require
from federation.bulk import analyse, collector_paused, write_rows
from federation.errors import RefusalError
from federation.extensions import OpeningRow
from federation.imports.arbiters import ArbiterResource
from federation.imports.players import RATING_COLUMNS, PlayerResource
from federation.imports.resource import RegisterResource, Verdict
from federation.imports.table import read_table
from federation.models import Arbiter, AuditEntry, Award, FormerIdentity, Player, RegisterImport, User
from federation.periods import Period
from federation.progress import Progress, no_progress, share
from federation.services import audit, register, site

RESOURCES: dict[str, type[RegisterResource]] = {"players": PlayerResource, "arbiters": ArbiterResource}
PROBLEMS_SHOWN = 50


@dataclass
class Preview:
    verdicts: list[Verdict]
    warnings: list[str]
    encoding: str

    @property
    def counts(self) -> dict[str, int]:
        return {"new": 0, "changed": 0, "same": 0, "wrong": 0, **Counter(verdict.status for verdict in self.verdicts)}


def preview(upload: RegisterImport, data: bytes, progress: Progress = no_progress, most: int | None = None) -> Preview:
    resource = RESOURCES[upload.kind]()
    required = (*resource.required, "rating") if upload.opening_list else resource.required
    table = read_table(data, upload.encoding, resource.headers, required)
    if most and len(table.lines) > most:
        message = _("A page imports at most %s rows. Split the file, or have it loaded with the command.")
        raise RefusalError(message % most)
    verdicts = resource.judge(table, progress)
    warnings = table.warnings
    if upload.kind == RegisterImport.Kind.PLAYERS:
        warnings += _player_warnings([verdict for verdict in verdicts if not verdict.problems], upload)
    if unnumbered := sum(not verdict.instance.public_id for verdict in verdicts):
        warnings.append(_("Rows without an ID: %s. Each gets a generated one.") % unnumbered)
    return Preview(verdicts, warnings, table.encoding)


def _player_warnings(verdicts: list[Verdict], upload: RegisterImport) -> Iterator[str]:
    if units := dict.fromkeys(verdict.instance.unit.name for verdict in verdicts if not verdict.instance.unit.pk):
        yield _("These units are new, and are added: %s.") % _(", ").join(units)
    rated = [verdict.extras for verdict in verdicts if verdict.extras["rating"]]
    if not upload.opening_list:
        if rated:
            yield _("No opening list is named, so the file's ratings are not loaded.")
        return
    meanings = {
        "last_played": _(
            "Rated players with no last_played: %s. They count as active on this list, so their inactivity starts here."
        ),
        "peak": _(
            "Rated players with no peak: %s. Their rating counts as their highest, which decides K and a title's lift."
        ),
        "games": _("Rated players with no count of games: %s. With no events either, they are past the newcomer's K."),
    }
    for column, meaning in meanings.items():
        if blank := sum(extras[column] is None for extras in rated):
            yield meaning % blank


@transaction.atomic
def receive(actor: User, upload: RegisterImport, data: bytes) -> None:
    require(actor, Can.EDIT_REGISTER)
    upload.uploaded_by = actor
    uploads.keep(upload.file, data)
    audit.save(actor, gettext_noop("Uploaded a register file"), upload, ["kind", "opening_list"])


@collector_paused()
@transaction.atomic
def apply(
    actor: User, upload: RegisterImport, data: bytes, progress: Progress = no_progress, most: int | None = None
) -> Preview:
    """An unsaved upload is kept only if it loads."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    if RegisterImport.objects.filter(pk=upload.pk, applied_at__isnull=False).exists():
        raise RefusalError(_("This file has already been imported."))
    found = preview(upload, data, share(progress, 0, 5, 10), most)
    if wrong := [verdict for verdict in found.verdicts if verdict.problems]:
        lines = [f"{_('line %s') % v.line.place}: {' '.join(v.problems)}" for v in wrong[:PROBLEMS_SHOWN]]
        raise RefusalError("\n".join([_("Nothing was imported. Wrong rows: %s.") % len(wrong), *lines]))

    if upload.kind == RegisterImport.Kind.PLAYERS:
        _write_players(actor, found.verdicts, share(progress, 5, 4, 10))
    else:
        _write(actor, Arbiter, found.verdicts, register.ARBITER_FIELDS, gettext_noop("Changed an arbiter"))
    if upload.opening_list:
        rows = [OpeningRow(v.instance.pk, *(v.extras[column] for column in RATING_COLUMNS)) for v in found.verdicts]
        for load in extensions.opening_lists.all():
            load(actor, Period.named(upload.opening_list), rows)
    if not upload.pk:
        receive(actor, upload, data)
    upload.applied_at = timezone.now()
    upload.save()
    audit.record(actor, gettext_noop("Imported a register file"), upload, **found.counts)
    return found


def _write_players(actor: User, verdicts: list[Verdict], progress: Progress) -> None:
    touched = [verdict for verdict in verdicts if verdict.status != "same"]
    for done, verdict in enumerate(touched):
        player = verdict.instance
        if player.unit_id is None:
            player.unit = player.unit if player.unit.pk else register.save_unit(actor, player.unit)
        register.set_search_keys(player)
        if done % 5000 == 0:
            progress(done * 50 // len(touched))
    Player.objects.filter(pk__in=[v.stored.pk for v in touched if "sex" in v.changes]).update(sex_corrected=True)
    fields = (*register.PLAYER_FIELDS, "name_key", "pinyin_key", "initials_key")
    _write(actor, Player, verdicts, fields, gettext_noop("Changed a player"))
    FormerIdentity.objects.bulk_create(
        filter(None, (register.former_identity(v.stored, v.instance) for v in touched if v.stored)), batch_size=1000
    )
    titled = [verdict for verdict in touched if verdict.extras["title"]]
    for listener in extensions.regrade_listeners.all():
        listener([(v.instance.pk, v.extras["title"]) for v in titled if v.stored])
    awards = ((v.instance.pk, v.extras["title"].pk, Award.Basis.REGISTER.value, "") for v in titled)
    write_rows(Award, ("player_id", "title_id", "basis", "revocation_reason"), awards)
    if len(touched) > 10_000:
        analyse(Player, Award)
    progress(100)


def _write(
    actor: User, model: type[Player] | type[Arbiter], verdicts: list[Verdict], fields: tuple[str, ...], action: str
) -> None:
    new = [verdict.instance for verdict in verdicts if verdict.status == "new"]
    ids = register.fresh_ids(model, {instance.public_id for instance in new})
    for instance in new:
        instance.public_id = instance.public_id or next(ids)
    columns = [field.attname for field in model._meta.fields if field.name in fields]
    before = model.objects.aggregate(last=Max("pk"))["last"] or 0
    write_rows(model, columns, map(attrgetter(*columns), new))
    keys = dict(model.objects.filter(pk__gt=before).values_list("public_id", "pk"))
    for instance in new:
        instance.pk = keys[instance.public_id]
    changed = [verdict for verdict in verdicts if verdict.status == "changed"]
    model.objects.bulk_update([verdict.instance for verdict in changed], fields, batch_size=200)
    AuditEntry.objects.bulk_create((audit.entry(actor, action, v.instance, **v.changes) for v in changed), 1000)


def export_rows(kind: str) -> Iterator[list[str]]:
    return RESOURCES[kind]().exported()
