from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DayField, UploadField, text_box

MAX_BYTES = 5 * 2**20


class DatedTableForm(forms.Form):
    """Each kind of table adds its own figures to these fields."""

    valid_from = DayField(
        label=_("Takes effect on"),
        required=False,
        help_text=_("Leave it empty to replace every table that has begun. One that is scheduled for later stays."),
    )
    file = UploadField(
        MAX_BYTES,
        required=False,
        help_text=_("XLSX or CSV, laid out like the present table. It replaces any table typed here."),
    )
    reason = text_box(_("Reason"), rows=2)
