"""Roles decide who may do what. Rules that depend on the object, such as whose report it is, stand beside its
services."""

from enum import Enum, auto

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from federation.core.models import User


class RoleKind(models.TextChoices):
    ARBITER = "arbiter", _("Arbiter")
    UNIT_OFFICER = "unit-officer", _("Unit officer")
    COACH = "coach", _("Coach")
    ORGANISER = "organiser", _("Club organiser")
    RATING_OFFICER = "rating-officer", _("Rating officer")
    TITLE_OFFICER = "title-officer", _("Title officer")
    ADMINISTRATOR = "administrator", _("Administrator")


class Can(Enum):
    APPLY_FOR_EVENT = auto()
    ORGANISE = auto()
    VERIFY_GRADES = auto()
    EDIT_REGISTER = auto()
    SEE_STAFF_PAGES = auto()
    REVIEW_REPORTS = auto()
    CLOSE_PERIODS = auto()
    DECIDE_TITLES = auto()
    EDIT_RULEBOOK = auto()
    INVITE = auto()
    ADMINISTER = auto()


STAFF = {RoleKind.RATING_OFFICER, RoleKind.TITLE_OFFICER, RoleKind.ADMINISTRATOR}
RATING_STAFF = {RoleKind.RATING_OFFICER, RoleKind.ADMINISTRATOR}
ROLES = {
    Can.APPLY_FOR_EVENT: {RoleKind.ARBITER, RoleKind.UNIT_OFFICER, *RATING_STAFF},
    Can.ORGANISE: {RoleKind.ORGANISER, *RATING_STAFF},
    Can.VERIFY_GRADES: STAFF,
    Can.EDIT_REGISTER: STAFF,
    Can.SEE_STAFF_PAGES: STAFF,
    Can.REVIEW_REPORTS: RATING_STAFF,
    Can.CLOSE_PERIODS: RATING_STAFF,
    Can.DECIDE_TITLES: {RoleKind.TITLE_OFFICER, RoleKind.ADMINISTRATOR},
    Can.EDIT_RULEBOOK: RATING_STAFF,
    Can.INVITE: STAFF,
    Can.ADMINISTER: {RoleKind.ADMINISTRATOR},
}


def can(user: User | AnonymousUser, action: Can) -> bool:
    if not isinstance(user, User):
        return False
    return user.is_operator or any(kind in ROLES[action] for kind, _unit in user.grants)


def require(user: User | AnonymousUser, action: Can) -> None:
    if not can(user, action):
        raise PermissionDenied


def those_who_can(action: Can) -> QuerySet[User]:
    return User.objects.filter(is_active=True, roles__kind__in=ROLES[action]).distinct()


def officers_of(unit_id: int | None) -> QuerySet[User]:
    return User.objects.filter(is_active=True, roles__kind=RoleKind.UNIT_OFFICER, roles__unit=unit_id)


def operator() -> User:
    return User.objects.get(is_operator=True)


def title_officers() -> list[User]:
    return list(those_who_can(Can.DECIDE_TITLES))
