from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.accounts.forms.accounts import NewAccountForm
from federation.core.forms import DateInput, UploadField, text_box
from federation.core.photos import MAX_PHOTO_BYTES
from federation.core.validators import validate_past_date, validate_public_id
from federation.register.models import Club, Player, Sex, Title, Unit
from ratings.national.engine.records import System
from tournaments.competitions.models import Competition, Section, SignupRequest
from tournaments.competitions.queries import all_sections
from tournaments.competitions.services.signups import MAX_BYTES
from tournaments.crosstable.draft import MAX_PLAYERS
from tournaments.events.forms import DetailsForm, EventForm, OpenDetailsForm, SanctionedDetailsForm
from tournaments.events.models import DAYS, Event

MAX_SECTIONS = 20
SPARE_SECTIONS = 10


def _grade(label: Any, **kwargs: Any) -> forms.ModelChoiceField:
    titles = Title.objects.order_by("level", "for_women")
    return forms.ModelChoiceField(titles, label=label, required=False, empty_label=_("No grade"), **kwargs)


class GradeForm(forms.Form):
    grade = _grade(_("The player's highest grade"), help_text=_("A provisional or a regional grade counts too."))
    file = UploadField(
        MAX_PHOTO_BYTES,
        label=_("The certificate"),
        required=False,
        # HEIC is not named, so an iPhone hands over a JPEG.
        widget=forms.FileInput({"accept": "image/*,application/pdf", "data-photo": True}),
        help_text=_("A photo as your phone made it, or a PDF. Only you and the federation's staff see it."),
    )
    club = forms.ModelChoiceField(
        Club.objects.all(),
        label=_("Club or school"),
        required=False,
        help_text=_(
            "Its coach then sees the player's grades, entries and certificates, "
            "and can help you set a forgotten password."
        ),
    )
    remarks = text_box(
        _("Remarks"), required=False, rows=2, max_length=500, help_text=_("Such as your club, school or coach.")
    )

    guardian = forms.CharField(
        label=_("Guardian's name"), required=False, max_length=100, help_text=_("Needed for a player under 14.")
    )
    consents = forms.BooleanField(
        label=_("I am the player's parent or guardian, and I consent to the privacy notice above."), required=False
    )

    @property
    def certificate(self) -> SignupRequest:
        names = ["name", "sex", "birth_date", "unit", "stated_id", "grade", "club", "remarks"]
        names += ["guardian"] * self.cleaned_data["consents"]
        return SignupRequest(**{name: self.cleaned_data[name] for name in names if name in self.cleaned_data})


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


class SignupForm(IdentityForm, NewAccountForm):
    field_order = ["username", "password1", "password2", "email", *IdentityForm.field_order]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("password1", "password2"):
            self.fields[name].widget.render_value = True  # or an error elsewhere would empty them


class PrivacyNoticeForm(forms.Form):
    text = text_box(_("Privacy notice"), rows=12, max_length=10_000)


class VerificationCorrectionForm(forms.Form):
    grade = _grade(_("The highest grade shown"))
    moves_start = forms.BooleanField(
        label=_("Also correct the starting rating"),
        required=False,
        help_text=_("For the verification that fixed it. The player's open events are rated again."),
    )
    undoes = forms.BooleanField(
        label=_("Undo it, as this is the wrong person"),
        required=False,
        help_text=_("The account loses this player, and the request waits again."),
    )
    reason = text_box(_("Reason"), rows=2)

    @property
    def choices_made(self) -> str:
        """A confirmation carries these, so that it is of what was previewed."""
        data = self.cleaned_data
        return f"{data['grade'].pk if data['grade'] else 0}:{data['moves_start']:d}:{data['undoes']:d}"


class VerificationForm(forms.Form):
    player = forms.ChoiceField(required=False)
    grade = _grade(_("The highest grade shown"))
    reason = text_box(_("Reason"), required=False, rows=2, help_text=_("Needed for a refusal. The player sees it."))

    def __init__(self, *args: Any, candidates: list[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.players = {str(player.pk): player for player in candidates}
        self.fields["player"].choices = [(key, key) for key in (*self.players, "new")]  # type: ignore[attr-defined]


class AnnouncementForm(DetailsForm):
    """It says what a competition says for all its sections, on any track."""

    name = forms.CharField(label=_("Name of the event"), max_length=150)
    entries_until = forms.DateField(label=_("Last day for entries"), widget=DateInput(), validators=DAYS)
    notes = text_box(_("Notes for the players"), required=False, help_text=_("Public: the address, times and fees."))
    schedule = text_box(_("Schedule"), required=False, help_text=_("Such as the time of each round."))
    regulations = text_box(_("Regulations"), required=False, max_length=20_000)
    attachment = UploadField(
        MAX_BYTES, label=_("Or the regulations as a file"), required=False, help_text=_("Public. Up to 10 MB.")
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
