from django import forms
from django.utils.translation import gettext_lazy as _

from federation.accounts.forms.accounts import NewAccountForm
from federation.core.forms import text_box


def _proof_box() -> forms.CharField:
    hint = _("Such as your telephone number and your coach. Only your unit and the federation's staff see it.")
    return text_box(_("How can your unit tell that it is you?"), max_length=500, help_text=hint)


class ClaimForm(forms.Form):
    proof = _proof_box()


class ClaimSignupForm(NewAccountForm):
    proof = _proof_box()
