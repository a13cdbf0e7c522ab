from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, ReasonForm, text_box
from federation.register.forms import BasisField
from federation.register.models import Award, Player, Title
from ratings.national.engine.records import RatingState
from tournaments.corrections.models import Complaint
from tournaments.crosstable.draft import MAX_ROUNDS
from tournaments.events.models import Event
from tournaments.reports.queries.reports import approved_entrants

EVENTS_OFFERED = 60


class ComplaintForm(forms.ModelForm):
    event = forms.ModelChoiceField(
        Event.objects.none(),
        label=_("Event"),
        required=False,
        to_field_name="code",
        empty_label=_("I don't know, or none of these"),
        help_text=_("If you choose none, the arbiters of the player's events can all read it."),
    )
    round = forms.IntegerField(label=_("Round"), required=False, min_value=1, max_value=MAX_ROUNDS)
    text = text_box(_("What is wrong, and what should it be?"), rows=5)
    contact = forms.CharField(
        label=_("Telephone or e-mail"),
        required=False,
        max_length=200,
        help_text=_("Only the federation's staff see it."),
    )

    class Meta:
        model = Complaint
        fields = ["event", "round", "text", "contact"]

    def __init__(self, player: Player | None, event: Event | None, **kwargs: Any) -> None:
        super().__init__(instance=Complaint(player=player, event=event), **kwargs)
        if event:
            del self.fields["event"]
            return
        own = approved_entrants().filter(player=player).order_by("-report__event__last_day")
        keys = list(own.values_list("report__event", flat=True)[:EVENTS_OFFERED])
        self.fields["event"].queryset = Event.objects.filter(pk__in=keys)  # type: ignore[attr-defined]


class ReplyForm(forms.Form):
    text = text_box(_("Reply"), help_text=_("The sender reads it, by the private link."))
    outcome = forms.ChoiceField(label=_("Status"), choices=Complaint.State.choices[1:])

    def __init__(self, *args: Any, closes: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not closes:
            del self.fields["outcome"]


class VoidForm(forms.Form):
    reason = text_box(_("Reason"), help_text=_("The public reads it."))


class OpeningForm(ReasonForm):
    rating = forms.IntegerField(
        label=_("Rating"),
        required=False,
        min_value=100,
        max_value=3999,
        help_text=_("Leave it empty for a player who was unrated."),
    )
    peak = forms.IntegerField(
        label=_("Highest rating so far"),
        required=False,
        min_value=100,
        max_value=3999,
        help_text=_("If it is empty, the rating counts as the highest."),
    )
    events = forms.IntegerField(label=_("Events so far"), required=False, min_value=0, max_value=30_000)
    games = forms.IntegerField(
        label=_("Games so far"),
        required=False,
        min_value=0,
        max_value=30_000,
        help_text=_("With no events and no games given, the player is past the newcomer's K."),
    )
    idle = forms.IntegerField(label=_("Periods without a game"), required=False, min_value=0, max_value=200)

    field_order = [*RatingState._fields, "reason"]

    def __init__(self, standing: RatingState, **kwargs: Any) -> None:
        # A peak that only repeats a wrong rating must not outlive it.
        peak = None if standing.peak == standing.rating else standing.peak
        shown = {**standing._asdict(), "peak": peak} if standing.rating else {"peak": peak}
        super().__init__(initial=shown, **kwargs)

    def clean(self) -> None:
        rating, peak = self.cleaned_data.get("rating"), self.cleaned_data.get("peak")
        if rating and peak and peak < rating:
            self.add_error("peak", _("The peak is below the rating."))

    @property
    def standing(self) -> RatingState:
        rating, peak, events, games, idle = (self.cleaned_data[name] for name in RatingState._fields)
        if rating is None:
            return RatingState(peak=peak)
        if events is not None or games is not None:
            events, games = events or 0, games or 0
        return RatingState(rating, peak or rating, events, games, idle or 0)


class AwardCorrectionForm(ReasonForm):
    title = forms.ModelChoiceField(Title.objects.all(), label=_("Title"), to_field_name="code")
    awarded_on = forms.DateField(label=_("Awarded on"), required=False, widget=DateInput())
    basis = BasisField()
    revoke = forms.BooleanField(label=_("It should never have been awarded: revoke it"), required=False)

    field_order = ["title", "awarded_on", "basis", "revoke", "reason"]

    def __init__(self, *args: Any, award: Award | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if award:
            self.fields["title"].disabled = True
            own = [(award.basis, award.get_basis_display())]  # It keeps its basis while that system is off.
            self.fields["basis"].choices = dict(Award.bases_in_use() + own)  # type: ignore[attr-defined]
        else:
            del self.fields["revoke"]


class MergeForm(ReasonForm):
    kept = forms.TypedChoiceField(label=_("The record to keep"), coerce=int)

    field_order = ["kept", "reason"]

    def __init__(self, *args: Any, players: list[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["kept"].choices = [(p.pk, f"{p.public_id} · {p} · {p.unit}") for p in players]  # type: ignore[attr-defined]
