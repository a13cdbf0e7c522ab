"""A login's second step takes a code from an authenticator app, or a recovery code that works once."""

import unicodedata

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from federation.accounts.services import accounts
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs import notices
from federation.site.models import Federation
from federation.site.permissions import Can, can, require

RECOVERY_CODES = 10
RECOVERY_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # none that is read as a digit or as another


def is_on(user: User) -> bool:
    return TOTPDevice.objects.filter(user=user).exists()


def is_required(user: User) -> bool:
    return settings.STAFF_NEED_TWO_FACTORS and can(user, Can.SEE_STAFF_PAGES) and not Federation.objects.get().is_demo


def recovery_codes_left(user: User) -> int:
    return int(StaticToken.objects.filter(device__user=user).count())


def _as_typed(code: str) -> str:
    """A Chinese keyboard gives full-width digits, and apps show a space in the middle."""
    return "".join(unicodedata.normalize("NFKC", code).lower().replace("-", "").split())


@transaction.atomic
def turn_on(user: User, key: str, code: str) -> list[str]:
    """It replaces any earlier device, and ends the account's logins. Returns the recovery codes."""
    User.objects.select_for_update().get(pk=user.pk)
    TOTPDevice.objects.filter(user=user).delete()
    if not TOTPDevice.objects.create(user=user, key=key).verify_token(_as_typed(code)):
        raise RefusalError(_("That code is wrong. Check that the phone's clock is right, and type the newest code."))
    accounts.end_logins(user)
    audit.record(user, gettext_noop("Set up two-factor login"), user)
    return _fresh_recovery_codes(user)


def _fresh_recovery_codes(user: User) -> list[str]:
    StaticDevice.objects.filter(user=user).delete()
    device = StaticDevice.objects.create(user=user)
    codes = [get_random_string(12, RECOVERY_LETTERS) for _each in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(StaticToken(device=device, token=code) for code in codes)
    return [f"{code[:4]}-{code[4:8]}-{code[8:]}" for code in codes]


def check_code(user: User, code: str) -> None:
    """Each wrong code doubles the wait before the next, so the refusal is raised after the count is stored."""
    code = _as_typed(code)
    model = TOTPDevice if code.isdigit() else StaticDevice
    with transaction.atomic():
        device = model.objects.select_for_update().filter(user=user).first()
        if device and not device.verify_is_allowed()[0]:
            raise RefusalError(_("Too many wrong codes. Wait a little, and try again."))
        if device and device.verify_token(code):
            if model is StaticDevice:
                audit.record(user, gettext_noop("Used a recovery code"), user)
            return
    raise RefusalError(_("That code is wrong, or has been used."))


@transaction.atomic
def renew_recovery_codes(user: User) -> list[str]:
    audit.record(user, gettext_noop("Made new recovery codes"), user)
    return _fresh_recovery_codes(user)


@transaction.atomic
def turn_off(user: User) -> None:
    if is_required(user):
        raise RefusalError(_("Staff must use two-factor login."))
    _remove_devices(user)
    audit.record(user, gettext_noop("Turned two-factor login off"), user)


@transaction.atomic
def reset(actor: User, user: User, reason: str) -> None:
    """It is for a lost device. Staff set up another at their next login."""
    require(actor, Can.ADMINISTER)
    if actor == user:
        raise RefusalError(_("Change your own device under Two-factor login, on your desk."))
    _remove_devices(user)
    accounts.end_logins(user)
    audit.record(actor, gettext_noop("Reset two-factor login"), user, reason)
    message = gettext_noop("Your two-factor login was reset. If you didn't ask for that, tell an administrator.")
    notices.notify([user], message, reverse("two_factor"))


def _remove_devices(user: User) -> None:
    TOTPDevice.objects.filter(user=user).delete()
    StaticDevice.objects.filter(user=user).delete()
