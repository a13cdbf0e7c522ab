from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from federation.core.findings import UnreadableError
from federation.core.forms import text_box
from federation.core.wording import in_words
from federation.register.models import Title
from federation.site.dated_tables.forms import DatedTableForm, as_text
from titles.norms.rate_file import rate_rows, read_rate, read_rates
from titles.rules.standards import NORM_TITLES, Rates

MAX_GAMES = 120


class NormCalculatorForm(forms.Form):
    title = forms.ModelChoiceField(
        Title.objects.filter(code__in=NORM_TITLES), label=_("Title"), to_field_name="code", initial="master"
    )
    field = text_box(
        _("The whole field, the candidate included"),
        rows=8,
        max_length=50_000,
        help_text=_(
            "Ratings, such as 2410, 2250 F, unrated; F marks a woman. "
            "Or players of the register, one to a line: name and unit, or ID."
        ),
    )
    games = forms.IntegerField(label=_("Games over the board"), min_value=1, max_value=MAX_GAMES, initial=9)
    score = forms.DecimalField(
        label=_("Score"),
        min_value=0,
        max_value=MAX_GAMES,
        decimal_places=1,
        required=False,
        widget=forms.NumberInput({"step": "0.5"}),
        help_text=_("A win is 1 and a draw 0.5, whatever points the event uses."),
    )

    def clean(self) -> None:
        super().clean()
        score, games = self.cleaned_data.get("score"), self.cleaned_data.get("games")
        if score is not None and games and (score > games or score * 2 % 1):
            self.add_error("score", _("Give a whole or half number, no more than the games."))


class RatesForm(DatedTableForm):
    source = forms.ChoiceField(
        label=_("Where the rates come from"),
        choices=[
            ("table", _("The table above")),
            ("flat", _("One flat rate")),
            ("targets", _("From the rulebook's target ratings")),
        ],
    )
    flat = forms.CharField(label=_("One flat rate"), required=False, max_length=10, help_text=_("Such as 76%."))

    field_order = ["source", "flat"]

    def __init__(self, *args: Any, rates: Rates, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"lines": as_text(self.rows(rates))}

    def clean_flat(self) -> Fraction | None:
        try:
            return read_rate(self.cleaned_data["flat"]) if self.cleaned_data["flat"] else None
        except UnreadableError as fault:
            raise forms.ValidationError(in_words(fault.finding)) from fault

    def clean(self) -> None:
        source, unused = (
            self.cleaned_data.get("source"),
            _("This would not be used. Choose it as the source, or leave it empty."),
        )
        if source != "table" and self.cleaned_data.get("file"):
            self.add_error("file", unused)
        if "flat" not in self.errors and (source == "flat") != bool(self.cleaned_data["flat"]):
            self.add_error("flat", self.fields["flat"].error_messages["required"] if source == "flat" else unused)
        super().clean()

    def read(self, lines: bytes) -> tuple[Rates, list[str]]:
        return (
            read_rates(lines) if self.cleaned_data["source"] == "table" else (Rates(flat=self.cleaned_data["flat"]), [])
        )

    def rows(self, content: Rates) -> Iterator[Sequence[object]]:
        return rate_rows(content, str(get_language()))
