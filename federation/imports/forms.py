from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import ENCODING_CHOICES, DateInput, ListField, UploadField
from federation.core.validators import validate_past_date
from federation.imports.table import MAX_BYTES


class ImportForm(forms.Form):
    file = UploadField(MAX_BYTES, help_text=_("CSV, XLSX, XLS or ODS, with Chinese or English headers."))
    opening_list = ListField(
        label=_("Load the ratings as the opening list"),
        required=False,
        help_text=_("The last list that was worked out elsewhere. Leave it empty to add or update players only."),
    )
    changed_on = forms.DateField(
        label=_("Day of the transfer or rename"),
        required=False,
        widget=DateInput(),
        validators=[validate_past_date],
        help_text=_("For rows that change a name or a unit and give no day. Leave it empty if it is unknown."),
    )


class EncodingForm(forms.Form):
    encoding = forms.ChoiceField(label=_("Encoding"), choices=ENCODING_CHOICES, required=False)
