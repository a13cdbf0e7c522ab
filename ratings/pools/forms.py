from django import forms
from django.utils.translation import gettext_lazy as _

from federation.register.models import Title, Unit


class BoardFilter(forms.Form):
    unit = forms.ModelChoiceField(
        Unit.objects.all(), to_field_name="name", label=_("Unit"), required=False, empty_label=_("All")
    )
    grade = forms.ModelChoiceField(
        Title.objects.all(), to_field_name="code", label=_("Grade"), required=False, empty_label=_("All")
    )
