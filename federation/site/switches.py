"""A system that is off leaves the menus, the first page and the desks. Its data and its addresses stay."""

from typing import Literal

from django.utils.translation import gettext_lazy as _

from federation.site.queries import the_federation

System = Literal["national", "open", "ladder", "grades", "rankings"]

SYSTEMS = {
    "national": _("National ratings"),
    "open": _("Open ratings"),
    "ladder": _("Ladder"),
    "grades": _("Amateur grades"),
    "rankings": _("Rankings"),
}


def is_on(system: System | None) -> bool:
    """None stands for what belongs to no system."""
    return system is None or system not in the_federation().systems_off
