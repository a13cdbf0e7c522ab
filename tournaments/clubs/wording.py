from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "not_admitted.too_high": _("The grade %(grade)s is above this section, which ends at %(highest)s."),
    "not_admitted.too_low": _(
        "This section begins at %(lowest)s, and the grade is: %(grade)s. "
        "Playing up takes a rating of %(needed)s in this pool, and the rating is %(rating)s."
    ),
}
