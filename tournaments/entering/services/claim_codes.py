"""A coach, a unit or staff hand a family a code, which links the child with no wait for verification."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.services import claims
from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.jobs import services as jobs
from federation.privacy.person import STAND_IN
from federation.register.models import Player
from federation.register.services.clubs import club_of
from federation.site import services as site
from federation.site.permissions import Can, can
from tournaments.competitions.models import SignupRequest
from tournaments.competitions.services import families
from tournaments.entering.models import ClaimCode
from tournaments.entering.services import entering
from tournaments.families.services import consent, held_places, signups

VALID_FOR = timedelta(days=30)
SYMBOLS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None of these is read as another.


def may_issue(user: User) -> bool:
    return can(user, Can.VERIFY_GRADES) or bool(user.unit_ids or club_of(user))


def players_for(user: User) -> QuerySet[Player]:
    found = Player.objects.all() if can(user, Can.VERIFY_GRADES) else families.own_players(user)
    return found.filter(merged_into=None).exclude(name=STAND_IN)


def _hash(code: str) -> str:
    plain = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code)).upper()
    return salted_hmac("claim code", plain, algorithm="sha256").hexdigest()


def codes_from(seed: str, count: int) -> list[str]:
    """One random seed stands for a whole batch, since the codes themselves would not fit into a cookie."""
    codes = []
    for number in range(count):
        value = int.from_bytes(salted_hmac("claim code seed", f"{seed} {number}", algorithm="sha256").digest())
        symbols = "".join(SYMBOLS[value // len(SYMBOLS) ** place % len(SYMBOLS)] for place in range(12))
        codes.append(f"{symbols[:4]}-{symbols[4:8]}-{symbols[8:]}")
    return codes


@transaction.atomic
def issue(actor: User, keys: Sequence[int]) -> str:
    """This gives the seed of the codes. A player's earlier code stops working."""
    site.lock()
    seed, players = secrets.token_hex(16), list(players_for(actor).filter(pk__in=keys).order_by("club", "pk"))
    codes = dict(zip(players, codes_from(seed, len(players)), strict=True))
    if len(codes) < len(set(keys)):
        raise PermissionDenied
    ClaimCode.objects.filter(player__in=codes).delete()
    until, action = timezone.now() + VALID_FOR, gettext_noop("Issued a claim code")
    ClaimCode.objects.bulk_create(
        ClaimCode(player=player, code_hash=_hash(code), issued_by=actor, expires_at=until)
        for player, code in codes.items()
    )
    AuditEntry.objects.bulk_create(audit.entry(actor, action, player) for player in codes)
    return seed


def live(codes: Sequence[str]) -> list[tuple[str, ClaimCode]]:
    typed = {_hash(code): code for code in codes}
    found = ClaimCode.objects.filter(code_hash__in=typed, expires_at__gt=timezone.now())
    return [(typed[each.code_hash], each) for each in found.select_related("player__club").order_by("pk")]


def _vouched_for(code: ClaimCode) -> bool:
    """A code ends with its issuer's role, or when the child leaves the club."""
    issuer = code.issued_by
    return issuer.is_active and players_for(issuer).filter(pk=code.player.kept.pk).exists()


@transaction.atomic
def redeem(user: User, code: str, guardian: str = "") -> Player:
    """`user` may be a new account, which is saved here. `guardian` is the name of one who has consented."""
    site.lock()
    found = next((each for _typed, each in live([code]) if _vouched_for(each)), None)
    if found is None:
        raise RefusalError(_("This code is wrong, used or expired. Ask the coach for a new one."))
    if found.issued_by == user:
        raise RefusalError(_("Nobody uses a code that they issued. Ask a colleague for one."))
    if user.pk is None:
        entering.add_family_account(user)
    player = found.player.kept
    # A verified sign-up keeps the consent, and lets staff undo the link like any other.
    signup = SignupRequest(user=user, name=player.name, sex=player.sex, unit=player.unit, guardian=guardian)
    signup.player, signup.stated_id = player, player.public_id
    consent.record_consent(user, signup)
    signup.move_to(SignupRequest.State.VERIFIED)
    audit.save(user, gettext_noop("Used a claim code"), signup, ["player"])
    claims.link(user, user, player)
    found.delete()
    for earlier in entering.waiting_signups(user):
        if name_key(earlier.name) == player.name_key and not earlier.grade:
            held_places.settle(earlier, player)
            signups.discard(user, earlier)
    return player


@jobs.schedule.register()
def delete_expired_codes() -> None:
    ClaimCode.objects.filter(expires_at__lt=timezone.now()).delete()
