"""The rulebook as a form: one field for each figure."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.forms.base import ListField, text_box
from federation.models import Arbiter
from federation.queries import titles_by_code
from federation.rules import EXPECTANCY_STEPS, Rulebook

READING, ASSUMED = _("our reading"), _("assumed")


@dataclass(frozen=True)
class Figure:
    name: str
    label: Any
    mark: Any = ""  # where the regulation's text doesn't settle it


SWITCHES = (
    Figure(
        "strict_rated_events",
        _("Strict rated events: the limits on the field's size and on unrated players are errors for every event"),
    ),
    Figure("host_not_counted", _("Host not counted: the host unit doesn't count toward the fewest units")),
    Figure("host_exempt", _("Host exempt: outside title events, the host unit may have more than the largest share")),
    Figure(
        "woman_value_on_both_sides",
        _("Both sides: in her games against men, a woman counts as at least that value in her own calculation too"),
    ),
    Figure("floor_removes", _("Floor removes: a rating below the public list's floor is lost")),
    Figure(
        "first_rating_by_table",
        _("First rating by table: the opponents' average plus the table's difference for the score"),
    ),
    Figure(
        "games_from_any_title_event",
        _("Games from any title event: an application's games may also come from events without a norm"),
    ),
)
SECTIONS = {
    _("The public list (art. 2)"): (
        Figure("floor_men", _("Men are listed from")),
        Figure("floor_women", _("Women are listed from")),
    ),
    _("Which events count (art. 4, 6, 7)"): (
        Figure("small_field", _("A small field has at most")),
        Figure("rated_share", _("Least share rated, in a small field or a round robin")),
        Figure("all_rated_below", _("Everyone must be rated in a round robin of fewer than")),
        Figure("min_units", _("Fewest units")),
        Figure("unit_share", _("Largest share of one unit")),
        Figure("min_arbiters", _("Fewest senior arbiters")),
        Figure("arbiter_grade", _("Lowest grade of a senior arbiter")),
        Figure("min_players", _("Fewest players in a title event")),
        Figure("unrated_share", _("Largest share unrated in a title event")),
        Figure("entrant_titles", _("Lowest title of an entrant, by title event"), READING),
        Figure("report_days", _("Days to send the report")),
    ),
    _("The rating (art. 8, 9, 11)"): (
        Figure("provisional_men", _("Provisional rating, men")),
        Figure("provisional_women", _("Provisional rating, women")),
        Figure("woman_counts_as", _("In a man's calculation, a woman counts as at least"), READING),
        Figure("k_new", _("K of a newcomer")),
        Figure("k_established", _("K of an established player")),
        Figure("k_top", _("K at the top")),
        Figure("k_top_rating", _("The top begins at a peak of")),
        Figure("new_events", _("A newcomer has had fewer events than"), READING),
        Figure("new_games", _("A newcomer has had fewer games than"), READING),
        Figure("first_rating_games", _("Fewest games for a first rating"), ASSUMED),
        Figure("first_rating_share", _("Least score for a first rating")),
        Figure("first_rating_bonus", _("First rating: points for each point over half the games"), READING),
        Figure("deductions", _("Deduction, by idle periods"), READING),
        Figure("removal_periods", _("Idle periods until removal"), READING),
        Figure("lifts", _("Lift, by title won by placing")),
        Figure("expectancy_steps", _("Least rating difference for an expected score of 0.51, 0.52 … 1.00"), ASSUMED),
    ),
    _("Titles (art. 5, 6, 10)"): (
        Figure("first_category_open", _("Category 1 of an open title starts at"), ASSUMED),
        Figure("first_category_women", _("Category 1 of a women's title starts at"), ASSUMED),
        Figure("category_width", _("Width of a category"), ASSUMED),
        Figure("norm_targets", _("Target rating of the default rates, by title"), ASSUMED),
        Figure("least_rate", _("Lowest default rate"), ASSUMED),
        Figure("half_point_from", _("A standard score's fraction counts ½ from")),
        Figure("whole_point_from", _("A standard score's fraction counts 1 from")),
        Figure("norm_games", _("Fewest games in a norm"), ASSUMED),
        Figure("application_events", _("Fewest events in an application")),
        Figure("application_games", _("Fewest games among an application's norms"), READING),
        Figure("norm_years", _("Years for which a norm is valid")),
        Figure("expiry_warning_months", _("Months of warning before a norm expires"), ASSUMED),
        Figure("notice_days", _("Days of a public notice period"), ASSUMED),
    ),
    _("Open ratings"): (
        Figure("open_standard_minutes", _("The standard pool: minutes for each side, at least")),
        Figure("open_blitz_minutes", _("The blitz pool: minutes for each side, at most")),
        Figure("open_increment_moves", _("Moves for which the increment counts toward a side's time"), ASSUMED),
        Figure("open_starts", _("Starting rating, by grade"), ASSUMED),
        Figure("open_start_ungraded", _("Starting rating with no grade")),
        Figure("open_start_adult", _("Starting rating of an adult with no grade")),
        Figure("open_adult_age", _("An adult's age on the first day of the first open event, at least")),
        Figure("open_k", _("K, from each highest rating ever held")),
        Figure("open_scale", _("Rating difference at which the odds are 10 to 1, here and on the ladder")),
    ),
    _("The ladder"): (
        Figure("ladder_starts", _("The starts that a newcomer chooses from")),
        Figure("ladder_k", _("K, from each rating"), ASSUMED),
        Figure("ladder_floor", _("No rating falls below"), ASSUMED),
        Figure("ladder_placement_games", _("Placement games")),
        Figure("ladder_placement_factor", _("In a placement game, K is multiplied by"), ASSUMED),
        Figure("ladder_bands", _("Lowest rating of each band")),
        Figure("ladder_first_gap", _("Rating gap allowed at once"), ASSUMED),
        Figure("ladder_gap_per_second", _("Each second of waiting widens the gap by"), ASSUMED),
        Figure("ladder_normal_gap", _("The gap normally stops at")),
        Figure("ladder_few_players", _("It widens further if the active players within it are fewer than"), ASSUMED),
        Figure("ladder_rematch_seconds", _("Seconds before a rematch, unless the two are alone"), ASSUMED),
    ),
    _("Switches: other readings"): SWITCHES,
}


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(_("On") if value else _("Off"))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _pairs(text: str) -> dict[str, str]:
    pairs = [re.split(r"\s*[:：]\s*", part.strip()) for part in re.split(r"[,，;\n]", text) if part.strip()]
    return dict(pairs)


def _points(text: str) -> int:
    if not 0 < int(text) < 4000:
        raise ValueError(text)
    return int(text)


def _share(text: str) -> Fraction:
    if not re.fullmatch(r"\d{1,3}([./]\d{1,3})?%?", text):
        raise ValueError(text)
    share = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
    if not 0 < share <= 1:
        raise ValueError(text)
    return share


def _steps(text: str) -> tuple[int, ...]:
    steps = tuple(map(_points, re.split(r"[\s,，]+", text)))
    if len(steps) != len(EXPECTANCY_STEPS) or any(a >= b for a, b in pairwise(steps)):
        raise ValueError(text)
    return steps


def _title(code: str) -> str:
    return titles_by_code()[code].code


def _k_table(text: str) -> dict[int, int]:
    """It starts at 0, and K never rises with the rating."""
    table = dict(sorted((0 if low == "0" else _points(low), _points(k)) for low, k in _pairs(text).items()))
    if 0 not in table or any(a < b for a, b in pairwise(table.values())):
        raise ValueError(text)
    return table


def _rising(text: str, codes: Iterable[str]) -> dict[str, int]:
    table = {code: _points(_pairs(text)[code]) for code in codes}
    if len(table) < len(_pairs(text)) or any(a >= b for a, b in pairwise(table.values())):
        raise ValueError(text)
    return table


READERS = {
    "open_starts": lambda text: {_title(code): _points(rating) for code, rating in _pairs(text).items()},
    "open_k": _k_table,
    "ladder_k": _k_table,
    "ladder_starts": lambda text: _rising(text, Rulebook().ladder_starts),
    "ladder_bands": lambda text: _rising(text, Rulebook().ladder_bands),
    "deductions": lambda text: {_points(idle): _points(points) for idle, points in _pairs(text).items()},
    "lifts": lambda text: {_title(code): _points(rating) for code, rating in _pairs(text).items()},
    "entrant_titles": lambda text: {level: _title(_pairs(text)[level]) for level in Rulebook().entrant_titles},
    "norm_targets": lambda text: {code: _points(_pairs(text)[code]) for code in Rulebook().norm_targets},
    "expectancy_steps": _steps,
}


class RulebookForm(forms.Form):
    first_list = ListField(label=_("First list under the new version"))
    reason = text_box(_("Reason"))

    def __init__(self, *args: Any, rules: Rulebook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.current = rules
        for figure in (figure for section in SECTIONS.values() for figure in section):
            value = getattr(rules, figure.name)
            common = {"label": figure.label, "initial": as_text(value)}
            if figure.name == "arbiter_grade":
                self.fields[figure.name] = forms.ChoiceField(choices=Arbiter.Grade.choices, **common)
            elif isinstance(value, bool):
                self.fields[figure.name] = forms.BooleanField(label=figure.label, initial=value, required=False)
            elif isinstance(value, int):
                self.fields[figure.name] = forms.IntegerField(min_value=1, max_value=3999, **common)
            else:
                self.fields[figure.name] = forms.CharField(
                    max_length=1000, required=figure.name != "deductions", **common
                )

    def clean(self) -> None:
        super().clean()
        for name, text in list(self.cleaned_data.items()):
            value = getattr(self.current, name, None)
            if read := _share if isinstance(value, Fraction) else READERS.get(name):
                try:
                    self.cleaned_data[name] = read(text)
                except (ValueError, KeyError, ZeroDivisionError):
                    self.add_error(name, _("This can't be used. Write it like this: %s") % as_text(value))
        half, whole = (self.cleaned_data.get(name) for name in ("half_point_from", "whole_point_from"))
        if half and whole and half > whole:
            self.add_error("whole_point_from", _("This can't be less than the fraction that counts ½."))
        blitz, standard = (self.cleaned_data.get(name) for name in ("open_blitz_minutes", "open_standard_minutes"))
        if blitz and standard and blitz >= standard:
            self.add_error("open_blitz_minutes", _("This must be less than the standard pool's minutes."))

    @property
    def rules(self) -> Rulebook:
        return replace(self.current, **{field.name: self.cleaned_data[field.name] for field in fields(Rulebook)})
