"""This module covers writing an import's rows in bulk. A test holds the outcome equal to that of the register's
services, row by row."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.db.models import Max, Model
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.audit.models import AuditEntry
from federation.core.bulk import analyse, write_rows
from federation.core.models import User
from federation.core.progress import Progress
from federation.core.querysets import batches
from federation.imports.row_results import Changes, RowResult
from federation.register.models import Award, FormerIdentity, Player, store_spellings
from federation.register.services import players as player_services
from federation.register.services import units
from federation.register.signals import award_changed, awards_imported, titles_changing

BATCH = 1000
WORTH_ANALYSING = 10_000


def record_all(actor: User, action: str, reason: str, subjects: Iterable[tuple[Model, Changes]]) -> None:
    """It works like `audit.record` for each."""
    now, as_json = connection.ops.adapt_datetimefield_value(timezone.now()), DjangoJSONEncoder().encode
    columns = ("at", "action", "reason", "subject_type", "subject_id", "subject", "details")
    rows = (
        (now, action, reason, subject._meta.label_lower, subject.pk, str(subject), as_json(details))
        for subject, details in subjects
    )
    write_rows(AuditEntry, columns, rows, actor_id=actor.pk)


def write_players(
    actor: User, verdicts: list[RowResult], reason: str, progress: Progress, ids: Iterator[str] | None = None
) -> None:
    """`ids` are for those who have none. Give them where the verdicts are only a part of the file."""
    touched = [verdict for verdict in verdicts if not verdict.stored or _own_changes(verdict)]
    for done, verdict in enumerate(touched):
        player = verdict.instance
        if player.unit_id is None:
            player.unit = player.unit if player.unit.pk else units.save_unit(actor, player.unit)
        player_services.set_search_keys(player)
        player.sex_corrected = player.sex_corrected or "sex" in verdict.changes
        if done % 5000 == 0:
            progress(done * 50 // len(touched))
    store_spellings((each.instance.name_key, each.instance.pinyin_key) for each in touched)
    fields = (*player_services.PLAYER_FIELDS, *player_services.SEARCH_KEYS, "sex_corrected")
    new = [verdict.instance for verdict in touched if not verdict.stored]
    _add(actor, new, fields, reason, ids or player_services.fresh_ids(Player, {player.public_id for player in new}))

    changed = [verdict for verdict in touched if verdict.stored]
    for field in fields:
        differing = [v.instance for v in changed if getattr(v.instance, field) != getattr(v.stored, field)]
        Player.objects.bulk_update(differing, [field], batch_size=200)
    record_all(actor, gettext_noop("Changed a player"), reason, ((v.instance, _own_changes(v)) for v in changed))
    former = (player_services.former_identity(v.stored, v.instance, v.extras["changed_on"]) for v in changed)
    FormerIdentity.objects.bulk_create(filter(None, former), batch_size=BATCH)
    if len(touched) > WORTH_ANALYSING:
        analyse(Player)
    progress(100)


def _own_changes(verdict: RowResult) -> Changes:
    return {name: pair for name, pair in verdict.changes.items() if name in player_services.PLAYER_FIELDS}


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


def write_titles(actor: User, verdicts: list[RowResult], reason: str) -> None:
    """It is for a file of any size. A newcomer comes with the title, so only the others' are news to the listeners."""
    titled = [verdict for verdict in verdicts if verdict.extras["title"]]
    regraded = [(verdict.instance.pk, verdict.extras["title"]) for verdict in titled if verdict.stored]
    for batch in batches(regraded, BATCH):
        titles_changing.send(Player, titles=batch)
        added = [Award(player_id=player, title=title, basis=Award.Basis.REGISTER) for player, title in batch]
        keys = [award.pk for award in Award.objects.bulk_create(added)]
        awarded = list(Award.objects.filter(pk__in=keys).select_related("player", "title"))
        award_changed.send(Award, actor=actor, awards=awarded)
    awards = ((v.instance.pk, v.extras["title"].pk, Award.Basis.REGISTER.value, "") for v in titled if not v.stored)
    last = Award.objects.aggregate(last=Max("pk"))["last"] or 0
    write_rows(Award, ("player_id", "title_id", "basis", "revocation_reason"), awards)
    awards_imported.send(Award, after=last)
    recorded = ((verdict.instance, {"title": [None, verdict.extras["title"].code]}) for verdict in titled)
    record_all(actor, gettext_noop("Recorded a title"), reason, recorded)
    if len(titled) > WORTH_ANALYSING:
        analyse(Award)
