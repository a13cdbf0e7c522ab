from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.db.models import Q
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from tournaments.competitions import kinds, listings
from tournaments.competitions.models import Section

MONTHS_OFFERED = range(-12, 13)


class CalendarForm(forms.Form):
    q = forms.CharField(label=_("Name or place"), required=False, max_length=100)
    month = forms.DateField(
        label=_("Month"),
        required=False,
        input_formats=["%Y-%m"],
        widget=forms.Select,
        validators=[MaxValueValidator(date(2199, 12, 1))],
    )
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=lambda: [("", _("All")), *kinds.choices()])
    open = forms.BooleanField(label=_("Open for entry"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        today = timezone.localdate()
        numbers = (today.year * 12 + today.month - 1 + each for each in MONTHS_OFFERED)
        months = [date(number // 12, number % 12 + 1, 1) for number in numbers]
        named = ((f"{month:%Y-%m}", format_date(month, get_format("YEAR_MONTH_FORMAT"))) for month in months)
        self.fields["month"].widget.choices = [("", _("All")), *named]

    def competitions(self, **of_a_section: Any) -> listings.Rows:
        """A filter that is wrong finds nothing, and the page shows its error."""
        if not self.is_valid():
            return listings.public().none()
        data, rows = self.cleaned_data, listings.public(**of_a_section)
        if month := data["month"]:
            following = (month + timedelta(31)).replace(day=1)
            during = Section.objects.filter(event__first_day__lt=following, event__last_day__gte=month)
            rows = rows.filter(listings.has(during.filter(listings.GRANTED)))
        for word in data["q"].split():
            there = Section.objects.filter(Q(event__place__icontains=word) | Q(event__host__name__icontains=word))
            rows = rows.filter(Q(name__icontains=word) | listings.has(there))
        rows = listings.of_kind(rows, data["kind"]) if data["kind"] else rows
        return rows.filter(takes_entries=True) if data["open"] else rows
