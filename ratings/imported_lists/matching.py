"""Whose row is it? A wrong guess would put a stranger's ratings on a player's chart, so a doubt leaves it open."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from datetime import date

from federation.core.names import name_key, unit_key
from federation.core.querysets import batches
from federation.register.models import FormerIdentity, Player, Unit
from federation.register.queries.units import units_by_key
from ratings.imported_lists.models import OldEntry

YOUNGEST = 6  # years of age, for a player on a list


def tie_to_players(entries: Sequence[OldEntry], day: date, taken: Set[int] = frozenset()) -> None:
    """In memory. `taken` are the players who have another row of the list."""
    bearers: dict[str, set[Player]] = defaultdict(set)
    homes: dict[int, set[int]] = defaultdict(set)
    for keys in batches({name_key(entry.name) for entry in entries}):
        for player in Player.objects.filter(name_key__in=keys):
            bearers[player.name_key].add(player)
        for former in FormerIdentity.objects.filter(name_key__in=keys).select_related("player"):
            bearers[former.name_key].add(former.player)
            homes[former.player_id].add(former.unit_id)
    units = units_by_key()
    for entry in entries:
        namesakes = [each for each in bearers[name_key(entry.name)] if _could_be(each, entry, day)]
        entry.player, entry.suggested = _choose(entry, namesakes, homes, units.get(unit_key(entry.unit)))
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
    uses_our_ids = 2 * sum(_has_id(player, entry) for entry, player in tied) > len(tied)
    units, rows = units_by_key(), Counter(player for _entry, player in found)
    for entry, player in found:
        is_of_unit = not entry.unit or units.get(unit_key(entry.unit)) == player.unit
        if uses_our_ids and is_of_unit and entry.sex in ("", player.sex) and rows[player] == 1:
            entry.player, entry.suggested, entry.name = player, None, player.name
        else:
            entry.suggested = player


def _has_id(player: Player, entry: OldEntry) -> bool:
    """A spreadsheet may have dropped an ID's leading zeros."""
    return bool(entry.stated_id) and player.public_id.lstrip("0") == entry.stated_id.lstrip("0")


def _could_be(player: Player, entry: OldEntry, day: date) -> bool:
    is_old_enough = not player.birth_date or player.birth_date.year + YOUNGEST <= day.year
    return entry.sex in ("", player.sex) and is_old_enough and not player.is_erased


def _choose(
    entry: OldEntry, namesakes: Sequence[Player], homes: Mapping[int, Set[int]], unit: Unit | None
) -> tuple[Player | None, Player | None]:
    """Returns the row's player, or else in second place the one for whom only the name speaks."""
    by_id = [each for each in namesakes if _has_id(each, entry)]
    by_unit = [each for each in namesakes if unit and unit.pk in (each.unit_id, *homes.get(each.pk, ()))]
    found = by_id or by_unit or namesakes
    if len(found) != 1:
        return None, None
    return (found[0], None) if by_id or by_unit else (None, found[0])
