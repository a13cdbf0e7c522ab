from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import SCHOOL_WORDS, name_key, tidy, unit_key
from federation.register.models import Club, FormerClubName, SideEffect, Unit
from federation.site import services as site
from federation.site.permissions import Can, RoleKind, can, require

AUDITED = ("name", "kind", "unit", "contact", "phone")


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
    # A name that is given again leads to its new bearer.
    FormerClubName.objects.filter(key__in=[club.key for club in clubs]).delete()


@transaction.atomic
def change_clubs(actor: User, clubs: Sequence[Club], reason: str) -> None:
    """The clubs keep their names."""
    require(actor, Can.EDIT_REGISTER)
    stored, action = Club.objects.select_related("unit").in_bulk([c.pk for c in clubs]), gettext_noop("Changed a club")
    Club.objects.bulk_update(clubs, AUDITED[1:], batch_size=200)
    AuditEntry.objects.bulk_create(
        audit.entry(actor, action, club, reason, **audit.between(stored[club.pk], club, AUDITED)) for club in clubs
    )


def _rows_naming(club: Club) -> Iterator[tuple[QuerySet[Any], str]]:
    for model in apps.get_models():
        for name in (field.name for field in model._meta.fields if field.related_model is Club):
            yield model._base_manager.filter(**{name: club}), name


def is_used(club: Club) -> bool:
    return any(rows.exists() for rows, _field in _rows_naming(club))


def _remove(club: Club, successor: Club | None) -> None:
    """A change of club that is taken back later must not lead to a club that is gone."""
    for side in ("old", "new"):
        effects = SideEffect.objects.filter(kind=SideEffect.Kind.CLUB, **{side: str(club.pk)})
        effects.update(**{side: str(successor.pk) if successor else ""})
    Club.objects.filter(pk=club.pk).delete()


@transaction.atomic
def delete_club(actor: User, club: Club) -> None:
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    if is_used(club):
        raise RefusalError(_("Players, entries or a coach still name this club. Merge it into another instead."))
    audit.record(actor, gettext_noop("Deleted a club"), club)
    _remove(club, None)


@transaction.atomic
def merge_club(actor: User, duplicate: Club, kept: Club, reason: str) -> None:
    """Whatever named the duplicate names the kept club, which also takes its contact if it has none."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    fresh = Club.objects.in_bulk([duplicate.pk, kept.pk])
    if len(fresh) < 2:
        raise RefusalError(_("Choose two different clubs."))
    duplicate, kept = fresh[duplicate.pk], fresh[kept.pk]
    for rows, field in _rows_naming(duplicate):
        if not _move(rows, field, kept):
            # Both clubs have made the same request, so the kept club's stands.
            for key in list(rows.values_list("pk", flat=True)):
                _move(rows.filter(pk=key), field, kept)
            rows.delete()
    FormerClubName.objects.create(club=kept, key=duplicate.key)
    if not (kept.contact or kept.phone):
        Club.objects.filter(pk=kept.pk).update(contact=duplicate.contact, phone=duplicate.phone)
    for club in (duplicate, kept):
        audit.record(actor, gettext_noop("Merged two clubs"), club, reason, name=[duplicate.name, kept.name])
    _remove(duplicate, kept)


def _move(rows: QuerySet[Any], field: str, club: Club) -> bool:
    try:
        with transaction.atomic():
            rows.update(**{field: club})
    except IntegrityError:
        return False
    return True
