from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.register.models import Sex
from federation.register.queries.units import unit_names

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
        """It returns the sex, the view and the filters. What is not valid counts as not given."""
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
        """Each filter's name, label, options and value."""
        units = [*unit_names(), self.cleaned_data.get("unit", "")]
        options = {"unit": {name: name for name in units if name}, "title": self.titles, "activity": ACTIVITIES}
        return [
            (name, str(self.fields[name].label), options[name], self.cleaned_data.get(name, "")) for name in options
        ]
