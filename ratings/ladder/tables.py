import django_filters
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from federation.web.tables import Column, DeskFilter, DeskTable
from ratings.ladder.models import Room


class RoomFilter(DeskFilter):
    state = django_filters.ChoiceFilter(
        label=_("State"), choices=[("running", _("Running")), ("closed", _("Closed"))], method="by_state"
    )

    def by_state(self, rooms: QuerySet[Room], name: str, state: str) -> QuerySet[Room]:
        return rooms.filter(closed_at__isnull=state == "running")


class RoomTable(DeskTable):
    name = Column(
        _("Name of the room"), url=lambda row: row.desk_url, note=lambda row: _("Playing site") if row.is_site else ""
    )
    opened_at = Column(_("Date"), style="short")
    organiser = Column(_("Club organiser"), order_by="organiser__name")
    closed_at = Column(_("State"), empty_values=(), tag=lambda row: "" if row.closed_at else "approved")
    search_fields, search_hint = ("name", "organiser__name"), _("Search by name")
    filterset, export_name = RoomFilter, "rooms"

    def render_closed_at(self, record: Room) -> object:
        return _("Closed") if record.closed_at else _("Running")
