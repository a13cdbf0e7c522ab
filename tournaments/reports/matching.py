"""Which player of the register each row is. A name alone is never enough."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.db.models.functions import Length, Substr

from federation.core.findings import Finding, error, note, warning
from federation.core.names import name_key, syllables, unit_key
from federation.core.querysets import starts_with
from federation.register.models import FormerIdentity, Player
from federation.register.queries.units import units_by_key
from tournaments.crosstable.draft import Identity, Row
from tournaments.events.models import Event
from tournaments.reports.queries.reports import last_events

LOOKALIKES_SHOWN = 5
MAX_NAME = 100


@dataclass
class Match:
    row: Row
    player: Player | None = None  # empty for a newcomer, and for a row that is not settled
    unit: str = ""  # as the register spells it
    last_event: date | None = None
    moves: bool = False  # approval changes the player's unit in the register
    findings: list[Finding] = field(default_factory=list)

    @property
    def is_newcomer(self) -> bool:
        return self.row.identity is Identity.NEWCOMER

    @property
    def is_woman(self) -> bool:
        return self.player.is_woman if self.player else self.row.sex == "F"

    @property
    def renames(self) -> bool:
        return bool(self.player and self.row.identity is Identity.RENAMED and self.row.name != self.player.name)

    @property
    def key(self) -> int:
        """The player's key, or a negative stand-in for one."""
        return self.player.pk if self.player else -self.row.no


def lookalikes(name: str, unit: str = "", among: QuerySet[Player] | None = None) -> list[Player]:
    """Players with the same pinyin, or a name one character apart. The closest come first."""
    key, home = name_key(name), unit_key(unit)
    if not key or len(key) > MAX_NAME:
        return []
    alike = Q(pinyin_key="".join(syllables(name)))
    for index in range(len(key) if len(key) > 1 else 0):
        for head, tail, length in (
            (key[:index], key[index + 1 :], len(key)),  # one character differs
            (key[: index + 1], key[index + 1 :], len(key) + 1),  # the register has one more
        ):
            alike |= starts_with("name_key", head) & Q(name_key__endswith=tail, length=length) if head else Q(rest=tail)
        alike |= Q(name_key=key[:index] + key[index + 1 :])
    players = Player.objects.all() if among is None else among
    players = players.alias(length=Length("name_key"), rest=Substr("name_key", 2)).filter(alike)
    closest = (
        players.select_related("unit")
        .annotate(same=Q(name_key=key), sounds=Q(pinyin_key="".join(syllables(name))), near=Q(unit__key=home))
        .order_by("-same", "-sounds", "-near", "public_id")
    )
    return list(closest[:LOOKALIKES_SHOWN])


class _Register:
    """The part of the register that some rows can refer to, read in a few queries."""

    def __init__(self, rows: Sequence[Row], among: QuerySet[Player]) -> None:
        keys = {name_key(row.name) for row in rows} - {""}
        formerly = FormerIdentity.objects.filter(name_key__in=keys).values("player")
        named = among.filter(name_key__in=keys)  # with common names, many times as many as the rows
        numbered = among.filter(public_id__in={row.id for row in rows}).select_related("merged_into")
        others = [*numbered, *among.filter(pk__in=formerly)]
        records, by_key = [*named, *others], units_by_key()
        units = {unit.pk: unit for unit in by_key.values()}
        found = {record.kept.pk: record.kept for record in records}
        for player in found.values():
            player.unit = units[player.unit_id]
        self.former = defaultdict(list)
        identities = FormerIdentity.objects.select_related("unit")
        of_others = identities.filter(player__in=[record.kept.pk for record in others])
        for former in dict.fromkeys([*identities.filter(player__name_key__in=keys), *of_others]):
            self.former[former.player_id].append(former)
        self.by_id = {record.public_id: found[record.kept.pk] for record in records}
        self.by_name = defaultdict(list)
        for player in found.values():
            for key in {player.name_key, *(former.name_key for former in self.former[player.pk])}:
                self.by_name[key].append(player)
        self.units = {key: unit.name for key, unit in by_key.items()}

    def home_of(self, row: Row) -> str:
        """The key that the row's unit has today."""
        return unit_key(self.units.get(unit_key(row.unit), row.unit))

    def find(self, row: Row) -> Player | Finding:
        namesakes = self.by_name[name_key(row.name)]
        if not row.id:
            return self._by_unit(row, namesakes)
        # A spreadsheet may have dropped the ID's leading zeros.
        unpadded = [player for player in namesakes if player.public_id.lstrip("0") == row.id]
        player = self.by_id.get(row.id)
        if player and (player in namesakes or row.identity is Identity.RENAMED):
            return player
        if len(unpadded) == 1:
            return unpadded[0]
        if player:
            return error("name_disagrees", row.place(), id=row.id, name=player.name, unit=player.unit.name)
        return error("unknown_player.id", row.place(), id=row.id)

    def _by_unit(self, row: Row, namesakes: list[Player]) -> Player | Finding:
        home = self.home_of(row)
        there = [player for player in namesakes if player.unit.key == home]
        there = there or [p for p in namesakes if any(former.unit.key == home for former in self.former[p.pk])]
        if len(there) == 1:
            return there[0]
        if not namesakes:
            return error("unknown_player", row.place())
        key = "ambiguous_player" if there else "ambiguous_player.elsewhere"
        return error(key, row.place(), players=_listed((there or namesakes)[:LOOKALIKES_SHOWN]))


