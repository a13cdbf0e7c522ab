from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, UploadField, text_box
from federation.register.models import Club, Title, Unit
from ratings.national.engine.records import System
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import all_sections
from tournaments.crosstable.draft import MAX_PLAYERS
from tournaments.events.forms import DetailsForm, EventForm, OpenDetailsForm, SanctionedDetailsForm
from tournaments.events.models import DAYS, Event

MAX_ATTACHMENT_BYTES = 10 * 2**20
MAX_SECTIONS = 20
SPARE_SECTIONS = 10


def _grade(label: Any, **kwargs: Any) -> forms.ModelChoiceField:
    titles = Title.objects.order_by("level", "for_women")
    return forms.ModelChoiceField(titles, label=label, required=False, empty_label=_("No grade"), **kwargs)


class AnnouncementForm(DetailsForm):
    """It says what a competition says for all its sections, on any track."""

    name = forms.CharField(label=_("Name of the event"), max_length=150)
    entries_until = forms.DateField(label=_("Last day for entries"), widget=DateInput(), validators=DAYS)
    notes = text_box(_("Notes for the players"), required=False, help_text=_("Public: the address, times and fees."))
    schedule = text_box(_("Schedule"), required=False, help_text=_("Such as the time of each round."))
    regulations = text_box(_("Regulations"), required=False, max_length=20_000)
    attachment = UploadField(
        MAX_ATTACHMENT_BYTES,
        label=_("Or the regulations as a file"),
        required=False,
        help_text=_("Public. Up to 10 MB."),
    )
    drops_attachment = forms.BooleanField(label=_("Remove the present file"), required=False)

    field_order = ["name", "place", "first_day", "last_day", "entries_until"]
    TEXTS = ("name", "entries_until", "notes", "schedule", "regulations")

    def __init__(self, *args: Any, has_attachment: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not has_attachment:
            del self.fields["drops_attachment"]
        self.ask_for_arbiters(self.instance.arbiters, needs_a_chief="host" in self.fields)

    def clean(self) -> None:
        super().clean()
        closing, last = self.cleaned_data.get("entries_until"), self.cleaned_data.get("last_day")
        if closing and last and closing > last:
            self.add_error("entries_until", _("This is after the event's last day."))

    @property
    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        public = ["notes", "schedule", "regulations", "attachment", "drops_attachment"]
        officials = [*self.arbiter_fields, "pairing_username"]
        groups = {
            _("The event"): [name for name in self.fields if name not in (*public, *officials)],
            _("Officials"): officials,
            _("For its public page"): public,
        }
        return [(title, [self[name] for name in names if name in self.fields]) for title, names in groups.items()]

    @property
    def details(self) -> dict[str, Any]:
        names = [name for name in self._meta.fields or () if name != "name"]
        return {name: getattr(self.instance, name) for name in (*names, "pairing_officer")}

    @property
    def changed_details(self) -> list[str]:
        changed = {name.replace("username", "officer") for name in self.changed_data}
        return [name for name in self.details if name in changed] + ["arbiters"] * bool(
            changed & {*self.arbiter_fields}
        )


class CompetitionForm(AnnouncementForm, OpenDetailsForm):
    pass


class SanctionedCompetitionForm(AnnouncementForm, SanctionedDetailsForm):
    """A section's title level or championship is set on its own page."""

    class Meta:
        model = Event
        fields = [
            *("name", "first_day", "last_day", "place", "host", "is_unrated", "system", "rounds", "double"),
            *("minutes", "increment", "rules", "rapid", "rapid_rated"),
        ]
        widgets = EventForm.Meta.widgets
        help_texts = EventForm.Meta.help_texts


class SectionForm(forms.ModelForm):
    lowest = _grade(_("Lowest grade"))
    highest = _grade(_("Highest grade"))
    places = forms.IntegerField(label=_("Most players"), required=False, min_value=2, max_value=MAX_PLAYERS)

    class Meta:
        model = Section
        fields = ["name", "sex", "born_from", "born_until", "lowest", "highest", "places"]
        widgets = {"born_from": DateInput(), "born_until": DateInput()}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            self.initial["highest"] = Title.objects.values_list("pk", flat=True).first()


Sections = forms.modelformset_factory(
    Section, SectionForm, extra=SPARE_SECTIONS, max_num=MAX_SECTIONS, validate_max=True
)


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
        if not organises:
            del self.fields["unit"]
        if not chooses_club:
            del self.fields["club"]
        if not sections.filter(event__system=System.TEAM).exists():
            del self.fields["team"]
