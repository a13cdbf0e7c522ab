"""Who looks after whom: an account after its players, and a coach after the club's pupils."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.models import Claim, Club, Player, User
from federation.services import audit
from federation.services.clubs import club_of
from ratings.pools import people
from tournaments.clubs.models import Entry


@transaction.atomic
def choose_player(actor: User, player: Player) -> None:
    """The ladder knows one player for each account at a time."""
    if not actor.claims.filter(player=player, state=Claim.State.CONFIRMED).update(chosen_at=timezone.now()):
        raise PermissionDenied
    audit.record(actor, gettext_noop("Chose the player for the ladder"), player)


def pupils_of(club: Club) -> QuerySet[Player]:
    named = Player.objects.filter(Q(club=club) | Q(pk__in=Entry.objects.filter(club=club).values("player")))
    return Player.objects.filter(pk__in=people.survivors(named.values_list("pk", flat=True)).values())


def coaches(user: User, player: Player) -> bool:
    club = club_of(user)
    return club is not None and pupils_of(club).filter(pk=player.pk).exists()
