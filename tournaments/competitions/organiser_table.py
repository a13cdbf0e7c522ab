from django.utils.translation import gettext_lazy as _

from federation.web.tables import Buttons, Column, DeskTable


class OrganiserTable(DeskTable):
    name = Column(_("Name"))
    username = Column(_("Username"))
    is_trusted = Column(_("Trusted"), tag=lambda row: "approved")
    buttons = Buttons("tournaments/competitions/trust_button.html")
    search_fields, search_hint, export_name = ("name", "username"), _("Name"), "organisers"
