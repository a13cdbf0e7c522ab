"""A full section's waiting list. A freed place is offered to the first in line, and is theirs until the offer ends."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.jobs import services as jobs
from federation.jobs.notices import notify
from federation.site.permissions import operator
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Entry, WaitingEntry
from tournaments.competitions.services import families
from tournaments.competitions.services.competitions import require_organiser
from tournaments.competitions.services.gate import EntryGate, capacity, lock
from tournaments.events.models import Event

KEPT_AFTER_THE_END = timedelta(days=30)


def _tell(waiting: WaitingEntry, message: str, link: str = "", but: User | None = None, **facts: str) -> None:
    told = families.accounts_behind(waiting.as_entry()) | (set() if waiting.account_id else {waiting.added_by})
    facts |= {"player": waiting.person.name, "event": waiting.section.event.name}
    notify(told - {but}, message, link or waiting.competition.get_absolute_url(), **facts)


def remove(actor: User, waiting: WaitingEntry, message: str) -> None:
    """The caller holds the lock, and moves the list up afterwards."""
    audit.record(actor, gettext_noop("Left a waiting list"), waiting)
    _tell(waiting, message, but=actor)
    waiting.delete()


@transaction.atomic
def move_up(competition: Competition) -> None:
    """It works out from the data who should have an offer, so it can run any number of times."""
    if not competition.waiting.exists():
        return
    lock(competition)
    moving = queries.sections_before_draw().filter(competition=competition)
    competition.waiting.exclude(section__in=moving).exclude(offered_until=None).update(offered_until=None)
    lines = defaultdict(list)
    for waiting in queries.all_waiting().filter(section__in=moving):
        if waiting.offered_until and waiting.offered_until <= timezone.now():
            remove(operator(), waiting, gettext_noop("The offer of a place for %(player)s in %(event)s has expired."))
        else:
            lines[waiting.section_id].append(waiting)
    gate = EntryGate(operator(), competition, [each.player for line in lines.values() for each in line])
    for line in lines.values():
        _offer_free_places(_able_to_enter(gate, line))


def _able_to_enter(gate: EntryGate, line: Sequence[WaitingEntry]) -> list[WaitingEntry]:
    """A ban, a changed limit or a merge may have come since they joined, and may be undone."""
    for waiting in line:
        entry = waiting.as_entry()
        earlier = entry.player and gate.earlier_entry(entry)
        is_skipped = bool(
            gate.verdict(line[0].section, entry.person, entry.birth_date, entry.stated_grade).refusal
            or (earlier and earlier.section.event.sanction not in Event.ENDED)
            or gate.place_in_line(entry) != waiting
        )
        if is_skipped != waiting.is_skipped:
            waiting.is_skipped, waiting.offered_until = is_skipped, None
            waiting.save()
    return [each for each in line if not each.is_skipped]


def _offer_free_places(line: Sequence[WaitingEntry]) -> None:
    free = capacity(line[0].section) - line[0].section.entries.count() if line else 0
    for number, waiting in enumerate(sorted(line, key=lambda each: not each.offered_until)):
        if number < free and not waiting.offered_until:
            waiting.offered_until = timezone.now() + timedelta(hours=waiting.competition.offer_hours)
            audit.save(operator(), gettext_noop("Offered a freed place"), waiting, [])
            message = gettext_noop("A place in %(event)s is free for %(player)s. Accept it by %(when)s.")
            when = f"{timezone.localtime(waiting.offered_until):%Y-%m-%d %H:%M}"
            _tell(waiting, message, waiting.get_absolute_url(), when=when)
        elif number >= free and waiting.offered_until:
            waiting.offered_until = None
            waiting.save()
            _tell(waiting, gettext_noop("%(event)s now has fewer places, so %(player)s is back on its waiting list."))


def _begin(actor: User, waiting: WaitingEntry) -> tuple[EntryGate, WaitingEntry]:
    lock(waiting.competition)
    if (stored := queries.all_waiting().filter(pk=waiting.pk).first()) is None:
        raise RefusalError(_("This has already been decided."))
    gate = EntryGate(actor, stored.competition, [stored.player])
    if not gate.acts_for(stored.as_entry()):
        raise PermissionDenied
    return gate, stored


@transaction.atomic
def accept(actor: User, waiting: WaitingEntry) -> Entry:
    gate, waiting = _begin(actor, waiting)
    is_moving = queries.sections_before_draw().filter(pk=waiting.section_id).exists()
    if not (is_moving and waiting.offered_until and waiting.offered_until > timezone.now()):
        raise RefusalError(_("No place is on offer now."))
    entry = waiting.as_entry()
    if name_key(entry.alias) in map(name_key, waiting.section.entries.values_list("alias", flat=True)):
        entry.alias = ""  # Someone took it meanwhile, which must not cost the place.
    gate.admit_offered(entry)
    gate.save()
    return entry


@transaction.atomic
def leave(actor: User, waiting: WaitingEntry) -> None:
    """It also declines an offer."""
    _gate, waiting = _begin(actor, waiting)
    remove(actor, waiting, gettext_noop("%(player)s was taken off the waiting list of %(event)s."))
    move_up(waiting.competition)


@transaction.atomic
def set_offer_hours(actor: User, competition: Competition, hours: int) -> None:
    require_organiser(actor, competition)
    lock(competition)
    competition.refresh_from_db()
    competition.offer_hours = hours
    audit.save(actor, gettext_noop("Saved a competition"), competition, ["offer_hours"])


def follow_life(event: Event) -> None:
    """The list keeps its order, in case the section is brought back."""
    if event.sanction == Event.Sanction.CALLED_OFF:
        for waiting in queries.all_waiting().filter(section__event=event):
            _tell(waiting, gettext_noop("%(event)s is called off: %(reason)s"), reason=event.sanction_reason)
    for competition in Competition.objects.filter(sections__event=event):
        move_up(competition)


@jobs.schedule.register()
def move_waiting_lists() -> None:
    WaitingEntry.objects.filter(section__event__last_day__lt=timezone.localdate() - KEPT_AFTER_THE_END).delete()
    waited_for = WaitingEntry.objects.filter(section__event__last_day__gte=timezone.localdate())
    for competition in Competition.objects.filter(pk__in=waited_for.values("competition")):
        move_up(competition)
