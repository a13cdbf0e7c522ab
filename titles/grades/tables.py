from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.web.tables import Column, DeskTable


class GradeEventTable(DeskTable):
    name = Column(_("Event"), url=lambda row: reverse("promotions", args=[row.pk]))
    last_day = Column(_("Last day"), style="short")
    grades_up_to = Column(
        _("Awards grades up to"), order_by="grades_up_to__level", template="titles/grades/ceiling_cell.html"
    )
    proposed = Column(_("Promotions to award"), empty_values=(0,), tag=lambda row: "applied")
    search_fields, search_hint, export_name = ("name",), _("Search all open events"), "grade-events"
