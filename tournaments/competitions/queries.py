"""This module covers whom a section admits, and its entry list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import zip_longest

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.findings import Finding, warning
from federation.discipline.queries import barred_players
from federation.register.models import Player, Sex, Title
from ratings.national.engine.records import System
from ratings.pools.queries import players, starts
from ratings.pools.rules import Admission, admission
from tournaments.checks.eligibility import Condition
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.signals import absent_entries
from tournaments.crosstable.draft import Row
from tournaments.events.models import Event, Report
from tournaments.events.queries import latest_report
from tournaments.reports.matching import Match
from tournaments.reports.signals import alias_sources, field_checks
from tournaments.reports.tracks.handlers import handler_for

NEVER = 10_000  # a rating that nobody has


@dataclass(frozen=True)
class AdmissionVerdict:
    grade: Title | None
    rating: int  # 0 for none
    plays_up: bool
    refusal: Finding | None
    is_barred: bool = False  # Unlike the section's limits, a ban or an erasure also binds those who entered before it.


Judge = Callable[[Player, date | None], AdmissionVerdict]


def all_sections() -> QuerySet[Section]:
    return Section.objects.select_related("event", "competition", "lowest", "highest")


def sections_of(competition: Competition) -> QuerySet[Section]:
    return all_sections().filter(competition=competition).annotate(entered=Count("entries")).order_by("pk")


def sections_to_come() -> QuerySet[Section]:
    """It returns those that are on, have not ended, and whose results have not been sent."""
    sent = Report.objects.filter(event=OuterRef("event"), sent_at__isnull=False)
    on = Section.objects.filter(event__sanction=Event.Sanction.GRANTED, event__last_day__gte=timezone.localdate())
    return on.filter(~Exists(sent))


def sections_taking_entries() -> QuerySet[Section]:
    return sections_to_come().filter(competition__entries_until__gte=timezone.localdate())


def takes_entries(section: Section) -> bool:
    return sections_taking_entries().filter(pk=section.pk).exists()


def verdicts(section: Section, players: Sequence[int]) -> dict[int, AdmissionVerdict]:
    found = list(Player.objects.filter(pk__in=players))
    return {player.pk: verdict for player, verdict in zip(found, judged(section, found), strict=True)}


def judged(section: Section, field: Sequence[Player], births: Sequence[date | None] = ()) -> list[AdmissionVerdict]:
    """An unsaved player is a newcomer. `births` are the stated ones, which count where the register has none."""
    judge = judge_for(section, [player.pk for player in field if player.pk])
    return [judge(player, born) for player, born in zip_longest(field, births)]


def judge_for(section: Section, keys: Sequence[int]) -> Judge:
    """It reads at once what it needs to judge these players, and any newcomer."""
    event = section.event
    ratings, grades = (handler_for(event).entry_ratings(event, keys), players.grades(keys)) if keys else ({}, {})
    # Only a rating in an open pool lets a player play up.
    needed = (starts.start_of_grade(section.lowest, event.rulebook) or 0) if event.pool else NEVER
    bars = barred_players(event.first_day, event.last_day, keys) if keys else {}

    def judge(player: Player, born: date | None) -> AdmissionVerdict:
        grade, rating = grades.get(player.pk), ratings.get(player.pk, 0)
        answer = admission(grade.level if grade else 0, rating, *section.levels, needed)
        refusal = bars.get(player.pk) or by_sex_and_age(section, player.sex, player.birth_date or born)
        refusal = refusal or _by_grade(section, answer, grade, rating, needed)
        return AdmissionVerdict(grade, rating, answer is Admission.PLAYS_UP, refusal, player.pk in bars)

    return judge


def by_sex_and_age(section: Section, sex: str, born: date | None) -> Finding | None:
    if section.sex not in ("", sex):
        return warning("not_admitted.women" if section.sex == Sex.WOMAN else "not_admitted.men")
    if born is None:
        return warning("not_admitted.no_birth_date") if section.born_from or section.born_until else None
    if section.born_from and born < section.born_from:
        return warning("not_admitted.too_old", day=section.born_from.isoformat())
    if section.born_until and born > section.born_until:
        return warning("not_admitted.too_young", day=section.born_until.isoformat())
    return None


def _by_grade(section: Section, answer: Admission, grade: Title | None, rating: int, needed: int) -> Finding | None:
    own, lowest = str(grade or _("No grade")), str(section.lowest)
    if answer is Admission.TOO_HIGH:
        return warning("not_admitted.too_high", grade=own, highest=str(section.highest or _("No grade")))
    if answer is Admission.TOO_LOW and needed == NEVER:
        return warning("not_admitted.grade_too_low", grade=own, lowest=lowest)
    if answer is Admission.TOO_LOW:
        return warning("not_admitted.too_low", grade=own, lowest=lowest, needed=needed, rating=rating)
    return None


def entry_of(competition: Competition, player: Player) -> Entry | None:
    return competition.entries.filter(player__in=players.with_aliases([player.pk])).select_related("section").first()


def all_entries() -> QuerySet[Entry]:
    return Entry.objects.select_related("player__unit", "player__merged_into__unit", "unit", "club")


def entry_list(section: Section) -> list[tuple[Entry, Player, AdmissionVerdict]]:
    """It goes by rating, as a pairing program seeds them."""
    # Two records may have been merged since they were entered.
    entries = list({each.person.pk or -each.pk: each for each in all_entries().filter(section=section)}.values())
    field = [entry.person for entry in entries]
    rows = zip(entries, field, judged(section, field, [entry.birth_date for entry in entries]), strict=True)
    return sorted(rows, key=lambda row: -row[2].rating)


def conditions_of(section: Section) -> list[Condition]:
    """These are what approval will ask of a national section. Those of its entries who can play stand for the field."""
    event = section.event
    if not event.feeds_lists or event.sanction in Event.ENDED or latest_report(event).state != Report.State.DRAFT:
        return []
    absent = {key for source in absent_entries.all() for key in source(section)}
    field = [player for entry, player, verdict in entry_list(section) if not (verdict.is_barred or entry.pk in absent)]
    handler = handler_for(event)
    matches = [Match(Row(no, each.name), each if each.pk else None, each.unit.name) for no, each in enumerate(field, 1)]
    of_field = handler.conditions_of_field(event, matches, System(event.system)) if matches else []
    return [*of_field, *handler.conditions_of_event(event)]


def entry_table(section: Section) -> Iterator[Sequence[object]]:
    aliased = section.event.pseudonymous
    yield (_("No."), _("ID"), _("Name"), _("Unit"), _("Sex"), _("Grade"), _("Rating"), *[_("Alias")] * aliased)
    for no, (entry, player, verdict) in enumerate(entry_list(section), 1):
        person = (player.public_id, player.name, player.unit.name, player.get_sex_display())
        yield (no, *person, str(verdict.grade or ""), verdict.rating or "", *[entry.alias] * aliased)


@alias_sources.register()
def chosen_aliases(event: Event) -> dict[int, str]:
    entries = Entry.objects.filter(section__event=event, player__isnull=False)
    chosen = {player or 0: alias for player, alias in entries.values_list("player", "alias")}
    return {now: chosen[player] for player, now in players.survivors(chosen).items()}


@field_checks.register()
def check_field(event: Event, field: Sequence[Match]) -> Iterator[Finding]:
    """Those who play without having entered are judged now."""
    if section := all_sections().filter(event=event).first():
        entered = chosen_aliases(event)
        others = [(match.row, match.player) for match in field if match.player and match.key not in entered]
        for (row, _player), verdict in zip(others, judged(section, [each for _row, each in others]), strict=True):
            if verdict.refusal and not verdict.is_barred:  # Every report has its own check of bans.
                yield replace(verdict.refusal, place=row.place())
