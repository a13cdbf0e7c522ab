"""Findings about a report's track, its versions and its layout."""

from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "period_moved": _(
        "The dates have moved into another half-year. Version %(number)s was for the list %(old)s, "
        "and this one counts for the list %(new)s."
    ),
    "layout_moves_a_result": _(
        "The new tables pair this round otherwise, and it has a result. Clear it, or type the remaining pairings."
    ),
    "unprintable": _("“%(character)s” can't be printed, so PDFs show 〓 instead. Retype it as a standard character."),
    "name_changed.unrated": _("The register has the name %(old)s. An unrated event changes no name there."),
}
