from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Award, Player, Title
from federation.register.signals import award_changed, titles_changing
from federation.site import services as site
from federation.site.permissions import Can, require


@transaction.atomic
def save_title(actor: User, title: Title, reason: str = "") -> Title:
    require(actor, Can.EDIT_REGISTER)
    action = gettext_noop("Changed a title") if title.pk else gettext_noop("Added a title")
    audit.save(actor, action, title, ["code", "name_zh", "name_en", "level", "for_women", "spellings"], reason)
    return title


@transaction.atomic
def award_title(actor: User, player: Player, title: Title, on: date | None, basis: str, reason: str = "") -> Award:
    site.lock()
    player = Player.objects.get(pk=player.pk).kept
    batch = AwardBatch(actor, basis, [player])
    award = batch.add(player, title, on)
    batch.save(reason)
    return award


class AwardBatch:
    """It checks awards in memory, each after those before it. Hold `site.lock()` from its making until `save`."""

    def __init__(self, actor: User, basis: str, players: Iterable[Player]) -> None:
        # A title won by placing lifts the rating on the next list, so only title staff record one.
        require(actor, Can.EDIT_REGISTER if basis == Award.Basis.REGISTER else Can.DECIDE_TITLES)
        self.actor, self.basis = actor, basis
        self._earlier: dict[tuple[int, int], list[Award]] = defaultdict(list)
        for award in Award.objects.filter(player__in=set(players), revoked_on=None).select_related("player", "title"):
            self._earlier[award.player_id, award.title_id].append(award)
        self._changes: list[tuple[Award, dict[str, list[Any]]]] = []

    def recorded(self, player: Player, title: Title, on: date | None) -> Award | None:
        """It returns this very award, if it is recorded already."""
        earlier = self._earlier[player.pk, title.pk]
        return next((each for each in earlier if (each.awarded_on, each.basis) == (on, self.basis)), None)

    def add(self, player: Player, title: Title, on: date | None) -> Award:
        if title.for_women and not player.is_woman:
            raise RefusalError(_("%s is a women's title.") % title)
        _check_day(on, self.basis)
        if on and player.birth_date and on < player.birth_date:
            raise RefusalError(_("%s was not yet born on that day. Check the player and the day.") % player)
        earlier = self._earlier[player.pk, title.pk]
        if ended := [
            each.withdrawn_on for each in earlier if each.withdrawn_on and each.withdrawn_on >= (on or date.min)
        ]:
            raise RefusalError(_("This title was withdrawn on %s. A new award needs a later day.") % max(ended))
        held = next((each for each in earlier if each.withdrawn_on is None), None)
        if held and (held.basis != Award.Basis.REGISTER or self.basis == Award.Basis.REGISTER):
            raise RefusalError(_("%(player)s already holds the title %(title)s.") % {"player": player, "title": title})
        # An archive's register file names titles whose awards are then recorded with their days.
        award, before = held or Award(player=player, title=title), copy(held)
        award.awarded_on, award.basis = on, self.basis
        earlier += [] if held else [award]
        self._changes.append((award, audit.between(before, award, ["title", "awarded_on", "basis"])))
        return award

    def save(self, reason: str) -> None:
        if not (awards := [award for award, _details in self._changes]):
            return
        titles_changing.send(Player, titles=[(award.player_id, award.title) for award in awards])
        Award.objects.bulk_update([award for award in awards if award.pk], ["awarded_on", "basis"], batch_size=200)
        Award.objects.bulk_create([award for award in awards if not award.pk])
        action = gettext_noop("Recorded a title")
        AuditEntry.objects.bulk_create(
            audit.entry(self.actor, action, award, reason, **details) for award, details in self._changes
        )
        self._changes = []
        award_changed.send(Award, actor=self.actor, awards=awards)


def _check_day(on: date | None, basis: str) -> None:
    if on is None and basis != Award.Basis.REGISTER:
        raise RefusalError(_("Give the day of the award."))
    if on and on > timezone.localdate():
        raise RefusalError(_("The day of an award can't be in the future."))


@transaction.atomic
def correct_award(actor: User, award: Award, on: date | None, basis: str, reason: str) -> None:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    award.refresh_from_db()
    if award.revoked_on:
        raise RefusalError(_("This title has already been revoked."))
    if (award.awarded_on, award.basis) == (on, basis):
        raise RefusalError(_("Nothing has changed."))
    _check_day(on, basis)
    award.awarded_on, award.basis = on, basis
    audit.save(actor, gettext_noop("Corrected a title's award"), award, ["awarded_on", "basis"], reason)
    award_changed.send(Award, actor=actor, awards=[award])


@transaction.atomic
def revoke_title(actor: User, award: Award, reason: str, needs: Can = Can.DECIDE_TITLES) -> None:
    """`needs` is less where staff take back a grade that they verified by mistake."""
    require(actor, needs)
    site.lock()
    award.refresh_from_db()
    if award.revoked_on:
        raise RefusalError(_("This title has already been revoked."))
    award.revoked_on, award.revocation_reason = timezone.localdate(), reason
    audit.save(actor, gettext_noop("Revoked a title"), award, ["revoked_on"], reason)
    # Where both of two merged records held the title, the alias has an award of it too.
    twins = Award.objects.filter(player__merged_into=award.player, title=award.title, revoked_on=None)
    twins.update(revoked_on=award.revoked_on, revocation_reason=reason)
    award_changed.send(Award, actor=actor, awards=[award])
