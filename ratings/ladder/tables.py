import django_filters
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from federation.web.tables import Buttons, Column, DeskFilter, DeskTable
from ratings.ladder.models import Game, Room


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


class GameFilter(DeskFilter):
    state = django_filters.ChoiceFilter(
        label=_("State"), choices=[(state.value, state.label) for state in (Game.State.RATED, Game.State.VOID)]
    )


class GameTable(DeskTable):
    red = Column(_("Red side"), order_by="red__player__pinyin_key")
    result = Column(_("Result"), order_by="score", style="short")
    black = Column(_("Black side"), order_by="black__player__pinyin_key")
    board = Column(_("Table no."), style="number")
    started_at = Column(_("When"), style="short")
    state = Column(_("State"), tag=lambda game: "approved" if game.state == Game.State.RATED else "")
    buttons = Buttons("ratings/ladder/correct_button.html")
    search_fields, search_hint = ("red__player__name", "black__player__name"), _("Name")
    filterset, export_name = GameFilter, "games"
