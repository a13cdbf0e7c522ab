"""Old results are ranks alone. They reach the rankings and nothing else, and the file is not kept."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.imports.rows import Status
from federation.register.models import Player
from federation.register.queries.units import find_unit
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.national.closing.digests import digest
from ratings.rankings.models import ARCHIVE, EARLIEST, RankedEvent
from ratings.rankings.queries import rankings
from ratings.rankings.services import events as ranked_events
from tournaments.crosstable.draft import MAX_PLAYERS
from tournaments.events.models import Event
from tournaments.events.queries import approved_report


class Heading(NamedTuple):
    """This is what a row says of its event."""

    event: str
    last_day: date
    level: str
    host: str


def loaded() -> QuerySet[RankedEvent]:
    return rankings.current_events().filter(code__startswith=ARCHIVE).exclude(level="").order_by("-last_day", "name")


def code_of(name: str, last_day: date) -> str:
    return ARCHIVE + digest([name_key(name), last_day])[:12]


def loaded_as(event: Event) -> RankedEvent | None:
    """It returns the loaded ranks that the event's report will replace."""
    return loaded().filter(code=code_of(event.name, event.last_day)).first()


def _checked(heading: Heading) -> RankedEvent:
    """The result has no ranks yet. Its name and its last day identify it, so that loading it again replaces it."""
    name, last_day, level, host = heading
    if not (name and last_day and level) or len(name) > 200:
        raise RefusalError(_("Give the event's name, its last day and its level."))
    if not EARLIEST <= last_day <= timezone.localdate():
        raise RefusalError(_("The last day must be from 1950 to today."))
    unit = find_unit(host) if host else None
    if host and not unit:
        raise RefusalError(_("The unit %s is not in the register.") % host)
    twins = Event.objects.filter(last_day=last_day).exclude(sanction__in=Event.ENDED)
    if twin := next((event for event in twins if name_key(event.name) == name_key(name)), None):
        raise RefusalError(_("The site already has this event, as %s. Give it its level there.") % twin.code)
    level = ranked_events.known_level(level)
    return ranked_events.version_of(code_of(name, last_day), name, last_day, level, unit.pk if unit else None, ())


def _with_other_sex(new: RankedEvent, old: RankedEvent) -> RankedEvent:
    """Men's and women's ranks often come in two files, so a file replaces only the sexes that it has."""
    sexes = Player.objects.filter(pk__in=new.players).values("sex")
    others = set(Player.objects.filter(pk__in=old.players).exclude(sex__in=sexes).values_list("pk", flat=True))
    if not others:
        return new
    kept = [placing for placing in zip(old.ranks, old.players, strict=True) if placing[1] in others]
    placings = [*kept, *zip(new.ranks, new.players, strict=True)]
    return ranked_events.version_of(new.code, new.name, new.last_day, new.level, new.host_id or old.host_id, placings)


@dataclass
class _Loading:
    event: RankedEvent
    old: RankedEvent | None
    old_ranks: dict[int, int]
    ranks: dict[int, int] = field(default_factory=dict)

    def version(self) -> RankedEvent:
        event, placings = self.event, ((rank, player) for player, rank in self.ranks.items())
        new = ranked_events.version_of(event.code, event.name, event.last_day, event.level, event.host_id, placings)
        return _with_other_sex(new, self.old) if self.old else new


class OldResults:
    """It gathers a table's ranks by event, with a few queries for each event. The caller holds the lock to `save`."""

    def __init__(self) -> None:
        self._loading: dict[Heading, _Loading] = {}
        self._faults: dict[Heading, str] = {}

    def check(self, heading: Heading) -> None:
        if heading not in self._loading and heading not in self._faults:
            try:
                self._begin(heading)
            except RefusalError as refusal:
                self._faults[heading] = str(refusal)
        if heading in self._faults:
            raise RefusalError(self._faults[heading])

    def _begin(self, heading: Heading) -> None:
        event = _checked(heading)
        if any(each.event.code == event.code for each in self._loading.values()):
            raise RefusalError(f"{event.name}: " + _("Its lines give it different levels or hosts."))
        old = loaded().filter(code=event.code).first()
        self._loading[heading] = _Loading(event, old, dict(zip(old.players, old.ranks, strict=True)) if old else {})

    def add(self, heading: Heading, player: Player, rank: int) -> Status:
        loading = self._loading[heading]
        if player.pk in loading.ranks:
            raise RefusalError(_("%s stands twice in this event.") % player)
        if len(loading.ranks) >= MAX_PLAYERS:
            raise RefusalError(_("A report has at most %(most)s players.") % {"most": MAX_PLAYERS})
        loading.ranks[player.pk] = rank
        if (old := loading.old) is None or player.pk not in loading.old_ranks:
            return Status.ADDED
        new = loading.event
        before = (loading.old_ranks[player.pk], old.name, old.level, old.host_id)
        return Status.UNCHANGED if before == (rank, new.name, new.level, new.host_id) else Status.CHANGED

    def dropped(self) -> Iterator[tuple[RankedEvent, int]]:
        """It yields each loaded event that loses players, with their number."""
        for each in self._loading.values():
            if each.old and (count := len(set(each.old.players) - set(each.version().players))):
                yield each.event, count

    def save(self, actor: User) -> None:
        require(actor, Can.REVIEW_REPORTS)
        for event in [each.version() for each in self._loading.values()]:
            if ranked_events.record(event):
                audit.record(actor, gettext_noop("Loaded old results as ranks"), event, level=event.level)


@transaction.atomic
def remove(actor: User, event: RankedEvent, reason: str) -> None:
    require(actor, Can.REVIEW_REPORTS)
    site.lock()
    if ranked_events.record(ranked_events.version_of(event.code, event.name, event.last_day, "", None, ())):
        audit.record(actor, gettext_noop("Removed old results"), event, reason)


def follow_report(actor: User, event: Event) -> RankedEvent | None:
    """An event counts once, so an approved report replaces the ranks loaded under its name and last day.

    They come back if it is voided, or corrected to another name or day. It returns those that it has just replaced.
    """
    code = code_of(event.name, event.last_day) if approved_report(event) else None
    for emptied in rankings.current_events().filter(code__startswith=ARCHIVE, replaced_by=event.code):
        if emptied.code != code:
            _restore(actor, emptied)
    if code is None or (old := loaded_as(event)) is None:
        return None
    emptied = ranked_events.version_of(old.code, old.name, old.last_day, "", None, ())
    emptied.replaced_by = event.code
    ranked_events.record(emptied)
    audit.record(actor, gettext_noop("Replaced old results by an event's report"), old, event=event.code)
    return old


def _restore(actor: User, emptied: RankedEvent) -> None:
    for twin in Event.objects.filter(last_day=emptied.last_day):
        if code_of(twin.name, twin.last_day) == emptied.code and approved_report(twin):
            RankedEvent.objects.filter(pk=emptied.pk).update(replaced_by=twin.code)
            return
    old = RankedEvent.objects.filter(code=emptied.code, is_current=False).latest("pk")
    placings = zip(old.ranks, old.players, strict=True)
    ranked_events.record(ranked_events.version_of(old.code, old.name, old.last_day, old.level, old.host_id, placings))
    audit.record(actor, gettext_noop("Restored old results"), old, event=emptied.replaced_by)
