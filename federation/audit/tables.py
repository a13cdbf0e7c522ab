import json
from datetime import date, datetime, time
from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.audit.models import AuditEntry
from federation.audit.views.wording import details_in_words
from federation.core.forms import DateInput
from federation.register.models import Arbiter, Player
from federation.register.queries.titles import titles_by_spelling
from federation.web.tables import MAX_EXPORTED, Column, DeskFilter, DeskTable

LEAP = 200


def _actions() -> list[tuple[str, str]]:
    """The index is read in leaps, each past the last action found. DISTINCT would read the whole log."""
    in_order, found = AuditEntry.objects.order_by("action").values_list("action", flat=True), [""]
    while True:
        leap = list(in_order.filter(action__gt=found[-1])[:LEAP])
        found += dict.fromkeys(leap)
        if len(leap) < LEAP:
            return [(each, gettext(each)) for each in found[1:]]


class AuditFilter(DeskFilter):
    action = django_filters.ChoiceFilter(label=_("What was done"))
    since = django_filters.DateFilter(label=_("From the day"), widget=DateInput(), method="by_day")
    until = django_filters.DateFilter(label=_("To the day"), widget=DateInput(), method="by_day")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.filters["action"].extra["choices"] = _actions()

    def by_day(self, entries: QuerySet[AuditEntry], name: str, day: date) -> QuerySet[AuditEntry]:
        # The first and last days of the calendar can't be shifted to UTC.
        day, zone = min(max(day, date(2, 1, 1)), date(9998, 1, 1)), timezone.get_current_timezone()
        if name == "since":
            return entries.filter(at__gte=datetime.combine(day, time.min, zone))
        return entries.filter(at__lte=datetime.combine(day, time.max, zone))


class AuditTable(DeskTable):
    action = Column(_("What was done"))
    subject = Column(_("About"))
    actor = Column(_("Who"), order_by="actor__name")
    at = Column(_("When"), order_by="pk", style="short")
    reason = Column(_("Reason"), orderable=False)
    details = Column(_("Details"), orderable=False, template="federation/audit/details_cell.html")
    search_hint, filterset, export_name = _("Person, subject or reason"), AuditFilter, "audit-log"

    def search(self, rows: QuerySet[AuditEntry], query: str) -> QuerySet[AuditEntry]:
        found = Q(subject__icontains=query) | Q(reason__icontains=query) | Q(actor__name__icontains=query)
        # SQLite keeps JSON with its Chinese escaped.
        found |= Q(actor__username=query) | Q(details__icontains=query) | Q(details__icontains=json.dumps(query)[1:-1])
        for model in (Player, Arbiter):
            named = model.objects.filter(public_id=query).values("pk")
            found |= Q(subject_type=model._meta.label_lower, subject_id__in=named)
        return rows.filter(found)

    @cached_property
    def total(self) -> int:
        """The log grows for ever, so it is counted only as far as an export could go."""
        return self.records.order_by()[: MAX_EXPORTED + 1].count()

    def count_in_words(self) -> str:
        return gettext("More than %s") % MAX_EXPORTED if self.total > MAX_EXPORTED else super().count_in_words()

    @cached_property
    def titles(self) -> Any:
        return titles_by_spelling()

    def render_action(self, value: str) -> str:
        return gettext(value)

    def value_details(self, record: AuditEntry) -> str:
        return "; ".join(f"{label}: {value}" for label, value in details_in_words(record, self.titles))
