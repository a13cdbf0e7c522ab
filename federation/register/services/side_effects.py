"""A report, a verification or a unit's new name may change the register in passing. This module records each such
change with its cause and the old value, and takes it back. The caller holds `site.lock()`."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from federation.core.names import latin_key, name_key, syllables
from federation.register.models import FormerIdentity, FormerUnitName, Player, SideEffect, Unit
from federation.register.queries.history import real_identities
from federation.register.services import players
from federation.register.signals import record_users

Kind = SideEffect.Kind


def key_of(cause: Model) -> str:
    return f"{cause._meta.label_lower}:{cause.pk}"


def caused_by(*causes: Model) -> QuerySet[SideEffect]:
    """The latest comes first. A merged record is left as it is, for the undoing of its merge."""
    return SideEffect.objects.filter(cause__in=map(key_of, causes), player__merged_into=None).order_by("-pk")


def additions_of(keys: Iterable[int]) -> QuerySet[SideEffect]:
    """It finds which of these records something added in passing. Such a record goes when its last use does."""
    return SideEffect.objects.filter(kind=Kind.RECORD, player__in=keys, player__merged_into=None)


def _value(row: Player | FormerIdentity, kind: str) -> str:
    return str(getattr(row, _field(kind).attname) or "")


def _field(kind: str) -> Any:
    return Player._meta.get_field(kind)


def add_player(actor: User, cause: Model, player: Player, reason: str) -> Player:
    players.save_player(actor, player, reason)
    SideEffect.objects.create(cause=key_of(cause), kind=Kind.RECORD, player=player)
    return player


def change_player(
    actor: User, cause: Model, player: Player, values: Mapping[str, object], reason: str, since: date | None = None
) -> None:
    player.refresh_from_db()
    old = {kind: _value(player, kind) for kind in values}
    latin_name = player.latin_name
    for kind, value in values.items():
        setattr(player, kind, value)
    if not (changed := [kind for kind in values if _value(player, kind) != old[kind]]):
        return
    players.save_player(actor, player, reason, since)
    for kind in changed:
        SideEffect.objects.create(
            cause=key_of(cause),
            kind=kind,
            player=player,
            old=old[kind],
            new=_value(player, kind),
            old_latin_name=latin_name if kind == Kind.NAME else "",
            history=player.former_identities.latest("pk") if kind in SideEffect.IN_HISTORY else None,
        )


def hand_over(effect: SideEffect, cause: Model, since: date) -> None:
    """Another input, or another version of the same one, makes the same change from that day."""
    SideEffect.objects.filter(pk=effect.pk).update(cause=key_of(cause))
    FormerIdentity.objects.filter(pk=effect.history_id or 0).update(until=since)


def stands(effect: SideEffect, cause: Model) -> bool:
    """It says whether nobody has changed the value since or, for an added record, has another use for it."""
    player = Player.objects.get(pk=effect.player_id or 0)
    if effect.kind == Kind.RECORD:
        is_held = player.awards.filter(revoked_on=None).exists() or player.aliases.exists()
        return not (is_held or any(uses(player, cause) for uses in record_users.all()))
    if effect.kind in SideEffect.IN_HISTORY:
        later = _since(effect, player)
        return bool(later) and all(_value(each, effect.kind) == effect.new for each in later)
    return _value(player, effect.kind) == effect.new


def _since(effect: SideEffect, player: Player) -> list[Player | FormerIdentity]:
    """It returns who the player has been since the change, oldest first; or nothing, if staff have undone it."""
    timeline: list[Player | FormerIdentity] = [*reversed(real_identities(player)), player]
    own = next((each for each in timeline[:-1] if each.pk == effect.history_id), None)
    return timeline[timeline.index(own) + 1 :] if own else []


def take_back(actor: User, effects: Iterable[SideEffect], cause: Model, reason: str) -> list[SideEffect]:
    """It returns those whose old value is back. `cause` is what is being corrected, voided or undone."""
    restored = []
    for effect in effects:
        effect.refresh_from_db()
        if is_standing := stands(effect, cause):
            restored.append(effect)
        if effect.kind != Kind.RECORD:
            _restore(actor, effect, reason)
        elif is_standing:
            _retract(actor, effect, reason)
    return restored


def _restore(actor: User, effect: SideEffect, reason: str) -> None:
    """A later change stays, but it now starts from the old value, in the history and for its own undoing."""
    player, kind, field = Player.objects.get(pk=effect.player_id or 0), effect.kind, _field(effect.kind)
    rows = _since(effect, player) if kind in SideEffect.IN_HISTORY else [player]
    for row in list(takewhile(lambda each: _value(each, kind) == effect.new, rows)):
        setattr(row, field.attname, field.to_python(effect.old) if effect.old or not field.null else None)
        if isinstance(row, Player):
            row.latin_name = effect.old_latin_name if kind == Kind.NAME else row.latin_name
            players.set_search_keys(row)
            audit.save(actor, gettext_noop("Took back a change to a player"), row, [kind], reason)
            continue
        if kind == Kind.NAME:
            row.name_key = name_key(row.name)
            row.pinyin_key = latin_key(effect.old_latin_name or "".join(syllables(row.name)))
        row.save()
    following = SideEffect.objects.filter(player=player, kind=kind, pk__gt=effect.pk).order_by("pk").first()
    if following and following.old == effect.new:
        following.old, following.old_latin_name = effect.old, effect.old_latin_name
        following.save()
    SideEffect.objects.filter(pk=effect.pk).delete()
    if kind in SideEffect.IN_HISTORY:
        _drop_empty_changes(player)


def _drop_empty_changes(player: Player) -> None:
    today = FormerIdentity(name=player.name, unit_id=player.unit_id)
    for new, old in pairwise([today, *real_identities(player)]):
        if (old.name, old.unit_id) == (new.name, new.unit_id):
            old.delete()


def _retract(actor: User, effect: SideEffect, reason: str) -> None:
    """Old versions and revisions name the record, so it stays. It has no public page, and no name leads to it."""
    player = Player.objects.get(pk=effect.player_id or 0)
    if effect.is_retracted:
        return
    effect.is_retracted, effect.old = True, "hidden" if player.is_hidden else ""
    effect.save()
    Player.objects.filter(pk=player.pk).update(is_hidden=True, **dict.fromkeys(players.SEARCH_KEYS, ""))
    audit.record(actor, gettext_noop("Took back a new player's record"), player, reason)


def bring_back(actor: User, keys: Iterable[int], reason: str) -> None:
    """A retracted record returns when an input names it by its ID."""
    for effect in additions_of(keys).filter(is_retracted=True):
        player = Player.objects.get(pk=effect.player_id or 0)
        player.is_hidden = bool(effect.old)
        players.set_search_keys(player)
        player.save()
        effect.is_retracted, effect.old = False, ""
        effect.save()
        audit.record(actor, gettext_noop("Brought back a new player's record"), player, reason)


def take_over_name(unit: Unit, former: FormerUnitName) -> None:
    SideEffect.objects.create(cause=key_of(unit), kind=Kind.FORMER_NAME, old=str(former.unit_id), new=former.key)


def return_names(unit: Unit) -> None:
    """The unit has been renamed back, so the former names that it took lead to their earlier bearers again."""
    for effect in caused_by(unit):
        bearer = Unit.with_merged.get(pk=effect.old)
        unit.former_names.filter(key=effect.new).update(unit=bearer.merged_into or bearer)
        if effect.new != unit.key:
            effect.delete()


class Reversal(NamedTuple):
    """This is one line of a preview."""

    player: Player
    label: str
    value: str
    old: str
    happens: bool


def preview(effects: Iterable[SideEffect], cause: Model) -> Iterator[Reversal]:
    for effect in effects:
        player, happens = Player.objects.get(pk=effect.player_id or 0), stands(effect, cause)
        if effect.kind != Kind.RECORD:
            values = (_in_words(effect.kind, each) for each in (effect.new, effect.old))
            yield Reversal(player, str(_field(effect.kind).verbose_name), next(values), next(values), happens)
        elif happens and not effect.is_retracted:
            yield Reversal(player, _("The new record leaves the register."), "", "", True)


def _in_words(kind: str, value: str) -> str:
    model = _field(kind).related_model
    return str(model._base_manager.get(pk=value)) if model and value else value or "—"
