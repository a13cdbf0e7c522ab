from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.querysets import batches
from federation.register.models import FormerIdentity, Player

# The day of a name or a unit that was never really the player's: a typo's, or a duplicate's. Old reports match by it.
LONG_AGO = date(1900, 1, 1)


class IdentityChange(NamedTuple):
    day: date | None
    is_rename: bool  # or else a transfer
    old: str
    new: str


def real_identities(player: Player) -> list[FormerIdentity]:
    """The latest comes first. A change of an unknown day follows those that were recorded before it."""
    latest, places = LONG_AGO, {}
    for former in player.former_identities.filter(until__gt=LONG_AGO).select_related("unit").order_by("pk"):
        places[former] = (former.day or latest, former.pk)
        latest = max(latest, former.day or latest)
    return sorted(places, key=places.__getitem__, reverse=True)


def latest_identity(player: Player) -> FormerIdentity | None:
    return next(iter(real_identities(player)), None)


def require_in_order(day: date, last_change: date | None) -> None:
    """`last_change` is the latest known day in the player's history."""
    if day <= LONG_AGO or not (last_change or day) <= day <= timezone.localdate():
        raise RefusalError(_("The day must be between the player's last transfer or rename and today."))


def changes_of(player: Player) -> list[IdentityChange]:
    today = FormerIdentity(name=player.name, unit=player.unit)
    found = []
    for new, old in pairwise([today, *real_identities(player)]):
        if old.name != new.name:
            found.append(IdentityChange(old.day, True, old.name, new.name))
        if old.unit != new.unit:
            found.append(IdentityChange(old.day, False, old.unit.name, new.unit.name))
    return found


def going_back(edits: Sequence[tuple[Player, Player]]) -> Iterator[Player]:
    """Given pairs of a stored record and its edited copy, it returns the records that would get a former name or
    unit again."""
    for batch in batches([(old, new) for old, new in edits if (old.name, old.unit_id) != (new.name, new.unit_id)]):
        former = FormerIdentity.objects.filter(player__in=[old.pk for old, _new in batch])
        names, units = set(former.values_list("player", "name")), set(former.values_list("player", "unit"))
        for old, new in batch:
            is_renamed_back = old.name != new.name and (old.pk, new.name) in names
            if is_renamed_back or (old.unit_id != new.unit_id and (old.pk, new.unit_id) in units):
                yield old
