from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DayField, text_box
from federation.register.models import Unit
from ratings.rankings.forms import LevelField


class LevelForm(forms.Form):
    level = LevelField()
    reason = text_box(_("Reason"), required=False, rows=2)


class ArchiveOptionsForm(forms.Form):
    event = forms.CharField(label=_("Name of the event"), required=False, max_length=200)
    last_day = DayField(label=_("Last day"), required=False)
    level = LevelField(help_text=_("Leave these three empty if the table has them."))
    host = forms.ModelChoiceField(
        Unit.objects.all(),
        label=_("Host unit"),
        required=False,
        help_text=_("A ranking that is limited to one host counts only the events that name it."),
    )
    skips_unknown = forms.BooleanField(label=_("Leave out players who are not in the register"), required=False)
