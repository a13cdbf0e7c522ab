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
    "start_number": _("“%(text)s” is not a start number, or is used twice."),
    "pairing.repeat": _("%(red)s and %(black)s have already been paired."),
    "pairing.second_bye": _("%(name)s has already had a bye."),
    "pairing.bye_not_lowest": _("%(name)s has the bye, though someone with fewer points could."),
    "pairing.colour_fault": _("%(name)s has one colour three times running, or three more times than the other."),
    "pairing.colours": _("By the rules %(black)s has Red, not %(red)s."),
    "pairing.scores_apart": _("The scores on these boards lie further apart than they need to."),
    "pairing.off_the_table": _("%(red)s and %(black)s are not paired by the table of this round."),
    "name_changed.unrated": _("The register has the name %(old)s. An unrated event changes no name there."),
}
