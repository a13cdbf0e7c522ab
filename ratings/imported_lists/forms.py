from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput
from federation.register.models import Player


class OldListForm(forms.Form):
    day = forms.DateField(label=_("Takes effect on"), widget=DateInput())
    source = forms.CharField(label=_("Where it was published"), max_length=200, required=False)


class OldListOptionsForm(OldListForm):
    sex = forms.ChoiceField(
        label=_("Men or women"),
        choices=[("", _("As the file says")), ("M", _("Men")), ("F", _("Women"))],
        required=False,
    )


class WhoseRowForm(forms.Form):
    player = forms.CharField(
        label=_("The player’s ID"),
        max_length=32,
        required=False,
        help_text=_("Leave it empty if it is nobody in the register."),
    )

    def clean_player(self) -> Player | None:
        if not (public_id := self.cleaned_data["player"]):
            return None
        if found := Player.objects.filter(public_id=public_id).first():
            return found.kept
        raise forms.ValidationError(_("No player has the ID %s.") % public_id)
