from collections.abc import Iterator
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DayField, text_box
from federation.register.models import Unit
from federation.register.queries.units import unit_names
from federation.site.dated_tables.forms import DatedTableForm, as_text
from ratings.rankings import points_file
from ratings.rankings.ages import band_choices
from ratings.rankings.models import EARLIEST, PointsTable, Ranking
from ratings.rankings.queries import rankings
from ratings.rankings.rules.results import Rules, Tie
from ratings.rankings.wording import SEXES, TIES

NO_CHOICE, ALL = ("", "—"), ("", _("All"))


class LevelField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", _("It decides the points for each rank. An event with no level earns none."))
        super().__init__(label=_("Ranking level"), required=False, choices=_level_choices, **kwargs)


def _level_choices() -> list[tuple[str, str]]:
    return [NO_CHOICE, *((level, level) for level in rankings.levels())]


class DayForm(forms.Form):
    on = DayField(label=_("Ranking on"), required=False)

    def chosen(self, name: str) -> Any:
        """A field that is wrong counts as empty, and the page shows its error."""
        self.is_valid()
        return self.cleaned_data.get(name)

    @property
    def day(self) -> date:
        chosen: date | None = self.chosen("on")
        return chosen or timezone.localdate()


class FilterForm(DayForm):
    since = DayField(label=_("Movement since"), required=False)
    sex = forms.ChoiceField(choices=list(SEXES.items()), required=False, widget=forms.HiddenInput)
    unit = forms.ChoiceField(label=_("Unit"), required=False)
    age = forms.ChoiceField(label=_("Age band"), required=False, choices=lambda: [ALL, *band_choices()])
    q = forms.CharField(label=_("Name or ID"), required=False, max_length=100)

    def __init__(self, *args: Any, units: list[str] | None = None, **kwargs: Any) -> None:
        """A published list has its own `units`, and its own day."""
        super().__init__(*args, **kwargs)
        names = unit_names() if units is None else units
        self.fields["unit"].choices = [ALL, *((name, name) for name in names)]  # type: ignore[attr-defined]
        if units is not None:
            del self.fields["on"], self.fields["since"]

    @property
    def chosen_sex(self) -> str:
        return str(self.chosen("sex") or "M")

    @property
    def is_open(self) -> bool:
        return bool(self.errors) or any(map(self.chosen, ("on", "since", "unit", "age", "q")))


class RankingForm(forms.ModelForm):
    like = forms.ModelChoiceField(Ranking.objects.all(), label=_("Start from the table of"), empty_label=None)

    class Meta:
        model = Ranking
        fields = ["name_zh", "name_en", "code"]
        widgets = {"name_en": forms.TextInput({"lang": "en"}), "code": forms.TextInput({"translate": "no"})}
        help_texts = {"code": _("Latin letters or digits, for the ranking's address. It is permanent.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.fields["code"].disabled = True
            del self.fields["like"]


class PointsTableForm(DatedTableForm):
    lines = text_box(
        _("Table of points"),
        required=False,
        rows=9,
        max_length=100_000,
        help_text=_(
            "A line for each rank or band of ranks, and a column for each level that counts. "
            "Add a column to make a level of your own. You can paste from a spreadsheet."
        ),
    )
    best = forms.IntegerField(label=_("Results that count"), min_value=1, max_value=1000)
    window_days = forms.IntegerField(label=_("Days for which a result counts"), min_value=1, max_value=3660)
    youngest = forms.IntegerField(label=_("Lowest age"), required=False, min_value=1, max_value=120)
    oldest = forms.IntegerField(label=_("Highest age"), required=False, min_value=1, max_value=120)
    first_tie = forms.ChoiceField(label=_("Equal points go by"), required=False, choices=[NO_CHOICE, *TIES.items()])
    second_tie = forms.ChoiceField(label=_("And then by"), required=False, choices=[NO_CHOICE, *TIES.items()])
    host = forms.ModelChoiceField(Unit.objects.all(), label=_("Only events hosted by"), required=False)
    on = DayField(label=_("Show the effect on the ranking of"), required=False)
    reason = text_box(_("Reason"), required=False, rows=2, help_text=_("It is public, beside the table."))

    field_order = ["best", "window_days", "youngest", "oldest", "first_tie", "second_tie", "host"]

    def __init__(self, *args: Any, table: PointsTable, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules, today = table.rules, timezone.localdate()
        self.initial = {name: getattr(rules, name) for name in ("best", "window_days", "youngest", "oldest")}
        self.initial |= dict(zip(("first_tie", "second_tie"), map(str, rules.ties), strict=False))
        self.initial |= {"lines": as_text(self.rows(rules)), "host": table.host_id}
        self.initial["valid_from"] = max(today, table.valid_from or today) if table.ranking.is_public else None

    def clean(self) -> None:
        data = self.cleaned_data
        if (data.get("youngest") or 0) > (data.get("oldest") or 120):
            self.add_error("oldest", _("The highest age is below the lowest."))
        if {Tie.EVENTS, Tie.FEWER_EVENTS} <= set(self.ties):
            self.add_error("second_tie", _("Choose more events or fewer events, not both."))
        super().clean()

    def read(self, lines: bytes) -> tuple[Rules, list[str]]:
        data, (points, warnings) = self.cleaned_data, points_file.read_points(lines)
        return Rules(*points, data["window_days"], data["best"], self.ties, data["youngest"], data["oldest"]), warnings

    def rows(self, content: Rules) -> Iterator[list[object]]:
        return points_file.points_rows(content)

    @property
    def ties(self) -> tuple[Tie, ...]:
        chosen = (self.cleaned_data.get("first_tie"), self.cleaned_data.get("second_tie"))
        return tuple(dict.fromkeys(Tie(tie) for tie in chosen if tie))

    @property
    def proposal(self) -> tuple[Rules, Unit | None, date | None]:
        return self.content, self.cleaned_data["host"], self.cleaned_data["valid_from"]

    @property
    def day_shown(self) -> date:
        data = self.cleaned_data
        day: date = max(data["on"] or timezone.localdate(), data["valid_from"] or EARLIEST)
        return day


class PublishForm(forms.Form):
    notice = text_box(_("Text of the notice"), required=False, help_text=_("It stands above the list, and in its PDF."))


class RevisionForm(PublishForm):
    reason = text_box(_("Reason"), rows=2, help_text=_("It is public, beside the changes."))
