"""An entry holds its place while its sign-up is verified, and then follows the decision."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Player
from federation.site.permissions import operator
from tournaments.competitions import admission, queries
from tournaments.competitions.models import Entry, SignupRequest, WaitingEntry
from tournaments.competitions.services import entries, gate, waiting
from tournaments.competitions.signals import entry_replaced, entry_withdrawing
from tournaments.events.models import Event


def _entries(signup: SignupRequest) -> QuerySet[Entry]:
    return Entry.objects.filter(signup=signup, section__in=queries.sections_to_come()).order_by("competition")


def _withdraw(entry: Entry, message: str, replaced_by: Entry | None = None) -> bool:
    """Someone who already has a start number stays, and the organiser is told."""
    try:
        with transaction.atomic():
            if replaced_by:
                entry_replaced.send(Entry, former=entry, entry=replaced_by)
            entries.withdraw(operator(), entry, message)
    except RefusalError:
        message = gettext_noop(
            "The entry of %(player)s for %(event)s failed its verification after the draw. Check it."
        )
        facts = {"player": entry.name, "event": entry.section.event.name}
        notify([entry.competition.organiser], message, entry.get_absolute_url(), **facts)
        return False
    return True


def settle(signup: SignupRequest, player: Player) -> None:
    """Each place is judged again by the record. An entry that the player already has is the one that stays."""
    for entry in Entry.objects.filter(signup=signup, player=None).order_by("competition"):
        gate.lock(entry.competition)
        if not Entry.objects.filter(pk=entry.pk).exists():
            continue
        is_to_come = _entries(signup).filter(pk=entry.pk).exists()
        other = queries.entry_of(entry.competition, player)
        if other and is_to_come and other.section.event.sanction in Event.ENDED:
            other = None if _withdraw_ended(other) else other
        if other and is_to_come:
            message = gettext_noop("Your child was already entered for %(event)s, so the second entry is withdrawn.")
            _withdraw(entry, message, replaced_by=other)
        elif not other:
            _link(entry, player, judges=is_to_come)
    for place in queries.all_waiting().filter(signup=signup, player=None):
        gate.lock(place.competition)
        WaitingEntry.objects.filter(pk=place.pk).update(player=player)
        waiting.move_up(place.competition)


def _withdraw_ended(entry: Entry) -> bool:
    """The gate gives up a place in a called-off section for a new one, and so does a verification."""
    try:
        with transaction.atomic():
            entry_withdrawing.send(Entry, actor=operator(), entry=entry)
            entry.delete()
    except RefusalError:
        return False
    return True


def _link(entry: Entry, player: Player, judges: bool) -> None:
    (verdict,) = admission.judged(entry.section, [player], [entry.birth_date])
    message = gettext_noop("By the verified details %(event)s doesn't admit your child, so the entry is withdrawn.")
    if not (judges and verdict.refusal and _withdraw(entry, message)):
        entry.player, entry.plays_up = player, verdict.plays_up
        audit.save(operator(), gettext_noop("Matched an entry to the register"), entry, ["player"])


def give_up(family: User, signup: SignupRequest) -> None:
    for entry in _entries(signup).filter(player=None, section__event__sanction=Event.Sanction.GRANTED):
        entries.withdraw(family, entry)


def release(signup: SignupRequest) -> None:
    message = gettext_noop("The sign-up was refused or taken back, so your entry for %(event)s is withdrawn.")
    for entry in _entries(signup).filter(player=None):
        _withdraw(entry, message)
    for place in queries.all_waiting().filter(signup=signup, player=None):
        waiting.leave(operator(), place)


def unsettle(actor: User, signup: SignupRequest) -> None:
    """The sign-up waits again, and so do its places, with the details that the family stated."""
    for entry in _entries(signup).exclude(player=None):
        gate.lock(entry.competition)
        entry.player, entry.plays_up = None, False
        audit.save(actor, gettext_noop("Undid a verification"), entry, ["player"])
    WaitingEntry.objects.filter(signup=signup).update(player=None, is_skipped=False)
