from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.accounts.services.accounts import stored_username
from federation.core.forms import DateInput, text_box
from federation.core.models import User
from federation.register.models import Arbiter
from federation.site.permissions import Can, can
from federation.site.switches import is_on
from ratings.national.engine.records import System
from ratings.rankings.forms import LevelField
from ratings.rankings.queries.rankings import level_of
from tournaments.events.models import Event

FEWEST_ARBITER_FIELDS = 4
LONGEST_EVENT_DAYS = 366


class ArbiterField(forms.ModelChoiceField):
    def label_from_instance(self, arbiter: Any) -> str:
        return f"{arbiter.name} · {arbiter.get_grade_display()} · {arbiter.public_id}"


class DetailsForm(forms.ModelForm):
    """It says what the forms of national and open events share."""

    pairing_username = forms.CharField(
        label=_("Pairing officer's username"), required=False, help_text=_("This person can edit the draft too.")
    )
    arbiter_fields: Sequence[str] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        officer = self.instance.pairing_officer
        self.initial["pairing_username"] = officer.username if officer else ""

    def ask_for_arbiters(self, named: Sequence[Arbiter], needs_a_chief: bool) -> None:
        self.arbiter_fields = [f"arbiter_{n}" for n in range(max(FEWEST_ARBITER_FIELDS, len(named) + 2))]
        for position, name in enumerate(self.arbiter_fields):
            label, required = _("Arbiter") if position else _("Chief arbiter"), needs_a_chief and not position
            self.fields[name] = ArbiterField(Arbiter.objects.order_by("name"), label=label, required=required)
            self.initial[name] = named[position].pk if position < len(named) else None

    @property
    def arbiters(self) -> list[Arbiter]:
        """It returns the event's own, where the form doesn't ask for them."""
        if not self.arbiter_fields:
            return list(self.instance.arbiters)
        return [arbiter for name in self.arbiter_fields if (arbiter := self.cleaned_data.get(name))]

    def clean_pairing_username(self) -> str:
        username = self.cleaned_data["pairing_username"]
        self.instance.pairing_officer = User.objects.filter(username=stored_username(username), is_active=True).first()
        if username and not self.instance.pairing_officer:
            raise forms.ValidationError(_("No account has this username. Staff can invite the person."))
        return str(username)

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if len(set(self.arbiters)) < len(self.arbiters):
            self.add_error(self.arbiter_fields[1], _("An arbiter is named twice."))
        if data.get("double") and data.get("system") != System.ROUND_ROBIN:
            self.add_error("double", _("This is for a round robin only."))
        first, last = data.get("first_day"), data.get("last_day")
        if first and last and (last - first).days > LONGEST_EVENT_DAYS:
            self.add_error("last_day", _("The event would last over a year. Check both dates."))


def championship_errors(data: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each is the name of a field and its message."""
    if not data.get("championship"):
        if data.get("group") or data.get("final_stage"):
            yield "championship", _("A group and a final stage belong to a championship. Choose its kind.")
        return
    if (data["championship"] == Event.Championship.TEAM) != (data.get("system") == System.TEAM):
        yield "championship", _("A team championship, and only that, is a team event.")
    for name in ("group", "division"):
        if not data.get(name):
            yield name, _("A championship needs this.")


class EventForm(DetailsForm):
    """The form changes one event that needs an approval to hold."""

    is_unrated = forms.BooleanField(
        label=_("An unrated event"),
        required=False,
        help_text=_("Its results are reviewed and published, and move no rating. Any arbiter may run it."),
    )
    reason = forms.CharField(label=_("Reason for the change"), max_length=500)

    class Meta:
        model = Event
        fields = [
            *("name", "code", "first_day", "last_day", "place", "host", "is_unrated"),
            *("system", "rounds", "double", "minutes", "increment", "rules", "rapid", "rapid_rated"),
            *("title_level", "announced_on", "championship", "group", "division", "final_stage"),
        ]
        widgets = {"first_day": DateInput(), "last_day": DateInput(), "announced_on": DateInput()}
        help_texts = {
            "host": _("It confirms and sends the report. Leave it empty if the federation itself is the host."),
            "announced_on": _(
                "Only for a category that was announced outside this site. Changing the kind of title event clears it."
            ),
        }

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["is_unrated"] = self.instance.is_unrated
        self.fields["code"].disabled = True
        if not can(user, Can.REVIEW_REPORTS):
            del self.fields["announced_on"]
        self.ask_for_arbiters(self.instance.arbiters, needs_a_chief=bool(self.instance.arbiters))

    @property
    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        names = self.Meta.fields
        groups = {
            _("The event"): names[:7],
            _("Play"): names[7:15],
            _("Officials"): [*self.arbiter_fields, "pairing_username"],
            _("Titles and championships"): names[15:],
            _("Reason"): ["reason"],
        }
        return [
            (title, shown) for title, group in groups.items() if (shown := [self[n] for n in group if n in self.fields])
        ]

    def clean(self) -> None:
        super().clean()
        self.instance.is_unrated = self.cleaned_data["is_unrated"]
        if self.instance.is_unrated and self.cleaned_data.get("title_level"):
            self.add_error("is_unrated", _("An unrated event can be neither a title event nor an open one."))
        for name, message in championship_errors(self.cleaned_data):
            self.add_error(name, message)


class OpenEventForm(DetailsForm):
    reason = forms.CharField(label=_("Reason for the change"), max_length=500)

    class Meta:
        model = Event
        fields = [
            *("name", "first_day", "last_day", "place", "host", "system", "rounds", "double", "minutes", "increment"),
            "pseudonymous",
        ]
        widgets = {"first_day": DateInput(), "last_day": DateInput()}
        help_texts = {
            "minutes": _("The time control decides the pool: standard, rapid or blitz."),
            "pseudonymous": _("The ratings still go to the real players. This can't be switched off later."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["minutes"].required = True

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("minutes") == 0 and not self.cleaned_data.get("increment"):
            self.add_error("minutes", _("Give the time that each side has."))


class SanctionForm(forms.Form):
    asian_approved = forms.BooleanField(label=_("The Asian rules are approved for this event"), required=False)
    level = LevelField()
    reason = text_box(_("Reason"), required=False, help_text=_("Needed for a refusal."), rows=2)

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["asian_approved"] = event.asian_approved
        if event.rules != Event.Rules.ASIAN:
            del self.fields["asian_approved"]
        self.initial["level"] = level_of(event.code)
        if not is_on("rankings"):
            del self.fields["level"]
