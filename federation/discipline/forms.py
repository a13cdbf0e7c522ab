from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, text_box
from federation.discipline.models import Penalty
from federation.register.forms import RegisterForm
from federation.register.models import Player


class PenaltyForm(RegisterForm):
    for_life = forms.BooleanField(label=_("The ban is for life"), required=False)
    field_order = ["kind", "first_day", "last_day", "for_life", "grounds"]

    class Meta:
        model = Penalty
        fields = ["kind", "first_day", "last_day", "grounds"]
        widgets = {"first_day": DateInput(), "last_day": DateInput(), "grounds": forms.Textarea({"rows": 3})}
        help_texts = {"first_day": _("It may be in the past.")}

    def clean(self) -> None:
        """A forgotten date must not pass for a ban for life."""
        super().clean()
        data = self.cleaned_data
        if not self.errors and data["kind"] == Penalty.Kind.BAN and bool(data["last_day"]) == data["for_life"]:
            self.add_error("last_day", _("Either give the last day, or tick that the ban is for life."))


class WithdrawalForm(forms.Form):
    on = forms.DateField(label=_("Takes effect on"), widget=DateInput(), help_text=_("It may be in the past."))
    reason = text_box(_("Grounds, as published"))


class StatusForm(RegisterForm):
    class Meta:
        model = Player
        fields = ["status", "status_since"]
        widgets = {"status_since": DateInput()}
        help_texts = {"status_since": _("Lists that take effect before this day keep the player. It may be empty.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        chosen = [choice for choice in Player.Status.choices if choice[0] != Player.Status.ERASED]
        self.fields["status"].choices = chosen  # type: ignore[attr-defined]
