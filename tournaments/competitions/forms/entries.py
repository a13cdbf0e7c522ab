from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.register.models import Club, Unit
from ratings.national.engine.records import System
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import all_sections
from tournaments.events.models import Event


class AliasForm(forms.Form):
    alias = forms.CharField(label=_("Your alias"), required=False, max_length=30)


class AddEntryForm(AliasForm):
    player = forms.CharField(max_length=32)


class SquadOptionsForm(forms.Form):
    section = forms.ModelChoiceField(
        Section.objects.none(),
        label=_("Section"),
        required=False,
        empty_label=_("As each line says, or by age and sex"),
    )
    club = forms.ModelChoiceField(Club.objects.select_related("unit"), label=_("Club or school"), required=False)
    unit = forms.ModelChoiceField(
        Unit.objects.all(),
        label=_("Unit"),
        required=False,
        help_text=_("For newcomers whose rows give no unit or known club."),
    )
    team = forms.CharField(
        label=_("Team"),
        required=False,
        max_length=100,
        help_text=_("By default the club or the unit. List the players in the order of their boards."),
    )

    def __init__(self, competition: Competition, organises: bool, chooses_club: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        sections = all_sections().filter(competition=competition).exclude(event__sanction__in=Event.ENDED)
        self.fields["section"].queryset = sections  # type: ignore[attr-defined]
        self.fields["unit"].initial = sections.values_list("event__host", flat=True).first()
        if len(sections) == 1:
            del self.fields["section"]
        if not organises:
            del self.fields["unit"]
        if not chooses_club:
            del self.fields["club"]
        if not sections.filter(event__system=System.TEAM).exists():
            del self.fields["team"]
