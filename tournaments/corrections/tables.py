from collections.abc import Sequence
from typing import Any

import django_filters
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from federation.web.tables import Buttons, Column, DeskFilter, DeskTable
from tournaments.corrections import queries, wording
from tournaments.corrections.models import Complaint, Correction

OPEN = "open"
PLAYER_OR_EVENT = ("player__name", "player__public_id", "event__name", "event__code")


class CorrectionFilter(DeskFilter):
    kind = django_filters.ChoiceFilter(label=_("Kind"), choices=Correction.Kind.choices)
    state = django_filters.ChoiceFilter(label=_("State"), choices=Correction.State.choices)


class CorrectionTable(DeskTable):
    kind = Column(_("Kind"), url=Correction.get_absolute_url)
    subject = Column(_("About"), empty_values=(), orderable=False)
    proposed_by = Column(_("Who"), order_by="proposed_by__name")
    proposed_at = Column(_("When"), style="short")
    state = Column(_("State"), tag=lambda row: row.tone)
    reason = Column(_("Reason"), visible=False)
    search_fields, search_hint = (*PLAYER_OR_EVENT, "reason"), _("Player or event")
    filterset, export_name = CorrectionFilter, "corrections"

    def render_subject(self, record: Correction) -> str:
        return str(record.event or record.player or "")


class ComplaintFilter(DeskFilter):
    state = django_filters.ChoiceFilter(
        label=_("State"),
        choices=[(OPEN, _("Not yet closed")), *Complaint.State.choices],
        initial=OPEN,
        method="by_state",
    )

    def by_state(self, complaints: QuerySet[Complaint], name: str, state: str) -> QuerySet[Complaint]:
        """Of the open ones, the oldest comes first."""
        return (
            complaints.filter(state__in=Complaint.OPEN).order_by("pk")
            if state == OPEN
            else complaints.filter(state=state)
        )


class ComplaintTable(DeskTable):
    subject = Column(_("About"), empty_values=(), orderable=False, url=Complaint.get_absolute_url)
    text = Column(_("Details"), orderable=False)
    created_at = Column(_("When"), style="short")
    state = Column(_("State"), tag=lambda row: row.tone)
    search_fields, search_hint = (*PLAYER_OR_EVENT, "text"), _("Player or event")
    filterset, export_name = ComplaintFilter, "reported-mistakes"

    def render_subject(self, record: Complaint) -> str:
        return str(record)

    def render_text(self, value: str) -> str:
        return Truncator(value).chars(40)

    def value_text(self, value: str) -> str:
        return value


def _record(side: str, label: Any) -> Column:
    return Column(
        label,
        order_by=f"{side}__pinyin_key",
        url=lambda pair: reverse("edit_player", args=[getattr(pair, side).pk]),
        note=lambda pair: f"{getattr(pair, side).public_id} · {getattr(pair, side).unit}",
    )


class DuplicateTable(DeskTable):
    first = _record("first", _("Older record"))
    first_id = Column(_("ID"), accessor="first__public_id", visible=False)
    second = _record("second", _("Newer record"))
    second_id = Column(_("ID"), accessor="second__public_id", visible=False)
    evidence = Column(_("Why they look alike"), order_by="-score")
    buttons = Buttons("tournaments/corrections/duplicate_buttons.html")
    search_fields = ("first__name", "first__public_id", "second__name", "second__public_id")
    search_hint, export_name = _("Name or ID"), "duplicates"

    def prepare(self, records: Sequence[Any]) -> None:
        """Two may have met since the search."""
        careers = queries.events_by_player(key for pair in records for key in (pair.first_id, pair.second_id))
        for pair in records:
            pair.have_met = bool(careers.shared(pair.first_id, pair.second_id))

    def lines(self) -> Any:
        return (line for line in super().lines() if not line[0].have_met)

    def render_evidence(self, record: Any) -> str:
        return " · ".join(map(str, wording.evidence(record)))
