from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from federation.accounts.models import Claim
from federation.core.models import User
from federation.register.models import Player
from federation.site.permissions import Can, can, officers_of


def _own_entries(user: User) -> list[int]:
    return list(user.claims.filter(state=Claim.State.CONFIRMED).values_list("player", flat=True))


def represented_by(user: User) -> Q:
    """It is for rows with a `player`. A join from those few rows, since a subquery would read the register."""
    return Q(player__unit__in=user.unit_ids) | Q(player__in=_own_entries(user))


def represents(user: User | AnonymousUser, player: Player) -> bool:
    """It is true for the player in person, or an officer of the player's unit."""
    if not isinstance(user, User):
        return False
    return user.is_operator or player.unit_id in user.unit_ids or player.pk in _own_entries(user)


def accounts_of(player: Player) -> QuerySet[User]:
    return User.objects.filter(claims__player=player.kept, claims__state=Claim.State.CONFIRMED)


def representatives(player: Player) -> list[User]:
    return [*officers_of(player.unit_id), *accounts_of(player)]


def visible_claims(user: User) -> QuerySet[Claim]:
    """Staff see every link between an account and a player, and a unit's officer those of the unit's players."""
    claims = Claim.objects.filter(state=Claim.State.CONFIRMED).select_related("user", "player__unit")
    return claims if can(user, Can.EDIT_REGISTER) else claims.filter(player__unit__in=user.unit_ids)


def own_units(user: User) -> set[int]:
    """It returns those served as unit officer, and those that the user or the user's children play for."""
    claims = user.claims.exclude(state=Claim.State.ENDED)
    return set() if user.is_operator else {*user.unit_ids, *claims.values_list("player__unit", flat=True)}
