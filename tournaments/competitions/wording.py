from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "not_admitted.women": _("It is for women and girls."),
    "not_admitted.men": _("It is for men and boys."),
    "not_admitted.no_birth_date": _("It has an age limit, and the register has no birth date for the player."),
    "not_admitted.birth_year": _("The age limit is: %(limit)s."),
    "not_admitted.too_old": _("It is for those born on or after %(day)s."),
    "not_admitted.too_young": _("It is for those born on or before %(day)s."),
    "not_admitted.grade_too_low": _("It begins at %(lowest)s, and the grade is: %(grade)s."),
    "not_admitted.too_high": _("The grade %(grade)s is above the limit, which is %(highest)s."),
    "not_admitted.too_low": _(
        "It begins at %(lowest)s, and the grade is: %(grade)s. "
        "Playing up takes a rating of %(needed)s in this pool, and the rating is %(rating)s."
    ),
}
