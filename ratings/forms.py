import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.findings import UnreadableError
from federation.models import Sex
from federation.queries import unit_names
from federation.rules import Rulebook
from federation.tables.numbers import read_decimal
from federation.wording import in_words
from ratings.engine.event import change_line
from ratings.engine.records import Performance
from ratings.engine.versions import engine_of

MOST_GAMES = 120
ACTIVITIES: dict[str, Any] = {"active": _("Played in the period"), "inactive": _("Did not play")}
VIEWS = {None: _("Ranking"), "gains": _("Biggest gains"), "new": _("New entries"), "units": _("Unit standings")}


class ListFilterForm(forms.Form):
    sex = forms.ChoiceField(choices=Sex.choices, required=False)
    show = forms.ChoiceField(choices=[(name, name) for name in VIEWS if name], required=False)
    # Free text, because an old list keeps the names that its units had.
    unit = forms.CharField(label=_("Unit"), required=False)
    title = forms.CharField(label=_("Title"), required=False)
    activity = forms.ChoiceField(
        label=_("Activity"),
        required=False,
        choices=list(ACTIVITIES.items()),
    )
    after = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    before = forms.IntegerField(min_value=0, max_value=10**9, required=False)

    def __init__(self, *args: Any, titles: Mapping[str, str], **kwargs: Any) -> None:
        # Django would copy the fields for each request, and nothing here changes one.
        self.base_fields = {}  # type: ignore[misc]
        super().__init__(*args, **kwargs)
        self.fields, self.titles = type(self).base_fields, titles

    def selection(self) -> tuple[str, str, dict[str, str]]:
        """The sex, the view and the filters. What is not valid counts as not given."""
        self.is_valid()
        chosen = self.cleaned_data
        filters = {name: chosen.get(name, "") for name in ("unit", "title", "activity")}
        return chosen.get("sex") or Sex.MAN, chosen.get("show", ""), filters

    def selection_in_words(self) -> str:
        sex, show, filters = self.selection()
        words = [_("Men") if sex == Sex.MAN else _("Women"), VIEWS.get(show), filters["unit"]]
        words += [self.titles.get(filters["title"]), ACTIVITIES.get(filters["activity"])]
        return " · ".join(str(word) for word in words if word)

    def menus(self) -> list[tuple[str, str, Mapping[str, str], str]]:
        """Each filter's name, label, options and value. Django's own widgets would take half of the page's time."""
        units = [*unit_names(), self.cleaned_data.get("unit", "")]
        options = {"unit": {name: name for name in units if name}, "title": self.titles, "activity": ACTIVITIES}
        return [
            (name, str(self.fields[name].label), options[name], self.cleaned_data.get(name, "")) for name in options
        ]


class CalculatorForm(forms.Form):
    rating = forms.IntegerField(label=_("Your rating"), min_value=100, max_value=3999)
    k = forms.TypedChoiceField(label="K", coerce=int)
    opponents = forms.CharField(
        label=_("Your opponents' values"), max_length=1000, help_text=_("One for each game, apart by spaces or commas.")
    )
    score = forms.CharField(label=_("Your score"), max_length=10, help_text=_("A win is 1 and a draw 0.5."))
    round_robin = forms.BooleanField(label=_("A complete single round robin"), required=False)

    def __init__(self, *args: Any, rules: Rulebook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.fields["k"].choices = [(k, k) for k in dict.fromkeys([rules.k_established, rules.k_new, rules.k_top])]  # type: ignore[attr-defined]

    def clean_opponents(self) -> list[int]:
        words = re.split(r"[\s,，、;；]+", self.cleaned_data["opponents"].strip(" ,，"))
        if len(words) > MOST_GAMES or not all(re.fullmatch(r"[1-3]?\d{3}", word) for word in words):
            raise forms.ValidationError(_("Give ratings such as 2410 2385 2500."))
        return list(map(int, words))

    def clean_score(self) -> int:
        try:
            half_points = read_decimal(self.cleaned_data["score"]) * 2
        except UnreadableError as fault:
            raise forms.ValidationError(in_words(fault.finding)) from fault
        games = len(self.cleaned_data.get("opponents") or range(MOST_GAMES))
        if half_points % 1 or not 0 <= half_points <= 2 * games:
            raise forms.ValidationError(_("The score is in half points, and at most the number of games."))
        return int(half_points)

    def result(self) -> dict[str, Any]:
        data = self.cleaned_data
        games, values = len(data["opponents"]), sum(data["opponents"])
        performance = Performance(0, data["rating"], games=games, score=data["score"], values=values)
        performance.field = games + 1 if data["round_robin"] else None
        line = change_line(performance, data["k"], self.rules)
        difference = data["rating"] - (line.average or 0)
        engine = engine_of(self.rules)
        p, new_rating = engine.expectancy(difference, self.rules), engine.new_rating(data["rating"], line.change)
        return {"line": line, "difference": difference, "p": p, "rating": new_rating}
