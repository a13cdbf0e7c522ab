"""An edit of the rulebook is the figures that it changes, and never a whole rulebook, so it undoes no other edit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from federation.core.periods import Period
from federation.rulebook.models import RulebookVersion
from federation.rulebook.queries import governing
from federation.rulebook.rules import Rulebook

# Each row of these is a figure of its own.
NAMED_TABLES = ("entrant_titles", "norm_targets", "lifts", "open_starts", "ladder_starts", "ladder_bands")


class FigurePath(NamedTuple):
    figure: str
    row: str = ""


class FigureChange(NamedTuple):
    """None stands for a row that a table lacks."""

    old: Any
    new: Any


Edit = dict[FigurePath, FigureChange]


def values_of(rules: Rulebook) -> dict[FigurePath, Any]:
    values = {}
    for name, value in vars(rules).items():
        rows = value if name in NAMED_TABLES else {"": value}
        values.update({FigurePath(name, row): cell for row, cell in rows.items()})
    return values


def differences(before: Rulebook, after: Rulebook) -> Edit:
    old, new = values_of(before), values_of(after)
    return {
        place: FigureChange(old.get(place), new.get(place)) for place in old | new if old.get(place) != new.get(place)
    }


def edited(rules: Rulebook, edit: Edit) -> Rulebook:
    for (name, row), (_old, value) in edit.items():
        if row:
            value = {key: cell for key, cell in {**getattr(rules, name), row: value}.items() if cell is not None}
        rules = replace(rules, **{name: value})
    return rules


def contradictions(rules: Rulebook) -> Iterator[tuple[str, str]]:
    """It returns a figure and what is wrong with it. Two edits that are each sound can contradict each other."""
    if rules.half_point_from > rules.whole_point_from:
        yield "whole_point_from", _("This can't be less than the fraction that counts ½.")
    if rules.open_blitz_minutes >= rules.open_standard_minutes:
        yield "open_blitz_minutes", _("This must be less than the standard pool's minutes.")
    for name in ("ladder_starts", "ladder_bands"):
        if any(a >= b for a, b in pairwise(getattr(rules, name)[code] for code in getattr(Rulebook(), name))):
            yield name, _("Each of these must be higher than the one before.")


class Stretch(NamedTuple):
    """This is the lists that one version governs, and what an edit does to them."""

    first: Period
    version: RulebookVersion
    edit: Edit
    superseded: Edit  # the version's own changes to edited figures, which stand


def stretches(versions: Sequence[RulebookVersion], first: Period, edit: Edit) -> Iterator[Stretch]:
    """An edit holds from its own list on, each figure until a later version changes that figure."""
    previous = governing(versions, first)
    yield Stretch(first, previous, edit, {})
    for start in sorted({Period.named(each.first_list) for each in versions if each.first_list > first.name}):
        if (version := governing(versions, start)) != previous:
            own = differences(previous.rules, version.rules)
            superseded = {place: own[place] for place in edit if place in own}
            edit = {place: change for place, change in edit.items() if place not in own}
            yield Stretch(start, version, edit, superseded)
            previous = version
