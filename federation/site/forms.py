import re
import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, UploadField
from federation.site.models import POLICE_CODE, Federation
from federation.site.services import FIELDS
from federation.site.switches import SYSTEMS

PURPOSES = {
    "national": _("Half-yearly rating lists from arbiters’ reports, with norms and master titles."),
    "open": _("Ratings for school, club and online events, which move as soon as an event is approved."),
    "ladder": _("Single games at club nights, paired and rated on the spot."),
    "grades": _("Promotions at grade events, with certificates."),
    "rankings": _("Points for places across a season’s competitions."),
}


class AppearanceForm(forms.ModelForm):
    new_logo = UploadField(2**20, label=_("Logo"), required=False, help_text=_("PNG or JPEG, up to 1 MB."))
    drop_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    class Meta:
        model = Federation
        fields = FIELDS
        widgets = {
            "contact": forms.Textarea({"rows": 3}),
            "notice": forms.Textarea({"rows": 3}),
            "notice_until": DateInput(),
        }
        help_texts = {
            "notice": _("It is shown at the top of every page."),
            "notice_until": _("Leave it empty to show the notice until you delete it."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.logo:
            del self.fields["drop_logo"]

    def clean_police_number(self) -> str:
        number = unicodedata.normalize("NFKC", self.cleaned_data["police_number"])
        if number and not re.search(POLICE_CODE, number):
            raise forms.ValidationError(_("A police filing number has 14 digits, from which its link is made."))
        return number


class SystemsForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        off = Federation.objects.get().systems_off
        for name, label in SYSTEMS.items():
            self.fields[name] = forms.BooleanField(
                label=label, required=False, initial=name not in off, help_text=PURPOSES[name]
            )