def _listed(players: Sequence[Player]) -> str:
    return "、".join(f"{player.name} ({player.unit}, {player.public_id})" for player in players)


def match_rows(
    rows: Sequence[Row], event: Event | None = None, among: QuerySet[Player] | None = None
) -> dict[int, Match]:
    """`among` is the part of the register that the asker may know of."""
    register = _Register(rows, Player.objects.all() if among is None else among)
    matches = {row.no: Match(row, unit=register.units.get(unit_key(row.unit), row.unit)) for row in rows}
    first: dict[int, Row] = {}
    for match in matches.values():
        row = match.row
        if max(len(row.name), len(row.unit)) > MAX_NAME:
            match.findings.append(error("name_too_long", row.place(), most=MAX_NAME))
        elif match.is_newcomer:
            match.findings += _check_newcomer(row, register)
        elif row.name:
            found = register.find(row)
            if isinstance(found, Finding):
                match.findings.append(found)
                continue
            match.player, match.unit = found, match.unit or found.unit.name
            if (twin := first.setdefault(found.pk, row)).person != row.person:
                match.findings.append(error("duplicate_player", row.place(), other=twin.no))
        if row.unit and (home := unit_key(row.unit)) not in register.units:
            match.unit = register.units.setdefault(home, row.unit)
            match.findings.append(warning("new_unit", row.place(), unit=row.unit))
    if event:
        _note_changes(list(matches.values()), register, event)
    return matches


def _check_newcomer(row: Row, register: _Register) -> Iterator[Finding]:
    if not (row.sex and row.unit):
        yield error("newcomer_incomplete", row.place())
    if row.id in register.by_id:
        yield error("newcomer_id.taken", row.place(), id=row.id, name=register.by_id[row.id].name)
    elif row.id:
        try:
            Player._meta.get_field("public_id").run_validators(row.id)
        except ValidationError:
            yield error("newcomer_id", row.place())
    twins = [player for player in register.by_name[name_key(row.name)] if player.unit.key == register.home_of(row)]
    if twins and not row.note:
        yield error("newcomer_exists", row.place(), players=_listed(twins))
    elif alike := lookalikes(row.name, row.unit):
        yield warning("newcomer.lookalikes", row.place(), players=_listed(alike))
    else:
        yield warning("newcomer", row.place())


def _note_changes(matches: list[Match], register: _Register, event: Event) -> None:
    latest = last_events((match.player.pk for match in matches if match.player), other_than=event)
    for match in matches:
        if not (player := match.player):
            continue
        match.last_event = latest[player.pk][0] if player.pk in latest else None
        if match.renames:
            match.findings.append(warning("name_changed", match.row.place(), old=player.name))
        if unit_key(match.unit) == player.unit.key:
            continue
        # An old report must not undo a move that the register has learnt of since.
        # A move of an unknown day bars no other, and is only kept from being undone by the unit that was left.
        moved_since = any(
            former.until > event.first_day and (former.is_dated or former.unit.key == unit_key(match.unit))
            for former in register.former[player.pk]
            if former.unit_id != player.unit_id
        )
        match.moves = not moved_since and (match.last_event or date.min) <= event.last_day
        units = {"old": player.unit.name, "new": match.unit}
        place = match.row.place()
        match.findings.append(
            warning("unit_changed", place, **units) if match.moves else note("unit_changed.since", place, **units)
        )
