"""Players' accounts: one claims an entry of the register, and the unit or staff confirm it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts import permissions
from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Player
from federation.site import services as site
from federation.site.permissions import officers_of, title_officers

State = Claim.State


def _refuse_if_taken(player: Player) -> None:
    if player.claims.filter(state=State.CONFIRMED).exists():
        raise RefusalError(_("This player already has an account. If that is wrong, ask the player's unit to end it."))


@transaction.atomic
def make_claim(user: User, player: Player, proof: str) -> Claim:
    """`user` may be a new account, which is saved here."""
    site.lock()
    _refuse_if_taken(player)
    if user.pk is None:
        if User.objects.filter(username__iexact=user.username).exists():
            raise RefusalError(_("This username is taken."))
        user.save()
    elif earlier := permissions.live_claim(user):
        raise RefusalError(_("Your account has already claimed the entry of %s.") % earlier.player)
    claim = Claim.objects.create(user=user, player=player, proof=proof)
    audit.record(user, gettext_noop("Claimed an entry of the register"), claim)
    confirmers = set(officers_of(player.unit_id)) - {user} or set(title_officers()) - {user}
    message = gettext_noop("An account claims to be %(player)s. Confirm it or refuse it.")
    notify(confirmers, message, reverse("claims"), player=player.name)
    return claim


def _begin_move(claim: Claim, state: str) -> None:
    site.lock()
    claim.refresh_from_db()
    claim.move_to(state)


def _require_confirmer(actor: User, claim: Claim) -> None:
    if not permissions.visible_claims(actor).filter(pk=claim.pk).exists():
        raise PermissionDenied


@transaction.atomic
def confirm(actor: User, claim: Claim) -> None:
    _require_confirmer(actor, claim)
    _begin_move(claim, State.CONFIRMED)
    if claim.user_id == actor.pk:
        raise RefusalError(_("Nobody confirms their own claim. Ask another officer."))
    _refuse_if_taken(claim.player)
    audit.save(actor, gettext_noop("Confirmed a player's account"), claim, ["state"])
    message = gettext_noop("Your account is confirmed as that of %(player)s.")
    notify([claim.user], message, claim.player.get_absolute_url(), player=claim.player.name)


@transaction.atomic
def end(actor: User, claim: Claim, reason: str) -> None:
    """It refuses a claim or ends a confirmed one. Its maker can take back one that is still waiting."""
    was_waiting = Claim.objects.filter(pk=claim.pk, state=State.PENDING).exists()
    if not (claim.user_id == actor.pk and was_waiting):
        _require_confirmer(actor, claim)
    _begin_move(claim, State.ENDED)
    claim.reason = reason
    audit.save(actor, gettext_noop("Refused or ended a claim"), claim, ["state"], reason)
    message = gettext_noop("Your claim to be %(player)s was refused or ended: %(reason)s")
    notify({claim.user} - {actor}, message, reverse("desk"), player=claim.player.name, reason=reason)
