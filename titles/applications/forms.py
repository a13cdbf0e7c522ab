import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, UploadField, text_box
from federation.register.models import Title
from titles.applications.models import Application, Route
from titles.applications.services.applications import MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS
from titles.applications.services.decisions import DECISIONS, NEED_A_REASON
from titles.applications.services.routes import ROUTE_FIELDS
from titles.norms.models import Norm
from titles.norms.queries import standing_norms


class ApplicationForm(forms.Form):
    norms = forms.ModelMultipleChoiceField(Norm.objects.none(), required=False)
    contact = forms.CharField(label=_("Telephone or e-mail"), max_length=200, required=False)
    statement = text_box(_("Remarks"), required=False)
    attachment = UploadField(MAX_ATTACHMENT_BYTES, label=_("Add an attachment"), required=False)
    # An attachment's button is part of this form, so that removing one also saves what was typed.
    remove = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, application: Application, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        norms = standing_norms().filter(player=application.player, title=application.title)
        self.fields["norms"].queryset = norms  # type: ignore[attr-defined]
        self.fields["attachment"].widget.attrs["accept"] = ".pdf,.jpg,.jpeg,.png"
        self.fields["attachment"].help_text = _(
            "PDF, JPEG or PNG, up to %(size)s MB. Save the draft to add another, up to %(most)s. "
            "Only the player, the unit and the title officers can open them."
        ) % {"size": MAX_ATTACHMENT_BYTES // 2**20, "most": MAX_ATTACHMENTS}


class DecisionForm(forms.Form):
    """Each choice is an application's key and the count of its moves that the page showed."""

    decision = forms.ChoiceField(choices=[(state, state) for state in DECISIONS])
    chosen = forms.Field(
        widget=forms.MultipleHiddenInput, error_messages={"required": _("Tick at least one application.")}
    )
    reason = text_box(_("Reason"), required=False, rows=2, help_text=_("Needed to return or to refuse."))

    def clean_reason(self) -> str:
        reason: str = self.cleaned_data["reason"]
        if not reason and self.cleaned_data.get("decision") in NEED_A_REASON:
            raise forms.ValidationError(_("Give a reason."))
        return reason

    def clean_chosen(self) -> dict[int, int]:
        found = [re.fullmatch(r"([0-9]{1,9}):([0-9]{1,9})", each) for each in self.cleaned_data["chosen"]]
        return {int(match[1]): int(match[2]) for match in found if match}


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
