from django import forms
from django.utils.translation import gettext_lazy as _

from federation.forms.base import text_box
from federation.models import Title
from titles.rules.standards import NORM_TITLES

MOST_GAMES = 120


class CalculatorForm(forms.Form):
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
    games = forms.IntegerField(label=_("Games over the board"), min_value=1, max_value=MOST_GAMES, initial=9)
    score = forms.DecimalField(
        label=_("Score"),
        min_value=0,
        max_value=MOST_GAMES,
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
