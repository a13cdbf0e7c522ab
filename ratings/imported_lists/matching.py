"""Whose row is it? A wrong guess would put a stranger's ratings on a player's chart, so a doubt leaves it open."""

from collections import Counter
from collections.abc import Sequence, Set
from datetime import date
from functools import partial

from federation.core.names import unit_key
from federation.register.matching import Outcome, PlayerMatcher, Strictness, Wanted, same_id
from federation.register.models import Player
from federation.register.queries.units import units_by_key
from ratings.imported_lists.models import OldEntry

YOUNGEST = 6  # years of age, for a player on a list
# A match by the name alone is only a suggestion.
STRICTNESS = Strictness(ignores_wrong_id=True, name_is_enough=True, prefers_current_unit=False)


def tie_to_players(entries: Sequence[OldEntry], day: date, taken: Set[int] = frozenset()) -> None:
    """It works in memory. `taken` are the players who have another row of the list."""
    wanted = [Wanted(entry.stated_id, entry.name, entry.unit) for entry in entries]
    matcher = PlayerMatcher(wanted)
    for entry, row in zip(entries, wanted, strict=True):
        outcome, player, _candidates = matcher.find(row, STRICTNESS, partial(_could_be, entry, day))
        entry.player, entry.suggested = (None, player) if outcome is Outcome.BY_NAME else (player, None)
    rows = Counter([*taken, *(entry.player_id for entry in entries)])
    guesses = Counter(entry.suggested_id for entry in entries)
    for entry in entries:
        if rows[entry.player_id] > 1:
            entry.player = None
        if rows[entry.suggested_id] + guesses[entry.suggested_id] > 1:
            entry.suggested = None


def tie_to_erased(entries: Sequence[OldEntry]) -> None:
    """An erased player has no name to compare, and a file may have a numbering of its own.

    A row with such an ID is theirs only if the sex and the unit agree, and the file uses the register's IDs.
    """
    erased = {each.public_id.lstrip("0"): each for each in Player.objects.filter(status=Player.Status.ERASED)}
    loose = [entry for entry in entries if entry.stated_id and not entry.player]
    if not (found := [(entry, player) for entry in loose if (player := erased.get(entry.stated_id.lstrip("0")))]):
        return
    tied = [(entry, entry.player) for entry in entries if entry.stated_id and entry.player]
    uses_our_ids = 2 * sum(same_id(player.public_id, entry.stated_id) for entry, player in tied) > len(tied)
    units, rows = units_by_key(), Counter(player for _entry, player in found)
    for entry, player in found:
        is_of_unit = not entry.unit or units.get(unit_key(entry.unit)) == player.unit
        if uses_our_ids and is_of_unit and entry.sex in ("", player.sex) and rows[player] == 1:
            entry.player, entry.suggested, entry.name = player, None, player.name
        else:
            entry.suggested = player


def _could_be(entry: OldEntry, day: date, player: Player) -> bool:
    is_old_enough = not player.birth_date or player.birth_date.year + YOUNGEST <= day.year
    return entry.sex in ("", player.sex) and is_old_enough and not player.is_erased
