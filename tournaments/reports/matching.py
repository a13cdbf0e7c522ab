"""This module matches a report's rows to the register, where a name alone is never enough."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from federation.core.findings import Finding, error, note, warning
from federation.core.names import name_key, unit_key
from federation.register.matching import Outcome, PlayerMatcher, Strictness, Wanted
from federation.register.models import Player, SideEffect
from tournaments.crosstable.draft import Identity, Row
from tournaments.events.models import Event
from tournaments.reports.lookalikes import LOOKALIKES_SHOWN, Lookalikes, lookalikes_of
from tournaments.reports.queries.reports import last_events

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
        """It returns the player's key, or a negative stand-in for one."""
        return self.player.pk if self.player else -self.row.no


def matcher_for(rows: Iterable[Row], among: QuerySet[Player] | None = None) -> PlayerMatcher:
    return PlayerMatcher((Wanted(row.id, row.name, row.unit) for row in rows), among)


def _find(row: Row, matcher: PlayerMatcher) -> Player | Finding:
    strictness = Strictness(id_outweighs_name=row.identity is Identity.RENAMED)
    outcome, player, candidates = matcher.find(Wanted(row.id, row.name, row.unit), strictness)
    if player:
        return player
    if outcome is Outcome.NAME_DISAGREES:
        return error("name_disagrees", row.place(), id=row.id, name=candidates[0].name, unit=candidates[0].unit.name)
    if outcome is Outcome.UNKNOWN_ID:
        return error("unknown_player.id", row.place(), id=row.id)
    if outcome is Outcome.UNKNOWN_NAME:
        return error("unknown_player", row.place())
    key = "ambiguous_player" if outcome is Outcome.AMBIGUOUS else "ambiguous_player.elsewhere"
    return error(key, row.place(), players=_listed(candidates[:LOOKALIKES_SHOWN]))


def _listed(players: Sequence[Player]) -> str:
    return "、".join(f"{player.name} ({player.unit}, {player.public_id})" for player in players)


def lookalikes_in(rows: Iterable[Row]) -> Lookalikes:
    """The search reads the whole register and only warns, so a service makes it before it takes the lock."""
    return lookalikes_of((row.name, row.unit) for row in rows if row.identity is Identity.NEWCOMER)


def match_rows(
    rows: Sequence[Row],
    event: Event | None = None,
    matcher: PlayerMatcher | None = None,
    alike: Lookalikes | None = None,
) -> dict[int, Match]:
    """A caller that asks about its rows one by one passes a `matcher` for them all."""
    matcher = matcher or matcher_for(rows)
    matches = {row.no: Match(row, unit=unit.name if (unit := matcher.unit(row.unit)) else row.unit) for row in rows}
    alike = lookalikes_in(rows) if alike is None else alike
    new_units: set[str] = set()
    first: dict[int, Row] = {}
    for match in matches.values():
        row = match.row
        if max(len(row.name), len(row.unit)) > MAX_NAME:
            match.findings.append(error("name_too_long", row.place(), most=MAX_NAME))
        elif match.is_newcomer and (earlier := _retracted_record(row, matcher)):
            match.player, match.unit = earlier, match.unit or earlier.unit.name
        elif match.is_newcomer:
            match.findings += _check_newcomer(row, matcher, alike.get((row.name, row.unit), ()))
        elif row.name:
            found = _find(row, matcher)
            if isinstance(found, Finding):
                match.findings.append(found)
                continue
            match.player, match.unit = found, match.unit or found.unit.name
            if (twin := first.setdefault(found.pk, row)).person != row.person:
                match.findings.append(error("duplicate_player", row.place(), other=twin.no))
        if row.unit and not matcher.unit(row.unit) and unit_key(row.unit) not in new_units:
            new_units.add(unit_key(row.unit))
            match.findings.append(warning("new_unit", row.place(), unit=row.unit))
    if event:
        _note_changes(list(matches.values()), matcher, event)
    return matches


def _retracted_record(row: Row, matcher: PlayerMatcher) -> Player | None:
    """A newcomer whom a correction or a voiding took out of the register gets the same record again."""
    holder = matcher.with_id(row.id)
    is_same = holder and (name_key(holder.name), holder.sex) == (name_key(row.name), row.sex)
    return holder if is_same and SideEffect.objects.filter(player=holder, is_retracted=True).exists() else None


def _check_newcomer(row: Row, matcher: PlayerMatcher, alike: Sequence[Player]) -> Iterator[Finding]:
    if not (row.sex and row.unit):
        yield error("newcomer_incomplete", row.place())
    if holder := matcher.with_id(row.id):
        yield error("newcomer_id.taken", row.place(), id=row.id, name=holder.name)
    elif row.id:
        try:
            Player._meta.get_field("public_id").run_validators(row.id)
        except ValidationError:
            yield error("newcomer_id", row.place())
    twins = [player for player in matcher.namesakes(row.name) if player.unit == matcher.unit(row.unit)]
    if twins and not row.note:
        yield error("newcomer_exists", row.place(), players=_listed(twins))
    elif alike:
        yield warning("newcomer.lookalikes", row.place(), players=_listed(alike))
    else:
        yield warning("newcomer", row.place())


def _note_changes(matches: list[Match], matcher: PlayerMatcher, event: Event) -> None:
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
            for former in matcher.history(player)
            if former.unit_id != player.unit_id
        )
        match.moves = not moved_since and (match.last_event or date.min) <= event.last_day
        units = {"old": player.unit.name, "new": match.unit}
        place = match.row.place()
        match.findings.append(
            warning("unit_changed", place, **units) if match.moves else note("unit_changed.since", place, **units)
        )
