from django.utils.translation import gettext_lazy as _

from federation.web.tables import Column, DeskTable


class NoticeTable(DeskTable):
    title = Column(
        _("Heading"), url=lambda row: row.get_absolute_url(), note=lambda row: str(_("Withdrawn.")) * row.is_withdrawn
    )
    audience = Column(_("To"), note=lambda row: row.section.name if row.section else "")
    told = Column(_("Accounts told"), style="number")
    published_at = Column(_("Date"), style="short")

    search_fields = ("title", "text")
    export_name = "notices"
