"""An account asks to be linked to a player, with or without a grade certificate, and staff or the unit decide."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.permissions import accounts_of
from federation.accounts.services import accounts, claims
from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.core.photos import MAX_PHOTO_BYTES, as_jpeg
from federation.jobs.notices import notify
from federation.privacy.search import delete_files
from federation.register.matching import PlayerMatcher, Wanted
from federation.register.models import Player, Title
from federation.register.services import side_effects
from federation.site import services as site
from federation.site.permissions import Can, can, officers_of, operator, require
from ratings.pools.queries import players
from ratings.pools.services import profiles, rating
from tournaments.competitions.models import SignupRequest
from tournaments.competitions.services import entries
from tournaments.families import queries
from tournaments.families.services import consent, held_places
from tournaments.reports.lookalikes import lookalikes

State = SignupRequest.State
MAX_BYTES = 10 * 2**20
MAX_CANDIDATES = 20


class KeptFile(NamedTuple):
    data: bytes
    content_type: str


def as_kept(data: bytes) -> KeptFile:
    """Every photo becomes a JPEG without metadata. That takes a while, so do it before a transaction begins."""
    is_pdf = data.startswith(b"%PDF-")
    limit = MAX_BYTES if is_pdf else MAX_PHOTO_BYTES
    if len(data) > limit:
        raise RefusalError(_("The file is over the limit of %s MB.") % (limit // 2**20))
    return KeptFile(data, "application/pdf") if is_pdf else KeptFile(as_jpeg(data), "image/jpeg")


def send(user: User, certificate: SignupRequest, data: bytes | None, for_another: bool = False) -> SignupRequest:
    return send_kept(user, certificate, as_kept(data) if data else None, for_another)


@transaction.atomic
def send_kept(user: User, certificate: SignupRequest, file: KeptFile | None, for_another: bool) -> SignupRequest:
    """`user` may be a new account, which is saved here.

    It is for the certificate's `player` or else the account's, unless it is `for_another` child.
    """
    if certificate.grade and not file:
        raise RefusalError(_("Add a photo or a PDF of the certificate for this grade."))
    data, certificate.content_type = file or (b"", "")
    site.lock()
    if user.pk is None:
        accounts.add_account(user)
    if certificate.player and certificate.player not in players.players_of(user):
        raise PermissionDenied
    if player := certificate.player or (None if for_another else players.player_of(user)):
        certificate.name, certificate.sex, certificate.unit = player.name, player.sex, player.unit
        certificate.player, certificate.stated_id = player, player.public_id
    waiting = SignupRequest.objects.filter(user=user, state=State.WAITING).values_list("name", flat=True)
    if name_key(certificate.name) in map(name_key, waiting):
        raise RefusalError(
            _("Your last request for this player is still waiting. Take it back before you send another.")
        )
    consent.record_consent(user, certificate)
    certificate.user = user
    if data:
        uploads.keep(certificate.file, data)
    audit.save(user, gettext_noop("Asked for a grade to be verified"), certificate, ["name", "grade"])
    if queries.is_link_only(certificate) and (named := queries.named_player(certificate)):
        message = gettext_noop("An account claims to be %(player)s. Confirm it or refuse it.")
        link = reverse("review_grade", args=[certificate.pk])
        notify(set(officers_of(named.unit_id)) - {user}, message, link, player=named.name)
    return certificate


def twins(certificate: SignupRequest) -> list[Player]:
    """It returns those with the same name, and the same unit or birth date."""
    namesakes = PlayerMatcher([Wanted(name=certificate.name)]).named(certificate.name)
    same_day = [each for each in namesakes if certificate.birth_date and each.birth_date == certificate.birth_date]
    same_unit = [each for each in namesakes if each.unit_id == certificate.unit_id]
    return list(dict.fromkeys([*same_day[:MAX_CANDIDATES], *same_unit[:MAX_CANDIDATES]]))


def candidates(certificate: SignupRequest) -> list[Player]:
    """It says whom in the register it may belong to, the likeliest first."""
    if certificate.player:
        return [certificate.player.kept]
    stated = [player.kept for player in Player.objects.filter(public_id=certificate.stated_id)]
    alike = lookalikes(certificate.name, certificate.unit.name)
    return list(dict.fromkeys([*stated, *twins(certificate), *alike]))[:MAX_CANDIDATES]


def _begin_decision(certificate: SignupRequest, state: str, reason: str) -> None:
    site.lock()
    certificate.refresh_from_db()
    certificate.move_to(state)
    certificate.reason, certificate.is_asked_again = reason, False


def _require_decider(actor: User, certificate: SignupRequest) -> None:
    if not queries.decided_by(actor).filter(pk=certificate.pk).exists():
        raise PermissionDenied


@transaction.atomic
def verify(
    actor: User, certificate: SignupRequest, player: Player | None, grade: Title | None, reason: str = ""
) -> None:
    """With no `player`, it adds one to the register. A grade above the one held is recorded there."""
    _require_decider(actor, certificate)
    _begin_decision(certificate, State.VERIFIED, reason)
    is_link_only = queries.is_link_only(certificate) and player is not None and grade is None
    if not can(actor, Can.VERIFY_GRADES) and not (is_link_only and player == queries.named_player(certificate)):
        raise PermissionDenied
    if certificate.user_id == actor.pk:
        raise RefusalError(_("Nobody verifies their own certificate. Ask another officer."))
    if certificate.player and certificate.player.kept != (player and player.kept):
        raise RefusalError(_("This account is already that of %s.") % certificate.player)
    is_newcomer = player is None
    if player is None and twins(certificate) and not reason.strip():
        raise RefusalError(_("The register has this name with the same unit or birth date. Say why this is another."))
    newcomer = Player(name=certificate.name, sex=certificate.sex, unit=certificate.unit)
    player = Player.objects.get(pk=player.pk).kept if player else newcomer
    if grade and grade.for_women and not player.is_woman:
        raise RefusalError(_("%s is a women's title.") % grade)
    learns_age = bool(certificate.birth_date and not player.birth_date)
    stated: dict[str, object] = {"club": certificate.club}
    if is_newcomer or not (player.guardian and accounts_of(player).exclude(pk=certificate.user_id).exists()):
        stated["guardian"] = certificate.guardian  # a second guardian doesn't replace the first
    stated |= {"birth_date": certificate.birth_date} if learns_age else {}
    news = {name: value for name, value in stated.items() if value and value != getattr(player, name)}
    if is_newcomer:
        side_effects.add_player(actor, certificate, player, reason)
    editor = actor if can(actor, Can.EDIT_REGISTER) else operator()
    side_effects.bring_back(editor, [player.pk], reason)
    side_effects.change_player(editor, certificate, player, news, reason)
    if is_newcomer:
        entries.link_other_entries(actor, player, player.club)
    claims.link(actor, certificate.user, player)
    # A link alone says nothing of the grade, so it leaves the starting rating open.
    is_first, certificate.award = (False, None) if is_link_only else profiles.verify_grade(actor, player, grade)
    if is_first or learns_age:
        rating.follow_new_starts([player.pk])
    certificate.player, certificate.grade = player, grade
    audit.save(actor, gettext_noop("Verified a grade"), certificate, ["state", "player", "grade"], reason)
    message = gettext_noop("You are verified as %(player)s, and can enter open events and play on the ladder.")
    if is_link_only:
        message = gettext_noop("Your account is confirmed as that of %(player)s.")
    notify([certificate.user], message, reverse("family"), player=player.name)
    held_places.settle(certificate, player)


@transaction.atomic
def refuse(actor: User, certificate: SignupRequest, reason: str) -> None:
    _require_decider(actor, certificate)
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    _begin_decision(certificate, State.REFUSED, reason)
    audit.save(actor, gettext_noop("Refused or took back a grade certificate"), certificate, ["state"], reason)
    notify(
        [certificate.user],
        gettext_noop("Your certificate was not accepted: %(reason)s"),
        reverse("family"),
        reason=reason,
    )
    held_places.release(certificate)


def _begin_while_waiting(certificate: SignupRequest) -> None:
    site.lock()
    certificate.refresh_from_db()
    if certificate.state != State.WAITING:
        raise RefusalError(_("This has already been decided."))


@transaction.atomic
def ask_again(actor: User, certificate: SignupRequest, reason: str) -> None:
    """Unlike a refusal, this leaves the child's places as they are."""
    require(actor, Can.VERIFY_GRADES)
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    _begin_while_waiting(certificate)
    certificate.reason, certificate.is_asked_again = reason, True
    certificate.save()
    audit.record(actor, gettext_noop("Asked for the certificate again"), certificate, reason)
    message = gettext_noop("Please send the certificate of %(player)s again. Any place is kept meanwhile. %(reason)s")
    link = reverse("resend_certificate", args=[certificate.pk])
    notify([certificate.user], message, link, player=certificate.name, reason=reason)


