"""Two records of one player are merged. The duplicate's results are issued again under the kept record."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.accounts.permissions import accounts_of
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Award, FormerIdentity, Player, SideEffect
from federation.register.queries.history import LONG_AGO
from federation.register.services import players, side_effects
from federation.register.signals import players_merged, players_merging
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.national.closing.services import opening
from ratings.national.closing.services.results import record_result
from ratings.national.engine.records import RatingState
from ratings.national.models import Result
from tournaments.corrections import queries
from tournaments.corrections.models import Merge
from tournaments.events.models import Event, Report
from tournaments.reports.queries.reports import approved_entrants


@transaction.atomic
def merge(actor: User, duplicate: Player, kept: Player, reason: str) -> Merge:
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    duplicate.refresh_from_db()
    kept.refresh_from_db()
    _check(duplicate, kept)
    players_merging.send(Player, duplicate=duplicate, kept=kept)
    record = Merge.objects.create(duplicate=duplicate, kept=kept, reason=reason)
    record.events.set(Event.objects.filter(reports__in=approved_entrants().filter(player=duplicate).values("report")))
    _reissue(Result.objects.filter(is_current=True, participations__player=duplicate), record, duplicate, kept)
    _merge_standings(actor, record, reason)
    _merge_awards(record)
    move(record, Claim.objects.filter(player=duplicate).exclude(user__in=accounts_of(kept)))
    move(record, FormerIdentity.objects.filter(player=duplicate))
    move(record, Player.objects.filter(merged_into=duplicate), "merged_into")
    if former := players.former_identity(duplicate, kept, LONG_AGO):
        former.save()
        record.former_identity = former.pk
    record.save()
    _point(duplicate, kept)
    Player.objects.filter(pk__in=[duplicate.pk, kept.pk]).update(was_in_merge=True)
    kept.was_in_merge = duplicate.was_in_merge = True
    players_merged.send(Player, actor=actor, duplicate=duplicate, kept=kept, merged=True)
    for player in (duplicate, kept):
        ids = [duplicate.public_id, kept.public_id]
        audit.record(actor, gettext_noop("Merged two records"), player, reason, public_id=ids)
    return record


def _check(duplicate: Player, kept: Player) -> None:
    if duplicate == kept:
        raise RefusalError(_("Choose two different records."))
    for player in (duplicate, kept):
        players.require_not_erased(player)
        if player.merged_into_id:
            raise RefusalError(_("The record %s has been merged into another.") % player.public_id)
    if shared := queries.events_by_player([duplicate.pk, kept.pk]).shared(duplicate.pk, kept.pk):
        raise RefusalError(_("Both played in the event %s, so they are two people.") % min(shared))
    if duplicate.sex != kept.sex:
        raise RefusalError(_("The two records give different sexes. Correct that first."))


def move(record: Merge, rows: QuerySet[Any], field: str = "player") -> None:
    """It gives rows to the kept record, and notes them for the undoing. Merge listeners use it too."""
    if keys := list(rows.values_list("pk", flat=True)):
        rows.model._base_manager.filter(pk__in=keys).update(**{field: record.kept})
        record.moved.append([rows.model._meta.label, field, keys])
        record.save()


def _point(duplicate: Player, kept: Player | None) -> None:
    duplicate.merged_into = kept
    players.set_search_keys(duplicate)
    duplicate.save()


def _reissue(results: QuerySet[Result], record: Merge, old: Player, new: Player) -> None:
    """The earlier versions stay, for the revisions that pinned them."""

    def key(player: int) -> int:
        return new.pk if player == old.pk else player

    approved_entrants().filter(player=old, report__event__in=record.events.all()).update(player=new)
    for result in list(results):
        event = result.event
        games = tuple((key(red), key(black), score, round, known) for red, black, score, round, known in event.games)
        event = replace(event, games=games, ranked_first=frozenset(map(key, event.ranked_first)))
        unplayed = [(key(player), round, kind) for player, round, kind in result.unplayed]
        reissued = record_result(event, result.name, result.version + 1, unplayed)
        Report.objects.filter(result=result).update(result=reissued)


def joint_state(kept: RatingState, duplicate: RatingState) -> RatingState:
    """Of two ratings the kept record's stands, with the higher peak, the later game and the sum of the counts."""
    peak = max(kept.peak or 0, duplicate.peak or 0) or None
    if kept.rating is None or duplicate.rating is None:
        return (duplicate if kept.rating is None else kept)._replace(peak=peak)

    def total(one: int | None, other: int | None) -> int | None:
        return None if one is None or other is None else one + other  # None is past the newcomer's K

    events, games = total(kept.events, duplicate.events), total(kept.games, duplicate.games)
    return RatingState(kept.rating, peak, events, games, min(kept.idle, duplicate.idle))


