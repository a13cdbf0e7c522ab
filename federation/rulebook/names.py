from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from federation.register.models import Arbiter
from federation.register.queries.titles import title_names
from federation.rulebook.rules import LADDER_BANDS

ENGINE_VERSIONS = {1: gettext_lazy("Version 1: the original calculation")}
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


def key_names(figure: str) -> Mapping[str, object]:
    """It is for a table that is keyed by codes."""
    if figure == "ladder_bands":
        return {code: band_name(code) for code in LADDER_BANDS}
    return STARTS if figure == "ladder_starts" else title_names()


def value_names(figure: str) -> Mapping[Any, object]:
    """The result is empty for a figure whose values are not codes."""
    if figure == "entrant_titles":
        return title_names()
    if figure == "arbiter_grade":
        return dict(Arbiter.Grade.choices)
    return ENGINE_VERSIONS if figure == "engine_version" else {}
