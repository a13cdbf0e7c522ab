from collections.abc import Sequence
from typing import Any

import django_filters
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.register.models import Sex
from federation.register.queries.titles import title_names
from federation.web.tables import Column, DeskFilter, DeskTable
from ratings.imported_lists.models import OldEntry


class OldListTable(DeskTable):
    name = Column(_("Rating list"), empty_values=(), order_by="day", url=lambda row: row.desk_url)
    size = Column(_("Players"), accessor="rows", style="number")
    published_at = Column(_("State"), empty_values=(), tag=lambda row: "approved" if row.published_at else "applied")
    export_name = "old-lists"

    def render_name(self, record: object) -> str:
        return str(record)

    def render_published_at(self, value: object) -> object:
        return _("Published") if value else _("Not shown to the public")


def _doubt(row: OldEntry) -> object:
    if row.suggested is None:
        return ""
    return _("An erased player’s ID") if row.suggested.is_erased else _("Matched by the name alone")


class OldEntryFilter(DeskFilter):
    sex = django_filters.ChoiceFilter(label=_("Sex"), choices=Sex.choices)


class OldEntryTable(DeskTable):
    name = Column(_("Name"), template="ratings/imported_lists/name_cell.html")
    rank = Column(_("Rank"), style="number")
    rating = Column(_("Rating"), style="number")
    sex = Column(_("Sex"))
    unit = Column(_("Unit"))
    title_name = Column(_("Title"), order_by="title")
    player = Column(
        _("Player"),
        empty_values=(),
        orderable=False,
        url=lambda row: reverse("old_list_row", args=[row.pk]),
        note=_doubt,
    )
    search_fields, search_hint = ("name", "unit"), _("Name")
    filterset, export_name = OldEntryFilter, "old-list"

    def prepare(self, records: Sequence[Any]) -> None:
        titles = title_names()
        for row in records:
            row.title_name = titles.get(row.title, row.title)

    def render_player(self, record: OldEntry) -> object:
        player = record.player or record.suggested
        return f"{record.public_id or player.public_id} {player.unit}" if player else _("Not in the register")
