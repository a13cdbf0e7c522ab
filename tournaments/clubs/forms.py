from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.forms.accounts import NewAccountForm
from federation.forms.base import DateInput, UploadField, text_box
from federation.models import Player, Sex, Title, Unit
from federation.validators import validate_past_date, validate_public_id
from tournaments.clubs.models import Certificate, Section
from tournaments.clubs.services.certificates import MAX_BYTES, SIGNATURES
from tournaments.forms.events import OpenDetailsForm
from tournaments.models import DAYS
from tournaments.report.draft import MAX_PLAYERS

MOST_SECTIONS = 20


def _grade(label: Any, **kwargs: Any) -> forms.ModelChoiceField:
    titles = Title.objects.order_by("level", "for_women")
    return forms.ModelChoiceField(titles, label=label, required=False, empty_label=_("No grade"), **kwargs)


class GradeForm(forms.Form):
    grade = _grade(_("Your highest grade"), help_text=_("A provisional or a regional grade counts too."))
    file = UploadField(
        MAX_BYTES,
        label=_("The certificate"),
        required=False,
        widget=forms.FileInput({"accept": ",".join(SIGNATURES)}),
        help_text=_("A photo or a PDF, up to 10 MB. Only you and the federation's staff see it."),
    )
    remarks = text_box(
        _("Remarks"), required=False, rows=2, max_length=500, help_text=_("Such as your club, school or coach.")
    )

    @property
    def certificate(self) -> Certificate:
        names = ("name", "sex", "birth_date", "unit", "stated_id", "grade", "remarks")
        return Certificate(**{name: self.cleaned_data[name] for name in names if name in self.cleaned_data})


class IdentityForm(GradeForm):
    name = forms.CharField(label=_("The player's real name"), max_length=100)
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", "—"), *Sex.choices])
    birth_date = forms.DateField(
        label=_("Birth date"), widget=DateInput(), validators=[validate_past_date], help_text=_("It is never public.")
    )
    unit = forms.ModelChoiceField(Unit.objects.all(), label=_("Unit"), help_text=_("Your province or city."))
    stated_id = forms.CharField(
        label=_("Player ID, if you have one"), required=False, max_length=32, validators=[validate_public_id]
    )

    field_order = ["name", "sex", "birth_date", "unit", "stated_id"]


class SignUpForm(IdentityForm, NewAccountForm):
    field_order = ["username", "password1", "password2", "email", *IdentityForm.field_order]


class VerificationForm(forms.Form):
    player = forms.ChoiceField(required=False)
    grade = _grade(_("The highest grade shown"))
    reason = text_box(_("Reason"), required=False, rows=2, help_text=_("Needed for a refusal. The player sees it."))

    def __init__(self, *args: Any, candidates: list[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.players = {str(player.pk): player for player in candidates}
        self.fields["player"].choices = [(key, key) for key in (*self.players, "new")]  # type: ignore[attr-defined]


class MeetingForm(OpenDetailsForm):
    name = forms.CharField(label=_("Name of the event"), max_length=150)
    entries_until = forms.DateField(label=_("Last day for entries"), widget=DateInput(), validators=DAYS)
    notes = text_box(_("Notes for the players"), required=False, help_text=_("Public: the address, times and fees."))

    field_order = ["name", "place", "first_day", "last_day", "entries_until"]

    def clean(self) -> None:
        super().clean()
        closing, last = self.cleaned_data.get("entries_until"), self.cleaned_data.get("last_day")
        if closing and last and closing > last:
            self.add_error("entries_until", _("This is after the event's last day."))

    @property
    def details(self) -> dict[str, Any]:
        return {name: getattr(self.instance, name) for name in (*self.Meta.fields[1:], "pairing_officer")}

    @property
    def changed_details(self) -> list[str]:
        changed = {name.replace("username", "officer") for name in self.changed_data}
        return [name for name in self.details if name in changed]


class SectionForm(forms.ModelForm):
    lowest = _grade(_("Lowest grade"))
    highest = _grade(_("Highest grade"))
    places = forms.IntegerField(label=_("Most players"), required=False, min_value=2, max_value=MAX_PLAYERS)

    class Meta:
        model = Section
        fields = ["name", "lowest", "highest", "places"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            self.initial["highest"] = Title.objects.values_list("pk", flat=True).first()


Sections = forms.modelformset_factory(Section, SectionForm, extra=3, max_num=MOST_SECTIONS, validate_max=True)


class AliasForm(forms.Form):
    alias = forms.CharField(label=_("Your alias"), required=False, max_length=30)


class AddEntryForm(AliasForm):
    player = forms.CharField(max_length=32)
