"""Every link between an account and a player is made and ended here."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_noop

from federation.accounts import permissions
from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Player
from federation.register.services.players import require_not_erased
from federation.site import services as site


@transaction.atomic
def link(actor: User, user: User, player: Player, proof: str = "") -> Claim:
    """The caller has made sure that the account may act for the player. The player's other accounts are told."""
    site.lock()
    player = Player.objects.get(pk=player.pk).kept
    require_not_erased(player)
    if earlier := user.claims.filter(player=player, state=Claim.State.CONFIRMED).first():
        return earlier
    message = gettext_noop("The account of %(name)s now also looks after %(player)s. If that is wrong, tell the staff.")
    notify(permissions.accounts_of(player), message, reverse("family"), name=user.name, player=player.name)
    claim = Claim(user=user, player=player, proof=proof)
    audit.save(actor, gettext_noop("Confirmed a player's account"), claim, ["state"])
    return claim


@transaction.atomic
def unlink(actor: User, claim: Claim, reason: str) -> None:
    site.lock()
    claim.refresh_from_db()
    claim.move_to(Claim.State.ENDED)
    if not permissions.visible_claims(actor).filter(pk=claim.pk).exists():
        raise PermissionDenied
    claim.reason = reason
    audit.save(actor, gettext_noop("Refused or ended a claim"), claim, ["state"], reason)
    message = gettext_noop("Your claim to be %(player)s was refused or ended: %(reason)s")
    notify({claim.user} - {actor}, message, reverse("family"), player=claim.player.name, reason=reason)