def resend(actor: User, certificate: SignupRequest, data: bytes) -> None:
    if certificate.user_id != actor.pk:
        raise PermissionDenied
    data, content_type = as_kept(data)
    with transaction.atomic():
        _begin_while_waiting(certificate)
        if not certificate.is_asked_again:
            raise RefusalError(_("Something has changed while this page was open. Look at it again."))
        delete_files(SignupRequest.objects.filter(pk=certificate.pk))
        uploads.keep(certificate.file, data)
        certificate.content_type, certificate.reason, certificate.is_asked_again = content_type, "", False
        certificate.save()
        audit.record(actor, gettext_noop("Sent the certificate again"), certificate)


@transaction.atomic
def take_back(actor: User, certificate: SignupRequest) -> None:
    """The family withdraws its own entries, so the closing time and the refund deadline hold."""
    if certificate.user_id != actor.pk:
        raise PermissionDenied
    _begin_while_waiting(certificate)
    held_places.give_up(actor, certificate)
    discard(actor, certificate)


def discard(actor: User, certificate: SignupRequest) -> None:
    _begin_decision(certificate, State.WITHDRAWN, "")
    delete_files(SignupRequest.objects.filter(pk=certificate.pk))
    certificate.file = certificate.content_type = ""
    audit.save(actor, gettext_noop("Refused or took back a grade certificate"), certificate, ["state"])
    held_places.release(certificate)
