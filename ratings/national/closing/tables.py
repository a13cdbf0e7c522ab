from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.web.tables import Column, DeskTable


class RevisionTable(DeskTable):
    list_name = Column(_("Rating list"), url=lambda row: reverse("period", args=[row.list_name]))
    number = Column(_("Version"))
    signed_by = Column(_("Signed off by"), order_by="signed_by__name")
    published_at = Column(_("Published"), style="short")
    search_fields, search_hint, export_name = ("list_name",), "2024-07", "lists"
