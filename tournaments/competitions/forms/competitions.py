from datetime import date
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, UploadField, text_box
from federation.core.models import User
from federation.register.models import Arbiter
from federation.register.queries.titles import all_grades
from federation.site.permissions import Can, can
from federation.site.queries import the_federation
from federation.site.switches import is_on
from ratings.rankings.forms import LevelField
from tournaments.competitions.kinds import TRACKS
from tournaments.competitions.models import end_of_day
from tournaments.events.forms import DetailsForm, EventForm, OpenEventForm
from tournaments.events.models import Event, Kind

MAX_ATTACHMENT_BYTES = 10 * 2**20
APPROVED = {Kind.RATED, Kind.TITLE, Kind.UNRATED}  # These need an approval to hold.
# The kinds that ask for each field, where not all do.
ONLY_FOR = {
    "title_level": {Kind.TITLE},
    "announced_on": {Kind.TITLE},
    "grades_up_to": {Kind.GRADE},
    "pseudonymous": {Kind.OPEN},
    "rapid_rated": {Kind.RATED, Kind.TITLE},
    **dict.fromkeys(("rules", "rapid", "championship", "final_stage", "level"), APPROVED),
}
# Staff decide these as they create a competition. Each has its own page afterwards.
FOR_STAFF = ("announced_on", "grades_up_to", "level")


def moment_field(label: Any, help_text: Any) -> forms.DateTimeField:
    return forms.DateTimeField(
        label=label,
        help_text=help_text,
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        validators=[MinValueValidator(end_of_day(date(1950, 1, 1))), MaxValueValidator(end_of_day(date(2199, 12, 31)))],
    )


class CompetitionForm(DetailsForm):
    """The form has what holds for all sections. Its instance is an event that stands for them, and is never saved."""

    name = forms.CharField(label=_("Name of the competition"), max_length=200)
    entries_open_at = moment_field(_("Entries open"), _("Leave it empty to open them at once."))
    entries_close_at = moment_field(_("Entries close"), _("Leave it empty to take no entries on this site."))
    level = LevelField()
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

    # These are fields of the competition itself.
    OWN = ("name", "entries_open_at", "entries_close_at", "notes", "schedule", "regulations")

    class Meta:
        model = Event
        fields = [
            *("first_day", "last_day", "place", "host", "title_level", "announced_on", "grades_up_to"),
            *("pseudonymous", "rules", "rapid", "rapid_rated", "championship", "final_stage"),
        ]
        widgets = {"first_day": DateInput(), "last_day": DateInput(), "announced_on": DateInput()}
        help_texts = {
            **EventForm.Meta.help_texts,
            **OpenEventForm.Meta.help_texts,
            "grades_up_to": _(
                "A province may go up to candidate master. Association master needs the national association."
            ),
        }

    def __init__(self, *args: Any, user: User, kind: Kind, has_attachment: bool, **kwargs: Any) -> None:
        given = kwargs.get("initial") or {}
        super().__init__(*args, **kwargs)
        event, is_new = self.instance, self.instance.pk is None
        self.changes_kind = not is_new and kind != event.kind
        event.track, event.title_level = TRACKS[kind], event.title_level if kind == Kind.TITLE else ""
        unasked = {name for name, kinds in ONLY_FOR.items() if kind not in kinds}
        unasked.update(() if is_new and can(user, Can.REVIEW_REPORTS) else FOR_STAFF)
        unasked.update(["level"] * (not is_on("rankings")), ["drops_attachment"] * (not has_attachment))
        for name in unasked:
            del self.fields[name]
        self._adapt_fields(kind)
        self._adapt_host(kind, user if is_new else event.applicant, is_new)
        if is_new:  # Later they are appointed section by section, on their own page.
            own = list(Arbiter.objects.filter(user=user))
            needs_a_chief = kind in APPROVED and (kind != Kind.UNRATED or Arbiter.objects.exists())
            self.ask_for_arbiters(given.get("arbiters", own), needs_a_chief)
            self.initial["host"] = given.get("host", min(user.unit_ids, default=None))

    def _adapt_host(self, kind: Kind, maker: User, is_new: bool) -> None:
        """An outside organiser can't name the federation as the host of what it has not approved."""
        field = cast(forms.ModelChoiceField, self.fields["host"])
        if kind in APPROVED or can(maker, Can.REVIEW_REPORTS):
            field.empty_label = the_federation().name or _("The federation itself")
        else:
            field.required = is_new or bool(self.instance.host_id)
        field.help_text = _("A host unit confirms and sends the report.") if kind in APPROVED else ""

    def _adapt_fields(self, kind: Kind) -> None:
        if "title_level" in self.fields:
            self.fields["title_level"].required = True
        if "grades_up_to" in self.fields:
            self.fields["grades_up_to"].required = True
            self.fields["grades_up_to"].queryset = all_grades()  # type: ignore[attr-defined]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        opening, closing, last = data.get("entries_open_at"), data.get("entries_close_at"), data.get("last_day")
        if closing and last and timezone.localdate(closing) > last:
            self.add_error("entries_close_at", _("This is after the event's last day."))
        elif opening and "entries_close_at" in data and not (closing and opening < closing):
            self.add_error("entries_close_at", _("Entries must close after they open."))
        if data.get("final_stage") and not data.get("championship"):
            self.add_error("championship", _("A group and a final stage belong to a championship. Choose its kind."))

    def _group(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    @property
    def first_fields(self) -> list[forms.BoundField]:
        return self._group("name", "first_day", "last_day", "place", "host", "title_level", "grades_up_to", "level")

    @property
    def later_groups(self) -> list[tuple[Any, list[forms.BoundField], bool]]:
        """Each has a heading, its fields, and whether it is unfolded."""
        needs_approval = not self.instance.is_self_run
        entries = self._group("entries_close_at", "entries_open_at", "pseudonymous")
        # Most rated events take their entries elsewhere.
        shows_entries = bool(self.instance.pk or not self.instance.feeds_lists or self["entries_close_at"].value())
        public = self._group("notes", "schedule", "regulations", "attachment", "drops_attachment")
        other = self._group("rules", "rapid", "rapid_rated", "championship", "final_stage", "announced_on")
        groups = [
            (_("Entries"), entries, shows_entries),
            (_("Officials"), self._group(*self.arbiter_fields, "pairing_username"), needs_approval),
            (_("Regulations and schedule"), public, any(field.value() for field in public)),
            (_("Rules of play, rapid play and championships"), other, False),
        ]
        return [
            (title, fields, is_open or any(f.errors for f in fields)) for title, fields, is_open in groups if fields
        ]

    @property
    def details(self) -> dict[str, Any]:
        """These are the fields of a new section's event."""
        names = [name for name in self.Meta.fields if name in self.fields]
        return {name: getattr(self.instance, name) for name in (*names, "pairing_officer", "title_level", "track")}

    @property
    def changed_details(self) -> list[str]:
        changed = {name.replace("username", "officer") for name in self.changed_data}
        changed.update(("track", "title_level") * self.changes_kind)
        officials = ["arbiters"] * bool(changed & {*self.arbiter_fields})
        return [name for name in self.details if name in changed] + officials
