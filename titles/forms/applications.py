import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.forms.accounts import NewAccountForm
from federation.forms.base import UploadField, text_box
from titles import queries
from titles.models import Application, Norm
from titles.services.applications import MAX_ATTACHMENT_BYTES, MOST_ATTACHMENTS
from titles.services.decisions import DECISIONS, NEED_A_REASON


def _proof_box() -> forms.CharField:
    hint = _("Such as your telephone number and your coach. Only your unit and the federation's staff see it.")
    return text_box(_("How can your unit tell that it is you?"), max_length=500, help_text=hint)


class ClaimForm(forms.Form):
    proof = _proof_box()


class SignUpForm(NewAccountForm):
    proof = _proof_box()


class ApplicationForm(forms.Form):
    norms = forms.ModelMultipleChoiceField(Norm.objects.none(), required=False)
    contact = forms.CharField(label=_("Telephone or e-mail"), max_length=200, required=False)
    statement = text_box(_("Remarks"), required=False)
    attachment = UploadField(MAX_ATTACHMENT_BYTES, label=_("Add an attachment"), required=False)
    # An attachment's button is part of this form, so that removing one also saves what was typed.
    remove = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, application: Application, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        norms = queries.standing_norms().filter(player=application.player, title=application.title)
        self.fields["norms"].queryset = norms  # type: ignore[attr-defined]
        self.fields["attachment"].widget.attrs["accept"] = ".pdf,.jpg,.jpeg,.png"
        self.fields["attachment"].help_text = _(
            "PDF, JPEG or PNG, up to %(size)s MB. Save the draft to add another, up to %(most)s. "
            "Only the player, the unit and the title officers can open them."
        ) % {"size": MAX_ATTACHMENT_BYTES // 2**20, "most": MOST_ATTACHMENTS}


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
