from django.utils.translation import gettext_lazy as _

from federation.web.tables import Buttons, Column, DeskTable


class OldEventTable(DeskTable):
    name = Column(_("Event"), url=lambda row: row.get_absolute_url() if row.players else "")
    last_day = Column(_("Last day"), style="short")
    level = Column(_("Ranking level"))
    host = Column(_("Host unit"), order_by="host__name")
    players = Column(_("Number of players"), orderable=False, style="number")
    buttons = Buttons("tournaments/placings/remove_button.html")
    search_fields, search_hint, export_name = ("name",), _("Search by name"), "old-results"

    def render_players(self, value: list[object]) -> int:
        return len(value)
