from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

STARTS = {
    "beginner": gettext_lazy("Beginner"),
    "amateur": gettext_lazy("Amateur"),
    "professional": gettext_lazy("Professional"),
}
BANDS = {
    "association-candidate": pgettext_lazy("a ladder band", "Association candidate master"),
    "association-master": pgettext_lazy("a ladder band", "Association master"),
    "league-candidate": pgettext_lazy("a ladder band", "League candidate master"),
    "league-master": pgettext_lazy("a ladder band", "League master"),
    "national-master": pgettext_lazy("a ladder band", "National master"),
    "international-master": pgettext_lazy("a ladder band", "International master"),
    "international-grandmaster": pgettext_lazy("a ladder band", "International grandmaster"),
}


def band_name(code: str) -> str:
    return str(BANDS[code]) if code in BANDS else _("Grade %s player") % code.removeprefix("grade-")
