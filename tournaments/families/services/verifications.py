"""Sign-ups are verified in batches, and a verification can be corrected."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max, ProtectedError
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.jobs.notices import notify
from federation.register.matching import PlayerMatcher, Wanted
from federation.register.models import Award, Player, Title
from federation.register.queries.titles import is_grade
from federation.register.services import titles
from federation.register.services.side_effects import Reversal
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.pools.models import POOLS, Profile, Rating
from ratings.pools.queries import players, starts
from ratings.pools.services import profiles, rating
from tournaments.competitions.models import SignupRequest
from tournaments.events.holdings import Holding, gained_and_lost
from tournaments.families import queries
from tournaments.families.services import held_places, side_effects, signups
from tournaments.reports.lookalikes import lookalikes

State = SignupRequest.State
UNDID = gettext_noop("Undid a verification")


def _is_someone_else(player: Player, certificate: SignupRequest) -> bool:
    """A name that is only alike is no cause for doubt in a brother or sister, or in someone born on another day."""
    if player.name_key == name_key(certificate.name):
        return False
    born_apart = player.birth_date and certificate.birth_date and player.birth_date != certificate.birth_date
    return bool(born_apart) or player in players.players_of(certificate.user)


def _is_master(grade: Title | None) -> bool:
    return grade is not None and not is_grade(grade)


def plain_match(certificate: SignupRequest) -> Player | None:
    """It says whose it plainly is; an unsaved player for someone new. None where staff must look and choose."""
    return plain_matches([certificate])[0]


def plain_matches(certificates: Sequence[SignupRequest]) -> list[Player | None]:
    """Only a name that the register lacks costs a query of its own, to look for a slip in it."""
    if not certificates:
        return []
    undone = {
        str(key) for key in audit.history(*certificates).filter(action=UNDID).values_list("subject_id", flat=True)
    }
    matcher = PlayerMatcher(Wanted(name=each.name) for each in certificates)
    born_alike = {
        each.pk: [
            p
            for p in matcher.named(each.name)
            if each.birth_date and (p.birth_date, p.sex) == (each.birth_date, each.sex)
        ]
        for each in certificates
    }
    keys = [player.pk for found in born_alike.values() for player in found]
    grades = players.grades(keys) if keys else {}
    kept = [player.merged_into_id or player.pk for found in born_alike.values() for player in found]
    linked = set(Claim.objects.filter(player__in=kept, state=Claim.State.CONFIRMED).values_list("player", flat=True))

    def match(certificate: SignupRequest) -> Player | None:
        if _is_master(certificate.grade) or str(certificate.pk) in undone:  # its likeliest match has proved wrong
            return None
        if certificate.player:
            return certificate.player.kept
        if not (certificate.stated_id or matcher.named(certificate.name)):
            alike = lookalikes(certificate.name, certificate.unit.name)
            return Player() if all(_is_someone_else(each, certificate) for each in alike) else None
        same = born_alike[certificate.pk]
        if len(same) != 1 or certificate.stated_id not in ("", same[0].public_id):
            return None
        # A master's birth date is easily found, and staff look before a second guardian is linked.
        return None if _is_master(grades[same[0].pk]) or same[0].kept.pk in linked else same[0]

    return list(map(match, certificates))


def verify_batch(actor: User, chosen: Iterable[tuple[SignupRequest, int]]) -> list[tuple[SignupRequest, RefusalError]]:
    """Each comes with the key of the match that was shown, or 0 for someone new. Returns those left undecided."""
    refused = []
    for certificate, seen in chosen:
        match = plain_match(certificate)
        try:
            if match is None or (match.pk or 0) != seen:
                raise RefusalError(_("Open it to say who this is."))
            signups.verify(actor, certificate, match if seen else None, certificate.grade)
        except RefusalError as refusal:
            refused.append((certificate, refusal))
    return refused


def fixed_the_start(certificate: SignupRequest) -> bool:
    earlier = SignupRequest.objects.filter(player=certificate.player, state=State.VERIFIED, pk__lt=certificate.pk)
    by_certificate = Profile.objects.filter(pk=certificate.player_id or 0, source=Profile.Source.CERTIFICATE)
    return not queries.is_link_only(certificate) and by_certificate.exists() and not earlier.exclude(queries.LINK_ONLY)


@dataclass(frozen=True)
class VerificationCorrection:
    grade: Title | None
    moves_start: bool
    undoes: bool
    reason: str


@transaction.atomic
def correct(actor: User, certificate: SignupRequest, correction: VerificationCorrection) -> list[Reversal]:
    """It returns what an undoing takes back, apart from the grade and the start."""
    require(actor, Can.VERIFY_GRADES)
    site.lock()
    certificate.refresh_from_db()
    if certificate.state != State.VERIFIED or certificate.player is None:
        raise RefusalError(_("Only a verified request can be corrected."))
    if certificate.user_id == actor.pk:
        raise RefusalError(_("Nobody verifies their own certificate. Ask another officer."))
    if not correction.reason.strip():
        raise RefusalError(_("Give a reason."))
    player, reason = certificate.player.kept, correction.reason
    grade = None if correction.undoes else correction.grade
    if grade != certificate.grade:
        _take_back_grade(actor, certificate, reason, erases=correction.undoes)
        certificate.award = profiles.award_verified(actor, player, grade, is_first=fixed_the_start(certificate))
    elif not (correction.undoes or correction.moves_start):
        raise RefusalError(_("Nothing has changed."))
    if correction.moves_start:
        profiles.correct_start(player, grade, is_verified=not correction.undoes)
        rating.follow_new_starts([player.pk])
    reversals = []
    if correction.undoes:
        certificate.move_to(State.WAITING)
        certificate.player = None
        held_places.unsettle(actor, certificate)
        if not SignupRequest.objects.filter(user=certificate.user, player=player, state=State.VERIFIED).exclude(
            pk=certificate.pk
        ):
            reversals = side_effects.take_back(actor, certificate, player, reason)
    else:
        certificate.grade = grade
    action = UNDID if correction.undoes else gettext_noop("Corrected a verification")
    changes = audit.changes(certificate, ["state", "player", "grade"])
    certificate.save()
    audit.record(actor, action, certificate, reason, **changes)
    message = gettext_noop("The verification of %(player)s was corrected: %(reason)s")
    notify([certificate.user], message, reverse("family"), player=certificate.name, reason=reason)
    return reversals


def _take_back_grade(actor: User, certificate: SignupRequest, reason: str, erases: bool) -> None:
    """It takes only what this verification itself put into the register."""
    award = certificate.award
    if award and not award.revoked_on and award.basis == Award.Basis.REGISTER:
        titles.revoke_title(actor, award, reason, needs=Can.VERIFY_GRADES)
        if erases:
            # A stranger's grade is no part of this player's record, unless a certificate or a decision cites it.
            SignupRequest.objects.filter(award=award).update(award=None)
            with suppress(ProtectedError):
                award.delete()


@dataclass(frozen=True)
class VerificationPreview:
    """Each pair is before and after."""

    grades: tuple[Title | None, Title | None]
    starts: tuple[int | None, int | None]
    ratings: list[tuple[Player, str, int | None, int]]  # with the pool's name
    gained: list[Holding]
    lost: list[Holding]
    reversals: list[Reversal]


def preview(actor: User, certificate: SignupRequest, correction: VerificationCorrection) -> VerificationPreview:
    """It returns the correction and its whole replay, rolled back."""
    key, rules = certificate.player.kept.pk if certificate.player else 0, players.rulebook_on().rules
    with transaction.atomic():
        site.lock()
        last = Rating.objects.aggregate(last=Max("pk"))["last"] or 0  # a replay writes new rows
        fresh, reversals = SignupRequest.objects.get(pk=certificate.pk), list[Reversal]()
        gained, lost = gained_and_lost(None, {key}, lambda: reversals.extend(correct(actor, fresh, correction)))
        rating.replay.finish()
        grade, start = players.grades([key])[key], starts.fixed_starts([key], rules)[key]
        after = list(Rating.objects.filter(pk__gt=last).select_related("player").order_by("player", "pool"))
        transaction.set_rollback(True)
    stored = Rating.objects.filter(player__in=[each.player_id for each in after])
    before = {(each.player_id, each.pool): each.rating for each in stored}
    moves = [
        (each.player, str(POOLS[each.pool]), before.get((each.player_id, each.pool)), each.rating) for each in after
    ]
    return VerificationPreview(
        (players.grades([key])[key], grade),
        (starts.fixed_starts([key], rules)[key], start),
        [move for move in moves if move[2] != move[3]],
        gained,
        lost,
        reversals,
    )
