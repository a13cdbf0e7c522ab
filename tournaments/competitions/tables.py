from typing import Any

import django_filters
from django.utils.translation import gettext_lazy as _

from federation.web.tables import Column, DeskFilter, DeskTable
from tournaments.competitions import kinds, listings
from tournaments.competitions.listings import Stage


class CompetitionFilter(DeskFilter):
    stage = django_filters.ChoiceFilter(label=_("State"), choices=Stage.choices)
    kind = django_filters.ChoiceFilter(
        label=_("Kind"), choices=kinds.choices, method=lambda rows, _name, kind: listings.of_kind(rows, kind)
    )


class CompetitionTable(DeskTable):
    name = Column(_("Competition"), url=lambda row: row.desk_url)
    stage = Column(_("State"), tag=lambda row: listings.TONES.get(row.stage, ""), style="short")
    kind = Column(_("Kind"), style="short")
    first_day = Column(_("First day"), style="short")
    last_day = Column(_("Last day"), visible=False)
    place = Column(_("Place"))
    host_name = Column(_("Host unit"))
    entered = Column(_("Entries"), style="number")

    search_fields = ("name", "sections__event__code", "sections__event__place")
    search_hint = _("Name, code or place")
    filterset = CompetitionFilter
    export_name = "competitions"
    has_costly_annotations = True

    def render_stage(self, value: str) -> Any:
        return Stage(value).label

    def render_kind(self, value: str) -> Any:
        return kinds.name_of(value)

    def render_entered(self, record: Any) -> object:
        return record.entered if record.entered or record.entries_close_at else ""
