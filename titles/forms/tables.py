from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.findings import UnreadableError
from federation.forms.base import DateInput, UploadField, text_box
from federation.models import Title
from federation.wording import in_words
from titles.models import Route
from titles.rate_file import MAX_BYTES, read_rate
from titles.services.tables import ROUTE_FIELDS


class RatesForm(forms.Form):
    source = forms.ChoiceField(
        label=_("Where the rates come from"),
        choices=[
            ("file", _("An imported table")),
            ("flat", _("One flat rate")),
            ("targets", _("From the rulebook's target ratings")),
        ],
    )
    file = UploadField(MAX_BYTES, required=False, help_text=_("XLSX or CSV. Download the present table and edit it."))
    flat = forms.CharField(label=_("One flat rate"), required=False, max_length=10, help_text=_("Such as 76%."))
    reason = text_box(_("Reason"), rows=2)

    def clean_flat(self) -> Fraction | None:
        try:
            return read_rate(self.cleaned_data["flat"]) if self.cleaned_data["flat"] else None
        except UnreadableError as fault:
            raise forms.ValidationError(in_words(fault.finding)) from fault

    def clean(self) -> None:
        super().clean()
        for name in ("file", "flat"):
            is_chosen = self.cleaned_data.get("source") == name
            if name not in self.errors and is_chosen != bool(self.cleaned_data.get(name)):
                unused = _("This would not be used. Choose it as the source, or leave it empty.")
                self.add_error(name, self.fields[name].error_messages["required"] if is_chosen else unused)


class RouteForm(forms.ModelForm):
    title = forms.ModelChoiceField(Title.objects.all(), label=_("Title"))
    reason = text_box(_("Reason"), rows=2)

    class Meta:
        model = Route
        fields = ROUTE_FIELDS
        widgets = {"valid_from": DateInput(), "valid_until": DateInput()}
        help_texts: dict[str, Any] = {
            "places": _("In a team championship, the team's place."),
            "years": _("Only where it is needed more than once."),
            "valid_until": _("A championship goes by its last day. An empty date sets no limit."),
        }
