"""A family enters a child in one step, whether or not staff have verified the child yet."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.services import accounts
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from federation.site import services as site
from ratings.pools.queries.players import players_of
from tournaments.competitions import admission
from tournaments.competitions.models import Competition, Entry, Section, SignupRequest
from tournaments.competitions.queries import sections_taking_entries
from tournaments.competitions.services import gate
from tournaments.entering import queries
from tournaments.entering.models import Answer, Place
from tournaments.entering.services.answers import Given, new_answer
from tournaments.families.services import signups

MAX_UNVERIFIED = 5  # Each can hold a place, on nothing but the account's word.

# A sign-up stands for a child whom staff have yet to verify. An unsaved one is sent along with the entry.
Child = Player | SignupRequest


@dataclass(frozen=True)
class Offer:
    section: Section
    verdict: admission.AdmissionVerdict
    is_full: bool


def waiting_signups(user: User) -> list[SignupRequest]:
    found = SignupRequest.objects.filter(user=user, state=SignupRequest.State.WAITING, player=None)
    return list(found.select_related("unit", "grade").order_by("pk"))


def children_of(user: User) -> list[Child]:
    return [*players_of(user), *waiting_signups(user)]


def open_sections(competition: Competition) -> list[Section]:
    found = sections_taking_entries().filter(competition=competition)
    return list(found.select_related("event", "competition", "lowest", "highest"))


def offers(user: User, sections: Sequence[Section], child: Child) -> list[Offer]:
    """An unverified child is judged by what the family states, and never by the register."""
    player = child if isinstance(child, Player) else Player(name=child.name, sex=child.sex)
    grade, found = None if isinstance(child, Player) else child.grade, []
    entry_gate = gate.EntryGate(user, sections[0].competition, [player] if player.pk else [])
    for section in sections:
        born = child.birth_date or section.born_from or section.born_until  # The form then asks for the real one.
        if refusal := admission.by_sex_and_age(section, child.sex, born):
            found.append(Offer(section, admission.AdmissionVerdict(None, 0, False, refusal), False))
        else:
            found.append(Offer(section, entry_gate.verdict(section, player, born, grade), entry_gate.is_full(section)))
    return found


@transaction.atomic
def add_family_account(user: User) -> None:
    """It logs in by its mobile number, so its username is made up."""
    site.lock()
    if queries.accounts_with_number(user.phone).exists():
        raise RefusalError(_("This number already has an account. Log in to go on."))
    user.username = f"family-{secrets.token_hex(5)}"
    accounts.add_account(user)
    audit.record(user, gettext_noop("Made an account"), user)


def enter(
    user: User,
    section: Section,
    child: Child,
    given: Given | None = None,
    *,
    alias: str = "",
    born: date | None = None,
    certificate: bytes | None = None,
) -> Place:
    """The child gets a place, or in a full section a place in line."""
    entry = Entry(competition=section.competition, section=section, account=user, alias=alias, birth_date=born)
    file = signups.as_kept(certificate) if certificate else None
    return _enter(user, entry, child, given or {}, file)


@transaction.atomic
def _enter(user: User, entry: Entry, child: Child, given: Given, certificate: signups.KeptFile | None) -> Place:
    section = entry.section
    if isinstance(child, Player):
        if child not in players_of(user):
            raise PermissionDenied
        entry.player = child
    else:
        entry.signup = _signup_for(user, child, section, certificate)
        entry.name, entry.sex, entry.unit = child.name, child.sex, child.unit
        entry.birth_date = child.birth_date or entry.birth_date
    entry_gate = gate.begin(user, entry)
    questions = queries.questions_of(section.competition)
    if lacking := [str(each) for each in questions if each.is_required and not given.get(each)]:
        raise RefusalError(_("Still to be answered: %s.") % _(", ").join(lacking))
    place = entry_gate.admit(entry, may_wait=True)
    entry_gate.save()
    queries.answers_of(place).filter(question__in=[each for each in given if given[each]]).delete()
    Answer.objects.bulk_create(new_answer(user, place, question, value) for question, value in given.items() if value)
    return place


def _signup_for(
    user: User, child: SignupRequest, section: Section, certificate: signups.KeptFile | None
) -> SignupRequest:
    site.lock()  # No decision on the sign-up can then miss this entry.
    waiting = waiting_signups(user)
    if child.pk:
        if child not in waiting:
            raise RefusalError(_("Something has changed while this page was open. Look at it again."))
        return child
    if len(waiting) >= MAX_UNVERIFIED:
        raise RefusalError(_("Too many of your children await verification. Ask the coach to enter them as a squad."))
    if child.grade and not (certificate or section.lowest):
        child.grade, child.remarks = None, _("Stated without a certificate: %s") % child.grade
    return signups.send_kept(user, child, certificate, for_another=True)
