"""A player's renames and transfers, as their page tells them."""

from datetime import date
from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from federation.extensions import Panel
from federation.models import FormerIdentity, Player
from federation.presence import is_named_in

# The day of a name or a unit that was never really the player's: a typo's, or a duplicate's. Old reports match by it.
LONG_AGO = date(1900, 1, 1)


class Change(NamedTuple):
    day: date
    is_rename: bool  # or else a transfer
    old: str
    new: str


def real_identities(player: Player) -> QuerySet[FormerIdentity]:
    """The latest first."""
    return player.former_identities.filter(until__gt=LONG_AGO).select_related("unit").order_by("-until", "-pk")


def changes_of(player: Player) -> list[Change]:
    today = FormerIdentity(name=player.name, unit=player.unit)
    found = []
    for new, old in pairwise([today, *real_identities(player)]):
        if old.name != new.name:
            found.append(Change(old.until, True, old.name, new.name))
        if old.unit != new.unit:
            found.append(Change(old.until, False, old.unit.name, new.unit.name))
    return found


def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    changes = changes_of(player) if is_named_in(player, FormerIdentity.player) else []
    return Panel("federation/changes_panel.html", {"changes": changes}) if changes else None
