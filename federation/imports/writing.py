from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.db.models import Max, Model
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.bulk import write_rows
from federation.core.models import User
from federation.core.querysets import batches
from federation.imports.changes import Changes, Edit
from federation.register.models import Arbiter, Award, FormerIdentity, Player, store_spellings
from federation.register.services import arbiters, clubs, units
from federation.register.services import players as player_services
from federation.register.signals import award_changed, awards_imported, titles_changing

BATCH = 1000


def record_all(actor: User, action: str, reason: str, subjects: Iterable[tuple[Model, Changes]]) -> None:
    """It works like `audit.record` for each."""
    now, as_json = connection.ops.adapt_datetimefield_value(timezone.now()), DjangoJSONEncoder().encode
    columns = ("at", "action", "reason", "subject_type", "subject_id", "subject", "details")
    rows = (
        (now, action, reason, subject._meta.label_lower, subject.pk, str(subject), as_json(details))
        for subject, details in subjects
    )
    write_rows(AuditEntry, columns, rows, actor_id=actor.pk)


def write_players(actor: User, edits: Sequence[Edit], reason: str, ids: Iterator[str]) -> None:
    """`ids` are for those who have none."""
    touched = [edit for edit in edits if not edit.stored or _own_changes(edit)]
    _add_units_and_clubs(actor, [edit.record for edit in touched], reason)
    for edit in touched:
        player_services.set_search_keys(edit.record)
        edit.record.sex_corrected = edit.record.sex_corrected or "sex" in edit.changes
    store_spellings((edit.record.name_key, edit.record.pinyin_key) for edit in touched)
    fields = (*player_services.PLAYER_FIELDS, *player_services.SEARCH_KEYS, "sex_corrected")
    _add(actor, [edit.record for edit in touched if not edit.stored], fields, reason, ids)

    changed = [edit for edit in touched if edit.stored]
    _update(Player, changed, fields)
    record_all(actor, gettext_noop("Changed a player"), reason, ((edit.record, _own_changes(edit)) for edit in changed))
    former = (player_services.former_identity(edit.stored, edit.record, edit.changed_on) for edit in changed)
    FormerIdentity.objects.bulk_create(filter(None, former), batch_size=BATCH)


def _own_changes(edit: Edit) -> Changes:
    return {name: pair for name, pair in edit.changes.items() if name in player_services.PLAYER_FIELDS}


def _add_units_and_clubs(actor: User, players: Sequence[Player], reason: str) -> None:
    """Players share the instance of a new one. Assigning it again gives each its key."""
    for player in players:
        if player.unit_id is None:
            player.unit = player.unit if player.unit.pk else units.save_unit(actor, player.unit)
    joining = [(player, player.club) for player in players if player.club_id is None and player.club]
    if new := {club.key: club for _player, club in joining if not club.pk}:
        clubs.add_clubs(actor, list(new.values()), reason)
    for player, club in joining:
        player.club = club


def _update(model: type[Player] | type[Arbiter], edits: Sequence[Edit], fields: Sequence[str]) -> None:
    for field in fields:
        differing = [edit.record for edit in edits if getattr(edit.record, field) != getattr(edit.stored, field)]
        model.objects.bulk_update(differing, [field], batch_size=200)


def _add(actor: User, players: list[Player], fields: tuple[str, ...], reason: str, ids: Iterator[str]) -> None:
    for player in players:
        player.public_id = player.public_id or next(ids)
    columns = [field.attname for field in Player._meta.fields if field.name in fields]
    before = Player.objects.aggregate(last=Max("pk"))["last"] or 0
    write_rows(Player, columns, map(attrgetter(*columns), players))
    keys = dict(Player.objects.filter(pk__gt=before).values_list("public_id", "pk"))
    for player in players:
        player.pk = keys[player.public_id]

    def details(player: Player) -> Changes:
        values = ((name, getattr(player, name)) for name in player_services.PLAYER_FIELDS)
        return {name: [None, str(value)] for name, value in values if value}

    record_all(actor, gettext_noop("Added a player"), reason, ((player, details(player)) for player in players))


def write_titles(actor: User, edits: Sequence[Edit], reason: str) -> None:
    """A newcomer comes with the title, so only the others' are news to the listeners."""
    titled = [edit for edit in edits if edit.title]
    regraded = [(edit.record.pk, edit.title) for edit in titled if edit.stored]
    for batch in batches(regraded, BATCH):
        titles_changing.send(Player, titles=batch)
        added = [Award(player_id=player, title=title, basis=Award.Basis.REGISTER) for player, title in batch]
        keys = [award.pk for award in Award.objects.bulk_create(added)]
        awarded = list(Award.objects.filter(pk__in=keys).select_related("player", "title"))
        award_changed.send(Award, actor=actor, awards=awarded)
    awards = ((edit.record.pk, edit.title.pk, Award.Basis.REGISTER.value, "") for edit in titled if not edit.stored)
    last = Award.objects.aggregate(last=Max("pk"))["last"] or 0
    write_rows(Award, ("player_id", "title_id", "basis", "revocation_reason"), awards)
    awards_imported.send(Award, after=last)
    recorded = ((edit.record, {"title": [None, edit.title.code]}) for edit in titled)
    record_all(actor, gettext_noop("Recorded a title"), reason, recorded)


def write_arbiters(actor: User, edits: Sequence[Edit], reason: str, ids: Iterator[str]) -> None:
    new, changed = [edit for edit in edits if not edit.stored], [edit for edit in edits if edit.changes]
    for edit in new:
        edit.record.public_id = edit.record.public_id or next(ids)
    Arbiter.objects.bulk_create(edit.record for edit in new)
    _update(Arbiter, changed, arbiters.ARBITER_FIELDS)
    arbiters.save_former_grades([edit.former_grade for edit in changed])
    for action, done in ((gettext_noop("Added an arbiter"), new), (gettext_noop("Changed an arbiter"), changed)):
        details = ((edit.record, audit.between(edit.stored, edit.record, arbiters.ARBITER_FIELDS)) for edit in done)
        record_all(actor, action, reason, details)
