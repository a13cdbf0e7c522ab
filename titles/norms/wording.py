from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Article(NamedTuple):
    label: "StrOrPromise"
    anchor: str  # on the rules page


ARTICLES = {
    "norm_category": Article(_("art. 5, 6"), "art-5"),
    "norm_games": Article(_("art. 6"), "art-6-titles"),
    "norm_score": Article(_("art. 6(3)"), "art-6-titles"),
    **dict.fromkeys(
        ("norm_title", "application_events", "application_games", "application_years"), Article(_("art. 10"), "art-10")
    ),
}
WORDINGS = {
    "norm_title": _("The player did not hold the title on the first day."),
    "norm_title.held": _("The player already held this title, or a higher one, on the first day."),
    "norm_category": _("An average of %(average)s is category %(category)s, whose rate is %(rate)s."),
    "norm_category.closed": _(
        "An average of %(average)s is category %(category)s, which gives no norm for this title."
    ),
    "norm_category.low": _("An average of %(average)s is below category 1, so it gives no norm."),
    "norm_games": _("%(games)s games over the board; a norm needs at least %(least)s."),
    "norm_games.struck": _(
        "%(games)s games over the board, and %(struck)s more struck out because an unrated player scored nothing; "
        "a norm needs at least %(least)s."
    ),
    "norm_score": _("%(score)s points; the standard was %(needed)s, from %(working)s."),
    "application_events": _("Events with a valid norm: %(events)s; at least %(least)s are needed."),
    "application_games": _("Games in those norms: %(games)s; at least %(least)s are needed."),
    "application_games.other": _(
        "Games in those norms: %(games)s, and %(more)s more in %(events)s; at least %(least)s are needed."
    ),
    "application_years": _("No event ended more than %(years)s years before %(day)s."),
    "application_years.expired": _("The norm from %(event)s was valid only until %(day)s. Leave it out."),
    "application_norm_lost": _("The norm from %(event)s was lost when the event was worked out again. Leave it out."),
    "application_title": _("The title is not yet held."),
    "application_title.held": _("The player already holds this title, or a higher one."),
    "entry_unknown": _("Not in the register. Correct the name, or add M or F to count the player as unrated."),
    "entry_unknown.id": _("No player has this ID. Correct it, or give the name and the unit."),
    "rate_out_of_range": _("“%(text)s” is not a rate from %(least)s to 100%%. Write it like 76%% or 0.76."),
    "rate_category": _("Category %(category)s belongs here, not “%(text)s”. List them from 1, with no gaps."),
    "rate_missing": _("The rate for %(title)s is missing. Only the lowest categories can be left empty."),
}
