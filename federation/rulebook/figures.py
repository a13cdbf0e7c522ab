"""Each figure has its label here, in the order of the pages."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from federation.site.switches import System, is_on

READING, ASSUMED = _("our reading"), _("to be confirmed")


@dataclass(frozen=True)
class Figure:
    name: str
    label: Any
    mark: Any = ""  # where the regulation's text doesn't settle it


SCALE = Figure("open_scale", _("Rating difference at which the odds are 10 to 1"))
SWITCHES = (
    Figure(
        "strict_rated_events",
        _("Strict rated events: the limits on the field's size and on unrated players are errors for every event"),
    ),
    Figure("host_not_counted", _("Host not counted: the host unit doesn't count toward the fewest units")),
    Figure("host_exempt", _("Host exempt: outside title events, the host unit may have more than the largest share")),
    Figure(
        "woman_value_on_both_sides",
        _("Both sides: in her games against men, a woman counts as at least that value in her own calculation too"),
    ),
    Figure("floor_removes", _("Floor removes: a rating below the public list's floor is lost")),
    Figure(
        "first_rating_by_table",
        _("First rating by table: the opponents' average plus the table's difference for the score"),
    ),
    Figure(
        "games_from_any_title_event",
        _("Games from any title event: an application's games may also come from events without a norm"),
    ),
)
OPEN, LADDER = _("Open ratings"), _("The ladder")
SECTIONS = {
    _("The public list (art. 2)"): (
        Figure("floor_men", _("Men are listed from")),
        Figure("floor_women", _("Women are listed from")),
    ),
    _("Which events count (art. 4, 6, 7)"): (
        Figure("small_field", _("A small field has at most")),
        Figure("rated_share", _("Least share rated, in a small field or a round robin")),
        Figure("all_rated_below", _("Everyone must be rated in a round robin of fewer than")),
        Figure("min_units", _("Fewest units")),
        Figure("unit_share", _("Largest share of one unit")),
        Figure("min_arbiters", _("Fewest senior arbiters")),
        Figure("arbiter_grade", _("Lowest grade of a senior arbiter")),
        Figure("min_players", _("Fewest players in a title event")),
        Figure("unrated_share", _("Largest share unrated in a title event")),
        Figure("entrant_titles", _("Lowest title of an entrant, by title event"), READING),
        Figure("report_days", _("Days to send the report")),
    ),
    _("The rating (art. 8, 9, 11)"): (
        Figure("provisional_men", _("Provisional rating, men")),
        Figure("provisional_women", _("Provisional rating, women")),
        Figure("woman_counts_as", _("In a man's calculation, a woman counts as at least"), READING),
        Figure("k_new", _("K of a newcomer")),
        Figure("k_established", _("K of an established player")),
        Figure("k_top", _("K at the top")),
        Figure("k_top_rating", _("The top begins at a peak of")),
        Figure("new_events", _("A newcomer has had fewer events than"), READING),
        Figure("new_games", _("A newcomer has had fewer games than"), READING),
        Figure("first_rating_games", _("Fewest games for a first rating"), ASSUMED),
        Figure("first_rating_share", _("Least score for a first rating")),
        Figure("first_rating_bonus", _("First rating: points for each point over half the games"), READING),
        Figure("deductions", _("Deduction, by idle periods"), READING),
        Figure("removal_periods", _("Idle periods until removal"), READING),
        Figure("lifts", _("Lift, by title won by placing")),
        Figure("expectancy_steps", _("Least rating difference for an expected score of 0.51, 0.52 … 1.00"), ASSUMED),
        Figure("engine_version", _("Version of the calculation")),
    ),
    _("Titles (art. 5, 6, 10)"): (
        Figure("first_category_open", _("Category 1 of an open title starts at"), ASSUMED),
        Figure("first_category_women", _("Category 1 of a women's title starts at"), ASSUMED),
        Figure("category_width", _("Width of a category"), ASSUMED),
        Figure("norm_targets", _("Target rating of the default rates, by title"), ASSUMED),
        Figure("least_rate", _("Lowest default rate"), ASSUMED),
        Figure("half_point_from", _("A standard score's fraction counts ½ from")),
        Figure("whole_point_from", _("A standard score's fraction counts 1 from")),
        Figure("norm_games", _("Fewest games in a norm"), ASSUMED),
        Figure("application_events", _("Fewest events in an application")),
        Figure("application_games", _("Fewest games among an application's norms"), READING),
        Figure("norm_years", _("Years for which a norm is valid")),
        Figure("expiry_warning_months", _("Months of warning before a norm expires"), ASSUMED),
        Figure("notice_days", _("Days of a public notice period"), ASSUMED),
    ),
    OPEN: (
        Figure("open_standard_minutes", _("The standard pool: minutes for each side, at least")),
        Figure("open_blitz_minutes", _("The blitz pool: minutes for each side, at most")),
        Figure("open_increment_moves", _("Moves for which the increment counts toward a side's time"), ASSUMED),
        Figure("open_starts", _("Starting rating, by grade"), ASSUMED),
        Figure("open_start_ungraded", _("Starting rating with no grade")),
        Figure("open_start_adult", _("Starting rating of an adult with no grade")),
        Figure("open_adult_age", _("An adult's age on the first day of the first open event, at least")),
        Figure("open_k", _("K, from each highest rating ever held")),
        SCALE,
    ),
    LADDER: (
        Figure("ladder_starts", _("The starts that a newcomer chooses from")),
        Figure("ladder_k", _("K, from each rating"), ASSUMED),
        Figure("ladder_floor", _("No rating falls below"), ASSUMED),
        Figure("ladder_placement_games", _("Placement games")),
        Figure("ladder_placement_factor", _("In a placement game, K is multiplied by"), ASSUMED),
        Figure("ladder_bands", _("Lowest rating of each band")),
        Figure("ladder_first_gap", _("Rating gap allowed at once"), ASSUMED),
        Figure("ladder_gap_per_second", _("Each second of waiting widens the gap by"), ASSUMED),
        Figure("ladder_normal_gap", _("The gap normally stops at")),
        Figure("ladder_few_players", _("It widens further if the active players within it are fewer than"), ASSUMED),
        Figure("ladder_rematch_seconds", _("Seconds before a rematch, unless the two are alone"), ASSUMED),
        SCALE,
    ),
    _("Switches: other readings"): SWITCHES,
}
FIGURES = {figure.name: figure for section in SECTIONS.values() for figure in section}
# These figures are not only the national regulation's. One that names no system holds for every kind of competition.
SHARED: dict[str, tuple[System | None, ...]] = {"report_days": (None,), "notice_days": ("national", "grades")}


def sections_in_use() -> dict[Any, list[Figure]]:
    """The figures of a system that is off are left out, and one that two sections share is shown in the first."""
    shown: dict[Figure, Any] = {}
    for heading, figures in SECTIONS.items():
        system: System = "open" if heading is OPEN else "ladder" if heading is LADDER else "national"
        for figure in figures:
            if any(map(is_on, SHARED.get(figure.name, [system]))):
                shown.setdefault(figure, heading)
    return {heading: [figure for figure in shown if shown[figure] is heading] for heading in shown.values()}
