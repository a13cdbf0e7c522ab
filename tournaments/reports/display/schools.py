"""A child's school is never public. The club that a child plays for is."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from federation.core.names import SCHOOL_WORDS, name_key
from federation.register.models import Club
from tournaments.crosstable.draft import Draft

# A school may have been added as a club, or only be named in a file.


def schools_among(names: Iterable[str]) -> set[str]:
    """Returns those that name a school, as a team's name such as 育才小学二队 does."""
    keys = {name: name_key(name) for name in set(names) if name}
    schools = Club.objects.filter(kind=Club.Kind.SCHOOL).values_list("key", "former_names__key") if keys else ()
    known = {key for pair in schools for key in pair if key}
    return {name for name, key in keys.items() if SCHOOL_WORDS.search(key) or any(each in key for each in known)}


def public_clubs(names: Iterable[str]) -> set[str]:
    """Returns those that the register has as clubs today. Any other may be a school's former name."""
    clubs = set(Club.objects.filter(kind=Club.Kind.CLUB, name__in=set(names)).values_list("name", flat=True))
    return clubs - schools_among(clubs)


def without_schools(draft: Draft) -> Draft:
    """A school's team is shown by a number, and a school that stands for a unit is left out."""
    teams = list(dict.fromkeys(row.team for row in sorted(draft.rows, key=lambda row: row.no) if row.team))
    schools = schools_among([*teams, *(row.unit for row in draft.rows)])
    if not schools:
        return draft
    numbered = {name: _("Team %s") % no for no, name in enumerate(teams, 1) if name in schools}
    rows = (
        replace(row, team=numbered.get(row.team, row.team), unit="" if row.unit in schools else row.unit)
        for row in draft.rows
    )
    renamed = (replace(team, name=numbered.get(team.name, team.name)) for team in draft.teams)
    return replace(draft, rows=tuple(rows), teams=tuple(renamed))
