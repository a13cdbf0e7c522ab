from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import FileOrPasteForm, UploadField, text_box
from federation.core.tables.reader import MAX_BYTES
from ratings.national.engine.records import System
from tournaments.crosstable.draft import MAX_PLAYERS, MAX_ROUNDS, Draft, Stage, Team
from tournaments.events.models import SYSTEMS, Event

SPARE_STAGES = 3


class EntryListForm(forms.Form):
    entries = text_box(
        _("Entry list"),
        rows=14,
        max_length=200_000,
        help_text=_("One player to a line: name and unit, or ID. You can paste from a spreadsheet."),
    )


class EntryCheckForm(EntryListForm):
    """It is for an event that has not been applied for yet."""

    system = forms.ChoiceField(label=_("System"), choices=SYSTEMS)
    title_level = forms.ChoiceField(
        label=_("Title event"), choices=[("", "—"), *Event.TitleLevel.choices], required=False
    )

    field_order = ["system", "title_level", "entries"]


class UploadForm(FileOrPasteForm):
    text_field = "pasted"
    file = UploadField(
        MAX_BYTES, required=False, help_text=_("XLSX, XLS, ODS, CSV, text, a saved web page or TRF, up to 10 MB.")
    )
    pasted = text_box(
        _("Or paste the whole table, with its header"), required=False, rows=6, max_length=1_000_000, strip=False
    )


class StepForm(forms.Form):
    """This is signing or sending. The reason is asked of staff who act in another's place."""

    seen = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(label=_("Your reason for acting in their place"), max_length=500, required=False)


class ApprovalForm(forms.Form):
    acknowledged = forms.CharField(required=False)
    note = forms.CharField(max_length=2000, required=False)


class CommentForm(forms.Form):
    row = forms.TypedChoiceField(label=_("About"), coerce=int, empty_value=None, required=False)
    text = text_box(_("Comment"), rows=2)

    def __init__(self, *args: Any, draft: Draft, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rows = [(row.no, f"{row.no} {row.name}") for row in draft.rows]
        self.fields["row"].choices = [("", _("The whole report")), *rows]  # type: ignore[attr-defined]


class StageForm(forms.Form):
    name = forms.CharField(label=_("Stage"), max_length=50)
    system = forms.ChoiceField(label=_("System"), choices=[("", "—"), *SYSTEMS.items()])
    first_round = forms.IntegerField(label=_("Its first round"), min_value=1, max_value=MAX_ROUNDS)
    double = forms.BooleanField(label=_("Double round robin"), required=False)


class StageFormSet(forms.BaseFormSet):
    @property
    def stages(self) -> list[Stage]:
        kept = [form.cleaned_data for form in self.forms if form.cleaned_data and not form.cleaned_data.get("DELETE")]
        stages = (Stage(data["name"], System(data["system"]), data["first_round"], data["double"]) for data in kept)
        return sorted(stages, key=lambda stage: stage.first_round)

    def clean(self) -> None:
        if any(self.errors):
            return
        starts = [stage.first_round for stage in self.stages]
        if starts and (starts[0] != 1 or len(set(starts)) < len(starts)):
            raise forms.ValidationError(_("The first stage begins in round 1, and no two begin in the same round."))


Stages = forms.formset_factory(StageForm, StageFormSet, extra=SPARE_STAGES, can_delete=True, can_delete_extra=False)


class TeamRanksForm(forms.Form):
    was = forms.CharField(widget=forms.HiddenInput, strip=False)

    def __init__(self, *args: Any, draft: Draft, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stated = {team.name: team.rank for team in draft.teams}
        self.names = list(dict.fromkeys(row.team for row in draft.rows if row.team))
        for name in self.names:
            self.fields[f"rank-{name}"] = forms.IntegerField(
                label=name, initial=stated.get(name), required=False, min_value=1, max_value=MAX_PLAYERS
            )

    @property
    def teams(self) -> list[Team]:
        return [Team(name, rank) for name in self.names if (rank := self.cleaned_data[f"rank-{name}"])]
