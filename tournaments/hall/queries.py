import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from federation.core.names import fits_search, name_key
from federation.discipline.queries import bans_covering
from federation.register.models import Arbiter
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.queries import all_entries, sections_on
from tournaments.events.models import ArbiterPost, Event
from tournaments.hall.models import Appointment

Role = Appointment.Role
PASS = re.compile(r"(?:[#＃]|.*/passes/)([0-9]{1,9})/?")


def pass_number(text: str) -> int | None:
    """A scanner types a pass's URL, and a person the number that is printed under its code."""
    return int(found[1]) if (found := PASS.fullmatch(text.strip())) else None


def find_entries(competition: Competition, query: str) -> list[Entry]:
    entries = all_entries().filter(section__in=sections_on(competition)).select_related("section")
    if number := pass_number(query):
        return list(entries.filter(pk=number))
    key = name_key(query)

    def fits(entry: Entry) -> bool:
        person = entry.person
        others = (person.public_id, person.unit.name, entry.club or "", entry.team, entry.alias)
        return fits_search(key, person.name) or any(key in name_key(str(each)) for each in others)

    return [entry for entry in entries.order_by("section", "pk") if not key or fits(entry)]


@dataclass
class Official:
    arbiter: Arbiter
    role: Role
    sections: list[Section] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def officials_of(competition: Competition) -> list[Official]:
    """They come in the order of their roles."""
    sections = {section.event_id: section for section in sections_on(competition)}
    roles = dict(
        Appointment.objects.filter(competition=competition).exclude(role=Role.CHIEF).values_list("arbiter", "role")
    )
    found: dict[int, Official] = {}
    for post in (
        ArbiterPost.objects.filter(event__in=sections).select_related("arbiter__unit").order_by("event", "position")
    ):
        official = found.setdefault(
            post.arbiter_id, Official(post.arbiter, Role(roles.get(post.arbiter_id, Role.ARBITER)))
        )
        official.sections.append(sections[post.event_id])
        official.role = official.role if post.position else Role.CHIEF
    for key, warnings in warnings_of(competition, [each.arbiter for each in found.values()]).items():
        found[key].warnings = warnings
    return sorted(found.values(), key=lambda each: list(Role).index(each.role))


def warnings_of(competition: Competition, arbiters: Iterable[Arbiter]) -> dict[int, list[str]]:
    """What speaks against each arbiter's working on the competition's days, by primary key."""
    events, found = [section.event for section in sections_on(competition)], defaultdict(list)
    if not events:
        return {}
    first, last, arbiters = min(e.first_day for e in events), max(e.last_day for e in events), list(arbiters)
    banned = set(bans_covering(first, last).filter(arbiter__in=arbiters).values_list("arbiter", flat=True))
    for arbiter in arbiters:
        if arbiter.pk in banned:
            found[arbiter.pk].append(_("Banned on these days."))
        if arbiter.valid_until is None:
            found[arbiter.pk].append(_("Has no valid registration."))
        elif arbiter.valid_until < last:
            found[arbiter.pk].append(_("The registration ends on %s, before the last day.") % arbiter.valid_until)
    elsewhere = Section.objects.exclude(competition=competition).exclude(event__sanction__in=Event.ENDED)
    clashes = elsewhere.filter(
        event__posts__arbiter__in=arbiters, event__first_day__lte=last, event__last_day__gte=first
    )
    for key, name, is_public in set(
        clashes.values_list("event__posts__arbiter", "competition__name", "event__was_granted")
    ):
        found[key].append(_("Also appointed on these days: %s.") % (name if is_public else _("another competition")))
    return found
