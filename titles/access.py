"""Who stands in which relation to a player."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from federation.access import Can, can, officers_of
from federation.errors import RefusalError
from federation.models import Claim, Player, User
from titles.models import Application

OWN_TITLE = gettext_lazy("Nobody decides their own title or their own unit's. Ask another officer.")


def live_claim(user: User) -> Claim | None:
    return user.claims.exclude(state=Claim.State.ENDED).select_related("player").first()


def _own_entries(user: User) -> list[int]:
    return list(user.claims.filter(state=Claim.State.CONFIRMED).values_list("player", flat=True))


def represented_by(user: User) -> Q:
    """For rows with a `player`. A join from those few rows, since a subquery would read the register."""
    return Q(player__unit__in=user.unit_ids) | Q(player__in=_own_entries(user))


def represents(user: User | AnonymousUser, player: Player) -> bool:
    """The player in person, or an officer of the player's unit."""
    if not isinstance(user, User):
        return False
    return user.is_operator or player.unit_id in user.unit_ids or player.pk in _own_entries(user)


def sees_papers(user: User | AnonymousUser, player: Player) -> bool:
    return can(user, Can.DECIDE_TITLES) or represents(user, player)


def representatives(player: Player) -> list[User]:
    account = User.objects.filter(claims__player=player, claims__state=Claim.State.CONFIRMED)
    return [*officers_of(player.unit_id), *account]


def visible_applications(user: User) -> QuerySet[Application]:
    """Staff see an application once it has been sent."""
    visible = represented_by(user)
    if can(user, Can.DECIDE_TITLES):
        visible |= Q(applied_on__isnull=False)
    return Application.objects.filter(visible)


def visible_claims(user: User) -> QuerySet[Claim]:
    claims = Claim.objects.select_related("user", "player__unit")
    return claims if can(user, Can.EDIT_REGISTER) else claims.filter(player__unit__in=user.unit_ids)


def sanctions_grades(user: User) -> bool:
    return can(user, Can.REVIEW_REPORTS) or can(user, Can.DECIDE_TITLES)


def own_units(user: User) -> set[int]:
    """Those served as unit officer, and those that the user or the user's children play for."""
    claims = user.claims.exclude(state=Claim.State.ENDED)
    return set() if user.is_operator else {*user.unit_ids, *claims.values_list("player__unit", flat=True)}


def has_interest(user: User, player: Player) -> bool:
    return player.unit_id in own_units(user)


def refuse_interested(user: User, player: Player) -> None:
    if has_interest(user, player):
        raise RefusalError(str(OWN_TITLE))


def has_interest_in(user: User, application: Application) -> bool:
    is_own = application.applicant_id == user.pk or application.unit_id in own_units(user)
    return not user.is_operator and (is_own or has_interest(user, application.player))


def refuse_interested_in(user: User, application: Application) -> None:
    if has_interest_in(user, application):
        raise RefusalError(str(OWN_TITLE))
