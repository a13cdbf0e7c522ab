"""An approved report brings newcomers, transfers and renames to the register. A correction or a voiding takes them
back."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from django.db.models import Model

from federation.core.models import User
from federation.core.names import name_key
from federation.register.models import Player, SideEffect, Unit
from federation.register.queries.history import real_identities
from federation.register.services import side_effects
from federation.register.signals import record_users
from tournaments.crosstable.draft import Identity
from tournaments.events.models import Event, Report, Track
from tournaments.reports.matching import Match
from tournaments.reports.models import Entrant
from tournaments.reports.queries.reports import approved_entrants

Kind = SideEffect.Kind


@record_users.register()
def plays_in_another_event(player: Player, cause: Model) -> bool:
    entrants = Entrant.of_every_pool.filter(player=player, report__state=Report.State.APPROVED)
    return (entrants.exclude(report__event=cause) if isinstance(cause, Event) else entrants).exists()


def _is_restated(effect: SideEffect, match: Match | None) -> bool:
    if match is None:
        return False
    if effect.kind == Kind.NAME:
        return name_key(match.row.name) == name_key(effect.new) and not match.renames
    return Unit.objects.filter(pk=effect.new, name=match.unit).exists()


def _heir(effect: SideEffect, event: Event) -> Event | None:
    """It finds a report approved since that gives the same unit, and so would have made the transfer itself."""
    if effect.kind != Kind.UNIT or effect.history is None or effect.player is None:
        return None
    since = approved_entrants().filter(report__event__track=Track.NATIONAL, report__reviewed_at__gte=effect.made_at)
    same = since.filter(player=effect.player, unit=int(effect.new)).exclude(report__event=event)
    if (first := same.order_by("report__event__first_day").first()) is None:
        return None
    heir, day = first.report.event, effect.history.until
    between = (min(day, heir.first_day), max(day, heir.first_day))
    others = (each for each in real_identities(effect.player) if each != effect.history)
    return None if any(between[0] < each.until <= between[1] for each in others) else heir


def _review(event: Event, matches: Collection[Match], feeds_lists: bool) -> Iterator[tuple[SideEffect, Event | None]]:
    """It yields each side effect with the event that still causes it, if the report now has these rows."""
    named = {match.key: match for match in matches}
    for effect in side_effects.caused_by(event).exclude(kind=Kind.RECORD):
        is_kept = feeds_lists and _is_restated(effect, named.get(effect.player_id or 0))
        yield effect, event if is_kept else _heir(effect, event)
    entrants = Entrant.of_every_pool.filter(report__event=event, report__state=Report.State.APPROVED)
    for effect in side_effects.additions_of(set(entrants.values_list("player", flat=True)) - named.keys()):
        yield effect, None


def preview(event: Event, matches: Collection[Match] = ()) -> list[side_effects.Reversal]:
    """`event` has the details that the new version states. With no rows, it is being voided."""
    unfounded = [effect for effect, cause in _review(event, matches, event.feeds_lists) if cause is None]
    return list(side_effects.preview(unfounded, event))


def take_back(actor: User, event: Event, matches: Collection[Match] = ()) -> list[SideEffect]:
    """It runs while the earlier version is still the approved one."""
    unfounded = []
    for effect, cause in list(_review(event, matches, event.feeds_lists)):
        if cause is None:
            unfounded.append(effect)
        else:
            side_effects.hand_over(effect, cause, cause.first_day)
    return side_effects.take_back(actor, unfounded, event, _reason(event))


def _reason(event: Event) -> str:
    return f"{event.code} {event.name}"


def update_register(actor: User, event: Event, matches: Collection[Match], units: Mapping[str, Unit]) -> None:
    """Only a report that reaches the national lists renames and moves players."""
    renamed = {match.key for match in matches if match.renames}
    moved_back = {each.player_id for each in take_back(actor, event, matches) if each.kind == Kind.UNIT}
    side_effects.bring_back(actor, [match.key for match in matches], _reason(event))
    for match in matches:
        row, unit = match.row, units[match.unit]
        if match.player is None:
            newcomer = Player(public_id=row.id, name=row.name, sex=row.sex, unit=unit)
            match.player = side_effects.add_player(actor, event, newcomer, _reason(event))
            continue
        values: dict[str, object] = {"name": row.name} if match.key in renamed else {}
        values |= {"unit": unit} if match.moves or match.key in moved_back else {}
        if values and event.feeds_lists:
            side_effects.change_player(actor, event, match.player, values, _reason(event), event.first_day)


def restate_renames(report: Report, taken_back: Collection[SideEffect]) -> None:
    """A voided event's draft says again who was renamed, so that reinstating it renames them again."""
    renames = {(each.player.public_id, each.new) for each in taken_back if each.player and each.kind == Kind.NAME}
    if renames and report.state == Report.State.DRAFT:
        draft = report.draft
        rows = (replace(row, identity=Identity.RENAMED) if (row.id, row.name) in renames else row for row in draft.rows)
        report.draft = replace(draft, rows=tuple(rows))
        report.edits += 1
        report.save()
