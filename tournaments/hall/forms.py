from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput
from federation.core.names import tidy
from federation.core.validators import validate_past_date
from federation.register.models import Arbiter, Club, Player, Sex, Unit
from tournaments.competitions.models import BIRTHS, Competition, Entry, Section
from tournaments.competitions.queries import sections_on
from tournaments.hall.models import Appointment


class SectionForm(forms.Form):
    section = forms.ModelChoiceField(Section.objects.none(), label=_("Section"))

    def __init__(self, *args: Any, sections: QuerySet[Section], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["section"]
        field.queryset = sections
        if len(sections) == 1 and not sections[0].name:
            field.initial, field.disabled, field.widget = sections[0].pk, True, forms.HiddenInput()


class WalkInForm(SectionForm):
    """It enters a player of the register if one is given, and otherwise a newcomer."""

    name = forms.CharField(label=_("Name"), max_length=100)
    sex = forms.ChoiceField(label=_("Sex"), choices=Sex, widget=forms.RadioSelect)
    birth_date = forms.DateField(
        label=_("Birth date"), required=False, widget=DateInput(), validators=[BIRTHS[0], validate_past_date]
    )
    club = forms.ModelChoiceField(Club.objects.all(), label=_("Club or school"), required=False)
    unit = forms.ModelChoiceField(
        Unit.objects.all(), label=_("Unit"), required=False, help_text=_("Leave it empty for the club’s unit.")
    )
    team = forms.CharField(label=_("Team"), max_length=100, required=False)
    is_another = forms.BooleanField(label=_("This is someone else than the namesake"), required=False)

    def __init__(self, *args: Any, competition: Competition, player: Player | None, **kwargs: Any) -> None:
        sections = sections_on(competition)
        super().__init__(*args, sections=sections, **kwargs)
        self.competition, self.player = competition, player
        self.fields["unit"].initial = sections[0].event.host_id if sections else None
        self.fields["club"].initial = player and player.club_id
        unasked = ["name", "sex", "unit", "is_another", *["birth_date"] * bool(player.birth_date)] if player else []
        for name in unasked + ["team"] * (not any(each.event.system == "team" for each in sections)):
            del self.fields[name]

    def clean_unit(self) -> Unit:
        club = self.cleaned_data.get("club")
        if unit := self.cleaned_data["unit"] or (club and club.unit):
            return unit
        raise forms.ValidationError(self.fields["unit"].error_messages["required"])

    def clean(self) -> None:
        name, unit = tidy(self.cleaned_data.get("name", "")), self.cleaned_data.get("unit")
        if (
            not self.cleaned_data.get("is_another")
            and name
            and (twin := Player.objects.filter(name=name, unit=unit).first())
        ):
            self.add_error("is_another", _("The register has this name in this unit, with the ID %s.") % twin.public_id)

    @property
    def entry(self) -> Entry:
        stated = {name: value for name, value in self.cleaned_data.items() if name != "is_another"}
        texts = {name: tidy(stated[name]) for name in ("name", "team") if name in stated}
        return Entry(competition=self.competition, player=self.player, **stated | texts)


class AppointmentForm(forms.Form):
    arbiters = forms.ModelMultipleChoiceField(Arbiter.objects.filter(is_erased=False), label=_("Arbiters"))
    role = forms.ChoiceField(label=_("Role"), choices=Appointment.Role, initial=Appointment.Role.ARBITER)
    sections = forms.ModelMultipleChoiceField(
        Section.objects.none(), label=_("Sections"), widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, sections: QuerySet[Section], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["sections"]
        field.queryset, field.initial = sections, [each.pk for each in sections]
        if len(sections) == 1:
            field.disabled, field.widget = True, forms.MultipleHiddenInput()

    @property
    def chosen(self) -> Sequence[str]:
        return [str(each) for each in self["arbiters"].value() or ()]
