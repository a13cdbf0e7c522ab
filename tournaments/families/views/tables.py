from collections.abc import Sequence
from typing import Any

import django_filters
from django.db.models import prefetch_related_objects
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.site.permissions import Can, can
from federation.web.tables import Column, DeskFilter, DeskTable
from tournaments.competitions.models import SignupRequest
from tournaments.families.services import verifications

State = SignupRequest.State
TAGS = {State.WAITING: "applied", State.VERIFIED: "approved", State.REFUSED: "refused"}


class SignupFilter(DeskFilter):
    state = django_filters.ChoiceFilter(label=_("State"), choices=State.choices, initial=State.WAITING)


class SignupTable(DeskTable):
    name = Column(
        _("Name"),
        url=lambda row: reverse("review_grade", args=[row.pk]),
        note=lambda row: f"{row.get_sex_display()} {row.birth_date or ''}",
    )
    unit = Column(_("Unit"), note=lambda row: row.club or "")
    grade = Column(_("Grade"), order_by="grade__level", template="tournaments/families/stated_grade.html")
    match = Column(
        _("Who is this?"), template="tournaments/families/match.html", orderable=False, exclude_from_export=True
    )
    sent_at = Column(_("Date"), style="short")
    state = Column(
        _("State"),
        tag=lambda row: TAGS.get(row.state, ""),
        note=lambda row: _("Certificate asked for again") if row.is_asked_again else "",
    )

    search_fields = ("name", "stated_id", "guardian", "user__username")
    search_hint = _("Name")
    filterset = SignupFilter
    export_name = "sign-ups"

    def prepare(self, records: Sequence[Any]) -> None:
        if can(self.request.user, Can.VERIFY_GRADES) and "export" not in self.request.GET:
            waiting = [row for row in records if row.state == State.WAITING]
            prefetch_related_objects(waiting, "player__unit")
            matches = dict(zip(waiting, verifications.plain_matches(waiting), strict=True))
            for row in records:
                row.match = matches.get(row)

    @property
    def has_matches(self) -> bool:
        return any(getattr(row, "match", None) for row in self.shown.items)
