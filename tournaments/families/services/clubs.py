from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.core.models import User
from federation.register.models import Club, Player, SideEffect
from federation.register.services.side_effects import key_of
from federation.site import services as site


@transaction.atomic
def change_club(actor: User, player: Player, club: Club | None) -> None:
    """A family needs nobody's approval. The change is taken back if its link proves to be to the wrong person."""
    site.lock()
    player.refresh_from_db()
    if (claim := actor.claims.filter(player=player, state=Claim.State.CONFIRMED).first()) is None:
        raise PermissionDenied
    if club != player.club:
        old, new = (str(each.pk) if each else "" for each in (player.club, club))
        SideEffect.objects.create(cause=key_of(claim), kind=SideEffect.Kind.CLUB, player=player, old=old, new=new)
        player.club = club
        audit.save(actor, gettext_noop("Changed a player"), player, ["club"])
