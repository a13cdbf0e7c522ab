"""This module finds players by ID, name and unit. Every list of players that is read in goes through it.

Build one `PlayerMatcher` for all the rows, and then ask it about each. It makes a few queries for each 5,000 rows.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.functional import cached_property

from federation.core.names import name_key, unit_key
from federation.core.querysets import batches
from federation.register.models import Arbiter, FormerIdentity, Player, Unit
from federation.register.queries.units import units_by_key

Record = TypeVar("Record", Player, Arbiter)
LONGEST_PADDED_ID = 8


class Wanted(NamedTuple):
    """This is what a row says of its player. Any of it may be empty."""

    id: str = ""
    name: str = ""
    unit: str = ""


@dataclass(frozen=True)
class Strictness:
    """By default an ID must agree with the name beside it, and a row without an ID needs the name and the unit."""

    id_outweighs_name: bool = False  # the player may have a new name
    ignores_wrong_id: bool = False  # the file may have a numbering of its own
    name_is_enough: bool = False  # where only one player has it
    prefers_current_unit: bool = True  # over a namesake who has left that unit


STRICT = Strictness()


class Outcome(Enum):
    BY_ID = auto()
    BY_UNIT = auto()
    BY_NAME = auto()
    UNKNOWN_ID = auto()
    UNKNOWN_NAME = auto()
    NAME_DISAGREES = auto()  # the only candidate has the ID
    AMBIGUOUS = auto()  # the candidates all have the name and the unit
    ELSEWHERE = auto()  # the candidates have the name, but not the unit


class Found(NamedTuple):
    outcome: Outcome
    player: Player | None = None
    candidates: Sequence[Player] = ()


def same_id(first: str, second: str) -> bool:
    """A spreadsheet may have dropped the leading zeros."""
    return bool(first and second) and first.lstrip("0") == second.lstrip("0")


class IdIndex(Generic[Record]):
    """This holds the records that have some IDs, with or without leading zeros."""

    def __init__(self, records: QuerySet[Record], ids: Iterable[str]) -> None:
        wanted = set(filter(None, ids))
        wanted |= {id.zfill(width) for id in wanted if id.isdigit() for width in range(len(id), LONGEST_PADDED_ID + 1)}
        found = (record for batch in batches(wanted) for record in records.filter(public_id__in=batch))
        self.exact: dict[str, Record] = {record.public_id: record for record in found}
        self.unpadded: dict[str, Record] = {id.lstrip("0"): record for id, record in self.exact.items()}


class PlayerMatcher:
    """A merged record's ID leads to the record that was kept. Each part of the register is read when first needed."""

    def __init__(self, rows: Iterable[Wanted], among: QuerySet[Player] | None = None) -> None:
        """`among` is the part of the register that the asker may know of."""
        self._rows, self._among = list(rows), Player.objects.all() if among is None else among
        self._keys = {name_key(row.name) for row in self._rows} - {""}

    def find(
        self, row: Wanted, strictness: Strictness = STRICT, fits: Callable[[Player], bool] = lambda _player: True
    ) -> Found:
        """`fits` rules players out by something else, such as their sex."""
        if row.id:
            found = self._by_id(row, strictness, fits)
            if found.player or not strictness.ignores_wrong_id:
                return found
        namesakes = list(filter(fits, self.namesakes(row.name)))
        unit = self.unit(row.unit)
        there = [player for player in namesakes if unit and player.unit_id == unit.pk]
        if not (there and strictness.prefers_current_unit):
            there += [p for p in namesakes if p not in there and any(was.unit == unit for was in self.history(p))]
        if there:
            return Found(Outcome.BY_UNIT, there[0]) if len(there) == 1 else Found(Outcome.AMBIGUOUS, None, there)
        if len(namesakes) == 1 and strictness.name_is_enough:
            return Found(Outcome.BY_NAME, namesakes[0])
        return Found(Outcome.ELSEWHERE if namesakes else Outcome.UNKNOWN_NAME, None, namesakes)

    def _by_id(self, row: Wanted, strictness: Strictness, fits: Callable[[Player], bool]) -> Found:
        if (holder := self.with_id(row.id)) and fits(holder):
            own_key = name_key(self._ids.exact[row.id].name)  # a merged record keeps its name
            if strictness.id_outweighs_name or name_key(row.name) == own_key or holder in self.namesakes(row.name):
                return Found(Outcome.BY_ID, holder)
        namesakes = filter(fits, self.namesakes(row.name))
        if len(padded := [player for player in namesakes if same_id(player.public_id, row.id)]) == 1:
            return Found(Outcome.BY_ID, padded[0])
        return Found(Outcome.NAME_DISAGREES, None, [holder]) if holder else Found(Outcome.UNKNOWN_ID)

    def with_id(self, id: str) -> Player | None:
        return record.kept if (record := self._ids.exact.get(id)) else None

    def named(self, name: str) -> list[Player]:
        """These players have the name today."""
        return self._named.get(name_key(name), [])

    def once_named(self, name: str) -> list[Player]:
        """These players had the name before a rename or a transfer."""
        return self._once_named.get(name_key(name), [])

    def namesakes(self, name: str) -> list[Player]:
        """These players have the name, or once had it."""
        return list(dict.fromkeys([*self.named(name), *self.once_named(name)]))

    def unit(self, name: str) -> Unit | None:
        """A unit's former name leads to it too."""
        return self._units.get(unit_key(name))

    def history(self, player: Player) -> list[FormerIdentity]:
        """These are the former names and units of a player whom the matcher gave."""
        return self._histories.get(player.pk, [])

    @cached_property
    def _units(self) -> dict[str, Unit]:
        return units_by_key()

    @cached_property
    def _ids(self) -> IdIndex[Player]:
        return IdIndex(self._among.select_related("unit", "merged_into__unit"), (row.id for row in self._rows))

    @cached_property
    def _named(self) -> dict[str, list[Player]]:
        found, units = defaultdict(list), {unit.pk: unit for unit in self._units.values()}
        for keys in batches(self._keys):
            for player in self._among.filter(name_key__in=keys).order_by("pk"):
                # Common names give many times as many players as rows, and a join would copy the unit for each.
                player.unit = units.get(player.unit_id) or player.unit
                found[player.name_key].append(player)
        return found

    @cached_property
    def _once_named(self) -> dict[str, list[Player]]:
        found = defaultdict(list)
        identities = FormerIdentity.objects.filter(Exists(self._among.filter(pk=OuterRef("player")))).order_by("pk")
        for keys in batches(self._keys):
            for former in identities.filter(name_key__in=keys).select_related(
                "player__unit", "player__merged_into__unit"
            ):
                found[former.name_key].append(former.player.kept)
        return found

    @cached_property
    def _histories(self) -> dict[int, list[FormerIdentity]]:
        others = {record.kept.pk for record in self._ids.exact.values()}
        others |= {player.pk for players in self._once_named.values() for player in players}
        filters = [Q(player__name_key__in=keys) for keys in batches(self._keys)]
        filters += [Q(player__in=keys) for keys in batches(others)]
        identities, found = FormerIdentity.objects.select_related("unit"), defaultdict(list)
        for former in dict.fromkeys(former for each in filters for former in identities.filter(each)):
            found[former.player_id].append(former)
        return found
