"""Whom a section admits, and its entry list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.findings import Finding, warning
from federation.models import Player, Title
from ratings.pools import engine, people, starts
from ratings.pools.engine import Admission
from tournaments.clubs.models import Entry, Meeting, Section
from tournaments.matching import Match
from tournaments.models import Event, Report


@dataclass(frozen=True)
class Verdict:
    grade: Title | None
    rating: int
    plays_up: bool
    refusal: Finding | None


def all_sections() -> QuerySet[Section]:
    return Section.objects.select_related("event", "meeting", "lowest", "highest")


def sections_of(meeting: Meeting) -> QuerySet[Section]:
    return all_sections().filter(meeting=meeting).annotate(entered=Count("entries")).order_by("pk")


def sections_to_come() -> QuerySet[Section]:
    """Those that are on, have not ended, and whose results have not been sent."""
    sent = Report.objects.filter(event=OuterRef("event"), sent_at__isnull=False)
    on = Section.objects.filter(event__sanction=Event.Sanction.GRANTED, event__last_day__gte=timezone.localdate())
    return on.filter(~Exists(sent))


def sections_taking_entries() -> QuerySet[Section]:
    return sections_to_come().filter(meeting__entries_until__gte=timezone.localdate())


def takes_entries(section: Section) -> bool:
    return sections_taking_entries().filter(pk=section.pk).exists()


def verdicts(section: Section, players: Sequence[int]) -> dict[int, Verdict]:
    event, none = section.event, _("No grade")
    ratings = starts.ratings_for_entry(event.pool or "", players, event.rulebook, event.first_day)
    needed = starts.start_of_grade(section.lowest, event.rulebook) or 0
    found = {}
    for player, grade in people.grades(players).items():
        rating, own, refusal = ratings[player], str(grade or none), None
        answer = engine.admission(grade.level if grade else 0, rating, *section.levels, needed)
        if answer is Admission.TOO_HIGH:
            refusal = warning("not_admitted.too_high", grade=own, highest=str(section.highest or none))
        elif answer is Admission.TOO_LOW:
            refusal = warning(
                "not_admitted.too_low", grade=own, lowest=str(section.lowest), needed=needed, rating=rating
            )
        found[player] = Verdict(grade, rating, answer is Admission.PLAYS_UP, refusal)
    return found


def entry_of(meeting: Meeting, player: Player) -> Entry | None:
    return meeting.entries.filter(player__in=people.with_aliases([player.pk])).select_related("section").first()


def entry_list(section: Section) -> list[tuple[Entry, Player, Verdict]]:
    """By rating, as a pairing program seeds them."""
    found = section.entries.select_related("player__unit", "player__merged_into__unit")
    entries = {entry.player.kept: entry for entry in found}  # two records may have been merged since
    judged = verdicts(section, [player.pk for player in entries])
    rows = [(entry, player, judged[player.pk]) for player, entry in entries.items()]
    return sorted(rows, key=lambda row: -row[2].rating)


def entry_table(section: Section) -> Iterator[Sequence[object]]:
    aliased = section.event.pseudonymous
    yield (_("No."), _("ID"), _("Name"), _("Unit"), _("Sex"), _("Grade"), _("Rating"), *[_("Alias")] * aliased)
    for no, (entry, player, verdict) in enumerate(entry_list(section), 1):
        person = (player.public_id, player.name, player.unit.name, player.get_sex_display())
        yield (no, *person, str(verdict.grade or ""), verdict.rating, *[entry.alias] * aliased)


def chosen_aliases(event: Event) -> dict[int, str]:
    chosen = dict(Entry.objects.filter(section__event=event).values_list("player", "alias"))
    return {now: chosen[player] for player, now in people.survivors(chosen).items()}


def check_field(event: Event, field: Sequence[Match]) -> Iterator[Finding]:
    """Those who play without having entered are judged now."""
    if section := all_sections().filter(event=event).first():
        entered = chosen_aliases(event)
        others = {match.key: match for match in field if match.player and match.key not in entered}
        for player, verdict in verdicts(section, list(others)).items():
            if verdict.refusal:
                yield replace(verdict.refusal, place=others[player].row.place())