def _merge_standings(actor: User, record: Merge, reason: str) -> None:
    lost, own = opening.opening_standing(record.duplicate), opening.opening_standing(record.kept)
    if lost.peak is None:
        return
    joint = joint_state(own, lost)
    for player, before, after in ((record.duplicate, lost, RatingState()), (record.kept, own, joint)):
        if before != after:
            opening.amend_opening(actor, player, after, reason)
            record.standings.append([player.pk, before, after])


def _merge_awards(record: Merge) -> None:
    """Of two awards of one title, a dated one stands before an undated one, and then the earlier.

    The other stays with the alias, where it is neither shown as held nor revoked.
    """
    kept = record.kept.awards.filter(revoked_on=None).order_by(F("withdrawn_on").asc(nulls_last=True))
    own = {award.title_id: award for award in kept}
    for award in record.duplicate.awards.filter(revoked_on=None, title__in=own):
        pair = (award, own[award.title_id])
        held = [each for each in pair if not each.withdrawn_on]
        ended = [each.withdrawn_on for each in pair if each.withdrawn_on]
        if not ended:
            record.set_aside.append(max(pair, key=lambda each: each.awarded_on or date.max).pk)
        elif held and (held[0].awarded_on or date.min) <= ended[0]:
            record.set_aside.append(held[0].pk)  # a duplicate must not bring a withdrawn title back
    with _out_of_the_way(record.set_aside):
        move(record, record.duplicate.awards.all())
        Award.objects.filter(pk__in=record.set_aside).update(player=record.duplicate)


@contextmanager
def _out_of_the_way(awards: list[int]) -> Iterator[None]:
    """Nobody may hold a title twice, even for a moment, so these count as revoked while they change hands."""
    held = list(Award.objects.filter(pk__in=awards, revoked_on=None, withdrawn_on=None).values_list("pk", flat=True))
    Award.objects.filter(pk__in=held).update(revoked_on=timezone.localdate())
    yield
    for award in Award.objects.filter(pk__in=held):
        if not award.player.awards.filter(title=award.title, revoked_on=None, withdrawn_on=None).exists():
            Award.objects.filter(pk=award.pk).update(revoked_on=None)


def false_changes(record: Merge) -> list[SideEffect]:
    """It finds the kept record's transfers and renames, since the merge, by reports that were about the duplicate."""
    own = {(SideEffect.Kind.UNIT, str(record.duplicate.unit_id)), (SideEffect.Kind.NAME, record.duplicate.name)}
    causes = set(map(side_effects.key_of, record.events.all()))
    since = SideEffect.objects.filter(player=record.kept, kind__in=SideEffect.IN_HISTORY, made_at__gte=record.merged_at)
    return [each for each in since.order_by("-pk") if each.cause in causes or (each.kind, each.new) in own]


@transaction.atomic
def undo(actor: User, record: Merge, reason: str) -> None:
    """The duplicate gets back what it brought. Whatever was filed since stays with the kept record."""
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    record.refresh_from_db()
    duplicate, kept = record.duplicate, record.kept
    if record.undone_at:
        raise RefusalError(_("This merge has already been undone."))
    later = Merge.objects.filter(pk__gt=record.pk, undone_at=None)
    if newer := (later.filter(kept=kept) | later.filter(duplicate=kept)).first():
        raise RefusalError(_("Undo the later merge first: %s.") % newer)
    side_effects.take_back(actor, false_changes(record), record, reason)
    results = Result.objects.filter(is_current=True, code__in=record.events.values("code"), participations__player=kept)
    _reissue(results, record, kept, duplicate)
    _point(duplicate, None)
    with _out_of_the_way(record.set_aside):
        Award.objects.filter(pk__in=record.set_aside).update(player=kept)
        for label, field, keys in record.moved:
            apps.get_model(label)._base_manager.filter(pk__in=keys).update(**{field: duplicate})
    FormerIdentity.objects.filter(pk=record.former_identity or 0).delete()
    for key, before, after in record.standings:
        player = Player.objects.get(pk=key)
        opening.undo_amendment(actor, player, RatingState(*before), RatingState(*after), record.merged_at, reason)
    players_merged.send(Player, actor=actor, duplicate=duplicate, kept=kept, merged=False)
    record.undone_at, record.undoing_reason = timezone.now(), reason
    record.save()
    for player in (duplicate, kept):
        audit.record(actor, gettext_noop("Undid a merge"), player, reason, merge=str(record))
