"""Whose row is it? A wrong guess would put a stranger's ratings on a player's chart, so a doubt leaves it open."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from datetime import date

from federation.models import FormerIdentity, Player, Unit
from federation.names import name_key, unit_key
from federation.queries import batches, units_by_key
from ratings.models import OldEntry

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
        entry.player, entry.is_doubtful = _choose(entry, namesakes, homes, units.get(unit_key(entry.unit)))
    rows = Counter([*taken, *(entry.player_id for entry in entries if not entry.is_doubtful)])
    guesses = Counter(entry.player_id for entry in entries if entry.is_doubtful)
    for entry in entries:
        if rows[entry.player_id] + guesses[entry.player_id] * entry.is_doubtful > 1:
            entry.player, entry.is_doubtful = None, False


def _could_be(player: Player, entry: OldEntry, day: date) -> bool:
    is_old_enough = not player.birth_date or player.birth_date.year + YOUNGEST <= day.year
    return entry.sex in ("", player.sex) and is_old_enough and not player.is_erased


def _choose(
    entry: OldEntry, namesakes: Sequence[Player], homes: Mapping[int, Set[int]], unit: Unit | None
) -> tuple[Player | None, bool]:
    """The player, and whether only the name speaks for it. A spreadsheet may have dropped an ID's leading zeros."""
    by_id = [
        each for each in namesakes if entry.stated_id and each.public_id.lstrip("0") == entry.stated_id.lstrip("0")
    ]
    by_unit = [each for each in namesakes if unit and unit.pk in (each.unit_id, *homes.get(each.pk, ()))]
    found = by_id or by_unit or namesakes
    return (found[0], not (by_id or by_unit)) if len(found) == 1 else (None, False)
