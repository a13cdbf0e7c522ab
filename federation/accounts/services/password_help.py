"""Where the site sends no mail, a unit's officer or a coach helps their own people back in."""

from django.db.models import Q, QuerySet

from federation.accounts import signals
from federation.accounts.models import Claim, Role
from federation.core.models import User
from federation.register.models import Player
from federation.site.permissions import RoleKind


def helps_people(user: User) -> bool:
    return any(kind in (RoleKind.UNIT_OFFICER, RoleKind.COACH) for kind, _unit in user.grants)


def own_people(helper: User) -> QuerySet[User]:
    """Whoever makes a link can take the account, so it must reach nothing but the helper's own players."""
    clubs = Role.objects.filter(user=helper, kind=RoleKind.COACH).values("club")
    theirs = Player.objects.filter(Q(unit__in=helper.unit_ids) | Q(club__in=clubs))
    claims = Claim.objects.filter(state=Claim.State.CONFIRMED)
    people = User.objects.filter(pk__in=claims.filter(player__in=theirs).values("user"), is_active=True)
    people = people.filter(roles=None, arbiter=None).exclude(pk__in=claims.exclude(player__in=theirs).values("user"))
    for key in signals.entrusting_keys:
        entrusted = key.model._base_manager.filter(**{f"{key.name}__isnull": False})
        people = people.exclude(pk__in=entrusted.values(key.name))
    return people
