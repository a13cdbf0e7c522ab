from django.utils.translation import gettext_lazy as _

from federation.web.tables import Column, DeskTable


class OldListTable(DeskTable):
    name = Column(_("Rating list"), empty_values=(), order_by="day", url=lambda row: row.desk_url)
    size = Column(_("Players"), accessor="rows", style="number")
    published_at = Column(_("State"), empty_values=(), tag=lambda row: "approved" if row.published_at else "applied")
    export_name = "old-lists"

    def render_name(self, record: object) -> str:
        return str(record)

    def render_published_at(self, value: object) -> object:
        return _("Published") if value else _("Not shown to the public")
