from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import SCHOOL_WORDS, name_key, tidy, unit_key
from federation.register.models import Club, Unit
from federation.site import services as site
from federation.site.permissions import Can, RoleKind, can, require

AUDITED = ("name", "kind", "unit")


def club_of(user: User) -> Club | None:
    """It returns the one that this user coaches."""
    if (RoleKind.COACH, None) not in user.grants:
        return None
    return Club.objects.filter(role__user=user).select_related("unit").first()


def may_add_clubs(user: User) -> bool:
    """Those who take entries meet new clubs first."""
    return any(can(user, action) for action in (Can.EDIT_REGISTER, Can.ORGANISE, Can.APPLY_FOR_EVENT))


def new_club(name: str) -> Club:
    """It is for a name that an import meets, and has no unit yet."""
    kind = Club.Kind.SCHOOL if SCHOOL_WORDS.search(name_key(name)) else Club.Kind.CLUB
    return Club(name=name, key=name_key(name), kind=kind)


@transaction.atomic
def save_club(actor: User, club: Club, reason: str = "") -> Club:
    if not club.pk:
        return add_clubs(actor, [club], reason)[0]
    require(actor, Can.EDIT_REGISTER)
    _require_free_names([club])
    audit.save(actor, gettext_noop("Changed a club"), club, AUDITED, reason)
    return club


@transaction.atomic
def add_clubs(actor: User, clubs: Sequence[Club], reason: str = "") -> list[Club]:
    if not may_add_clubs(actor):
        raise PermissionDenied
    _require_free_names(clubs)
    added, action = Club.objects.bulk_create(clubs), gettext_noop("Added a club")
    AuditEntry.objects.bulk_create(
        audit.entry(actor, action, club, reason, **audit.between(None, club, AUDITED)) for club in added
    )
    return added


def _require_free_names(clubs: Sequence[Club]) -> None:
    site.lock()
    for club in clubs:
        club.name, club.key = tidy(club.name), name_key(club.name)
    others = Club.objects.exclude(pk__in=[club.pk for club in clubs if club.pk])
    if others.filter(key__in=[club.key for club in clubs]).exists():
        raise RefusalError(_("A club or a school already has this name. Add the town to tell them apart."))
    if unit := Unit.objects.filter(key__in=[unit_key(club.name) for club in clubs]).first():
        raise RefusalError(_("The unit %s already exists.") % unit)
