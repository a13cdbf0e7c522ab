"""Findings about a report as a version of its event."""

from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "period_moved": _(
        "The dates have moved into another half-year. Version %(number)s was for the list %(old)s, "
        "and this one counts for the list %(new)s."
    ),
    "name_changed.unrated": _("The register has the name %(old)s. An unrated event changes no name there."),
}
