import json
from datetime import datetime, time
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.audit.models import AuditEntry
from federation.core.forms import DateInput
from federation.register.models import Arbiter, Player


class AuditSearchForm(forms.Form):
    q = forms.CharField(label=_("Person, subject or reason"), max_length=100, required=False)
    action = forms.ChoiceField(label=_("What was done"), required=False)
    since = forms.DateField(label=_("From the day"), required=False, widget=DateInput)
    until = forms.DateField(label=_("To the day"), required=False, widget=DateInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        actions = AuditEntry.objects.order_by("action").values_list("action", flat=True).distinct()
        self.fields["action"].choices = [("", "—"), *((each, gettext(each)) for each in actions)]  # type: ignore[attr-defined]

    def entries(self) -> QuerySet[AuditEntry]:
        entries = AuditEntry.objects.select_related("actor")
        if not self.is_valid():
            return entries.none()
        asked, zone = self.cleaned_data, timezone.get_current_timezone()
        if asked["action"]:
            entries = entries.filter(action=asked["action"])
        # The first and last days of the calendar can't be shifted to UTC.
        if asked["since"] and asked["since"].year > 1:
            entries = entries.filter(at__gte=datetime.combine(asked["since"], time.min, zone))
        if asked["until"] and 1 < asked["until"].year < 9999:
            entries = entries.filter(at__lte=datetime.combine(asked["until"], time.max, zone))
        return entries.filter(_mentions(asked["q"])) if asked["q"] else entries


def _mentions(text: str) -> Q:
    found = Q(subject__icontains=text) | Q(reason__icontains=text) | Q(actor__name__icontains=text)
    # SQLite keeps JSON with its Chinese escaped.
    found |= Q(actor__username=text) | Q(details__icontains=text) | Q(details__icontains=json.dumps(text)[1:-1])
    for model in (Player, Arbiter):
        found |= Q(
            subject_type=model._meta.label_lower, subject_id__in=model.objects.filter(public_id=text).values("pk")
        )
    return found
