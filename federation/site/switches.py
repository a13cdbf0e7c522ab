"""A system that is off is not named or linked to. Its data and its URLs stay. Templates ask `on.SYSTEM`."""

from typing import Any, Literal

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from federation.site.queries import the_federation

System = Literal["national", "open", "ladder", "grades", "rankings"]

SYSTEMS: dict[System, Any] = {
    "national": _("National ratings"),
    "open": _("Open ratings"),
    "ladder": _("Ladder"),
    "grades": _("Amateur grades"),
    "rankings": _("Rankings"),
}


def is_on(system: System | None) -> bool:
    """None stands for what belongs to no system."""
    return system is None or system not in the_federation().systems_off


def _said_if_on(system: System, text: object) -> str:
    return str(text) if is_on(system) else ""


# A field's help text is declared once, and read on each request.
said_if_on = lazy(_said_if_on, str)
