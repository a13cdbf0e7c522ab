from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "not_admitted.women": _("This section is for women and girls."),
    "not_admitted.men": _("This section is for men and boys."),
    "not_admitted.no_birth_date": _(
        "This section has an age limit, and the register has no birth date for the player."
    ),
    "not_admitted.too_old": _("This section is for those born on or after %(day)s."),
    "not_admitted.too_young": _("This section is for those born on or before %(day)s."),
    "not_admitted.grade_too_low": _("This section begins at %(lowest)s, and the grade is: %(grade)s."),
    "not_admitted.too_high": _("The grade %(grade)s is above this section, which ends at %(highest)s."),
    "not_admitted.too_low": _(
        "This section begins at %(lowest)s, and the grade is: %(grade)s. "
        "Playing up takes a rating of %(needed)s in this pool, and the rating is %(rating)s."
    ),
}
