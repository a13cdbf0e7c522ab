"""Tries are counted in the database, so that every server process applies the same limit."""

from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from federation.accounts.models import ThrottledTry
from federation.core.errors import RefusalError


class Limit(NamedTuple):
    what: str
    tries: int
    minutes: int

    @property
    def key(self) -> str:
        return salted_hmac("throttle", self.what, algorithm="sha256").hexdigest()


def spend(*limits: Limit) -> list[ThrottledTry]:
    """It counts a try against each limit, or refuses. It is stored first, so parallel tries gain nothing."""
    now = timezone.now()
    spent = ThrottledTry.objects.bulk_create(
        ThrottledTry(key=limit.key, expires_at=now + timedelta(minutes=limit.minutes)) for limit in limits
    )
    for limit in limits:
        live = ThrottledTry.objects.filter(key=limit.key, expires_at__gt=now).order_by("-expires_at")
        if excess := live[limit.tries : limit.tries + 1].first():
            refund(spent)
            minutes = ceil((excess.expires_at - now) / timedelta(minutes=1))
            raise RefusalError(_("Too many tries. Try again in %s min.") % minutes)
    return spent


def refund(spent: list[ThrottledTry]) -> None:
    ThrottledTry.objects.filter(pk__in=[each.pk for each in spent]).delete()


def forget_expired() -> None:
    ThrottledTry.objects.filter(expires_at__lt=timezone.now()).delete()
