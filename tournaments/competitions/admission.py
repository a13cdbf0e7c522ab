"""This module decides whom a section admits: by ban, sex, age, grade and rating."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from django.utils.translation import gettext as _

from federation.core.findings import Finding, warning
from federation.discipline.queries import barred_players
from federation.register.models import Player, Sex, Title
from ratings.pools.queries import players, starts
from ratings.pools.rules import Admission, admission
from tournaments.competitions.models import Section
from tournaments.reports.tracks.handlers import handler_for

NEVER = 10_000  # a rating that nobody has


@dataclass(frozen=True)
class AdmissionVerdict:
    grade: Title | None
    rating: int  # 0 for none
    plays_up: bool
    refusal: Finding | None
    is_barred: bool = False  # Unlike the section's limits, a ban or an erasure also binds those who entered before it.


Judge = Callable[[Player, date | None, Title | None], AdmissionVerdict]


def verdicts(section: Section, players: Sequence[int]) -> dict[int, AdmissionVerdict]:
    found = list(Player.objects.filter(pk__in=players))
    return {player.pk: verdict for player, verdict in zip(found, judged(section, found), strict=True)}


def judged(section: Section, field: Sequence[Player], births: Sequence[date | None] = ()) -> list[AdmissionVerdict]:
    """An unsaved player is a newcomer. `births` are the stated ones, which count where the register has none."""
    judge = judge_for(section, [player.pk for player in field if player.pk])
    return [judge(player, born, None) for player, born in zip_longest(field, births)]


def judge_for(section: Section, keys: Sequence[int]) -> Judge:
    """It reads at once what it needs to judge these players, and any newcomer."""
    event = section.event
    ratings, grades = (handler_for(event).entry_ratings(event, keys), players.grades(keys)) if keys else ({}, {})
    # Only a rating in an open pool lets a player play up.
    needed = (starts.start_of_grade(section.lowest, event.rulebook) or 0) if section.lowest and event.pool else NEVER
    bars = barred_players(event.first_day, event.last_day, keys) if keys else {}

    def judge(player: Player, born: date | None, stated_grade: Title | None) -> AdmissionVerdict:
        grade, rating = grades.get(player.pk, stated_grade), ratings.get(player.pk, 0)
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
    if section.has_whole_years and not (section.born_from or born) <= born <= (section.born_until or born):
        return warning("not_admitted.birth_year", limit=section.age_limit)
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
