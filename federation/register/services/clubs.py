from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key, tidy, unit_key
from federation.register.models import Club, Unit
from federation.site import services as site
from federation.site.permissions import Can, RoleKind, can


def club_of(user: User) -> Club | None:
    """It returns the one that this user coaches."""
    if (RoleKind.COACH, None) not in user.grants:
        return None
    return Club.objects.filter(role__user=user).select_related("unit").first()


def may_add_clubs(user: User) -> bool:
    """Those who take entries meet new clubs first."""
    return any(can(user, action) for action in (Can.EDIT_REGISTER, Can.ORGANISE, Can.APPLY_FOR_EVENT))


@transaction.atomic
def save_club(actor: User, club: Club, reason: str = "") -> Club:
    if not (can(actor, Can.EDIT_REGISTER) if club.pk else may_add_clubs(actor)):
        raise PermissionDenied
    site.lock()
    club.name, club.key = tidy(club.name), name_key(club.name)
    if Club.objects.filter(key=club.key).exclude(pk=club.pk).exists():
        raise RefusalError(_("A club or a school already has this name. Add the town to tell them apart."))
    if Unit.objects.filter(key=unit_key(club.name)).exists():
        raise RefusalError(_("The unit %s already exists.") % club.name)
    action = gettext_noop("Changed a club") if club.pk else gettext_noop("Added a club")
    audit.save(actor, action, club, ["name", "kind", "unit"], reason)
    return club
