"""An old list is imported out of the public's sight, checked, and then published."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from federation.register.services import players
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.imported_lists import queries
from ratings.imported_lists.matching import tie_to_players
from ratings.imported_lists.models import OldEntry, OldList

EARLIEST = date(1950, 1, 1)


def check_day(day: date) -> None:
    if not EARLIEST <= day <= timezone.localdate():
        raise RefusalError(_("An old list's day must be between 1950 and today."))


def _open(actor: User, old_list: OldList) -> OldList:
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    if found := OldList.objects.filter(pk=old_list.pk).first():
        return found
    raise RefusalError(_("This list has been removed."))


def fill_in_ranks(entries: Sequence[OldEntry]) -> None:
    """Men and women are ranked separately, and equal ratings share a rank."""
    sexes = {entry.sex for entry in entries}
    ratings = {sex: sorted(entry.rating for entry in entries if entry.sex == sex) for sex in sexes}
    for entry in entries:
        field = ratings[entry.sex]
        entry.rank = entry.rank or len(field) - bisect_right(field, entry.rating) + 1


def add_list(actor: User, old_list: OldList, entries: Sequence[OldEntry]) -> None:
    """The caller holds the lock."""
    require(actor, Can.CLOSE_PERIODS)
    if not entries:
        raise RefusalError(_("The file has no rows under its header."))
    old_list.clean_fields(exclude=["warnings", "published_at"])
    old_list.save()
    for entry in entries:
        entry.old_list = old_list
    OldEntry.objects.bulk_create(entries, batch_size=500)
    audit.record(actor, gettext_noop("Imported an old list"), old_list, new=len(entries))


def rival_of(old_list: OldList) -> OldList | None:
    return queries.published().filter(day=old_list.day).exclude(pk=old_list.pk).first()


@transaction.atomic
def publish(actor: User, old_list: OldList) -> None:
    """Men and women often come in two files, so it replaces only the sexes that it has in a list of the same day."""
    old_list = _open(actor, old_list)
    if old_list.published_at:
        raise RefusalError(_("Nothing has changed."))
    if rival := rival_of(old_list):
        rival.entries.exclude(sex__in=set(old_list.entries.values_list("sex", flat=True))).update(old_list=old_list)
        old_list.source = old_list.source or rival.source
        rival.delete()
    old_list.published_at, old_list.warnings = timezone.now(), []
    old_list.save()
    audit.record(actor, gettext_noop("Published an old list"), old_list)


@transaction.atomic
def change(actor: User, old_list: OldList, day: date, source: str) -> None:
    old_list = _open(actor, old_list)
    check_day(day)
    old_list.day, old_list.source = day, source
    if old_list.published_at and rival_of(old_list):
        raise RefusalError(_("There is already an old list of that day."))
    audit.save(actor, gettext_noop("Changed an old list"), old_list, ["day", "source"])


@transaction.atomic
def remove(actor: User, old_list: OldList, reason: str) -> None:
    old_list = _open(actor, old_list)
    audit.record(actor, gettext_noop("Removed an old list"), old_list, reason)
    old_list.delete()


@transaction.atomic
def tie(actor: User, entry: OldEntry, player: Player | None) -> None:
    """A row that is confirmed as an erased player's loses its name."""
    _open(actor, entry.old_list)
    entry.refresh_from_db()
    _tie(actor, entry, player)


def _tie(actor: User, entry: OldEntry, player: Player | None) -> None:
    players.require_not_erased(entry.player)
    if player != entry.suggested:
        players.require_not_erased(player)
    if player and entry.old_list.entries.filter(player=player).exclude(pk=entry.pk).exists():
        raise RefusalError(_("%s already has another row of this list.") % player)
    ids = [entry.public_id, player.public_id if player else ""]
    entry.player, entry.suggested = player, None
    entry.name = player.name if player and player.is_erased else entry.name
    entry.save()
    audit.record(actor, gettext_noop("Changed whose row of an old list it is"), entry.old_list, public_id=ids)


@transaction.atomic
def confirm(actor: User, old_list: OldList, rows: Collection[int]) -> None:
    """It links these rows to their suggested players. An erased one is left out, because that can't be undone."""
    doubtful = _open(actor, old_list).entries.filter(pk__in=rows, suggested__isnull=False)
    if not (entries := list(doubtful.exclude(suggested__status=Player.Status.ERASED))):
        raise RefusalError(_("Tick the rows to confirm."))
    for entry in entries:
        _tie(actor, entry, entry.suggested and entry.suggested.kept)


@transaction.atomic
def match_again(actor: User, old_list: OldList) -> int:
    """It is for players who have joined the register since. It makes no guesses, so a row that staff set free
    stays so."""
    old_list = _open(actor, old_list)
    loose = list(old_list.entries.filter(player=None))
    tie_to_players(loose, old_list.day, set(old_list.entries.exclude(player=None).values_list("player", flat=True)))
    tied = [entry for entry in loose if entry.player]
    OldEntry.objects.bulk_update(tied, ["player", "suggested"], batch_size=200)
    if tied:
        audit.record(actor, gettext_noop("Changed an old list"), old_list, changed=len(tied))
    return len(tied)
