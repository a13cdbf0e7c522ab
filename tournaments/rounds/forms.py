from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.site.switches import is_on
from ratings.national.engine.records import System
from tournaments.crosstable.draft import MAX_ROUNDS, Draft
from tournaments.crosstable.tie_breaks import tie_breaks_of
from tournaments.reports.display.standings import TIE_BREAKS
from tournaments.rounds.models import Play, Starter
from tournaments.rounds.services.starters import Order

MAX_TIE_BREAKS = 6
MAX_BOARDS = 12


class SettingsForm(forms.ModelForm):
    rounds_apart = forms.IntegerField(
        label=_("First rounds in which club-mates are kept apart"),
        min_value=0,
        max_value=MAX_ROUNDS,
        help_text=_("After round 1, only where the scores allow it."),
    )
    first_table = forms.IntegerField(
        label=_("Number of the first table"),
        required=False,
        min_value=1,
        max_value=9999,
        help_text=_("Leave it empty for the numbers to run on across the hall."),
    )
    boards = forms.IntegerField(label=_("Boards in a match"), min_value=1, max_value=MAX_BOARDS)

    class Meta:
        model = Play
        fields = [
            *("scoring", "games", "plays_for_third", "boards", "teams_play_all", "first_round", "rounds_apart"),
            *("bye_counts_lowest", "annuls_early_leavers", "first_table"),
        ]

    def __init__(self, *args: Any, has_others: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        play, swiss = self.instance, ["first_round", "rounds_apart", "bye_counts_lowest"]
        asked = {
            System.SWISS: swiss,
            System.TEAM: [*swiss, "boards", "teams_play_all"],
            System.KNOCKOUT: ["games", "plays_for_third"],
            System.ROUND_ROBIN: ["annuls_early_leavers"],
        }
        self.fields = {
            name: self.fields[name]
            for name in self.fields
            if name in ("scoring", "first_table", *asked.get(play.system, ()))
        }
        keys = tie_breaks_of(Draft(tie_breaks=tuple(play.tie_breaks)), play.pairs_as)
        for place in range(MAX_TIE_BREAKS if play.system is not System.KNOCKOUT else 0):
            self.fields[f"tie_break_{place}"] = forms.ChoiceField(
                label=_("Tie-break %s") % (place + 1),
                choices=[("", "—"), *TIE_BREAKS.items()],
                initial=keys[place] if place < len(keys) else "",
                required=False,
            )
        if has_others:
            self.fields["for_all"] = forms.BooleanField(
                label=_("Also for the other sections that have not been paired yet"), required=False
            )

    def clean(self) -> None:
        super().clean()
        keys = [key for name, key in self.cleaned_data.items() if name.startswith("tie_break_") and key]
        if len(set(keys)) < len(keys):
            raise forms.ValidationError(_("A tie-break is named twice."))
        if not keys and "tie_break_0" in self.fields:
            raise forms.ValidationError(_("Name at least one tie-break."))
        self.instance.tie_breaks = keys


def _orders() -> list[tuple[str, Any]]:
    by_rating = [(Order.RATING.value, _("By rating"))] if is_on("national") or is_on("open") else []
    return [(Order.LOT.value, _("By lot")), *by_rating, (Order.ENTRY.value, _("In order of entry"))]


class DrawForm(forms.Form):
    order = forms.TypedChoiceField(
        label=_("Start numbers"),
        coerce=Order,
        choices=_orders,
    )
    checked_in_only = forms.BooleanField(label=_("Only those who are checked in"), required=False)


class StarterForm(forms.ModelForm):
    sits_out = forms.TypedMultipleChoiceField(
        label=_("Sits out the rounds"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = Starter
        fields = ["is_withdrawn", "sits_out", "board", "adjustment", "lot", "team_lot", "note", "name"]
        labels = {"name": _("Name")}
        help_texts = {
            "name": _("A newcomer’s name can be fixed here, until the report is signed."),
            "is_withdrawn": _("From the next round that is paired. Published rounds stay as they are."),
            "lot": _("1 for the first among those who are level on every tie-break."),
        }

    def __init__(self, *args: Any, next_round: int, planned_rounds: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        coming = range(next_round, min(planned_rounds or next_round + 2, MAX_ROUNDS) + 1)
        self.fields["sits_out"].choices = [(n, _("Round %(round)s") % {"round": n}) for n in coming]  # type: ignore[attr-defined]
        self.initial["sits_out"] = [round for round in self.instance.sits_out if round in coming]
        if not coming:
            del self.fields["sits_out"]
        if not self.instance.team:
            del self.fields["board"], self.fields["team_lot"]
        if not self.instance.is_proposed:
            del self.fields["name"]
