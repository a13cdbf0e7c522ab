"""The rulebook holds every figure of the regulation, with its default."""

from dataclasses import dataclass, field
from fractions import Fraction

# For expected scores of 0.51, 0.52 … 1.00: the smallest rating difference that gives each (FIDE's table).
EXPECTANCY_STEPS = (
    4, 11, 18, 26, 33, 40, 47, 54, 62, 69, 77, 84, 92, 99, 107, 114, 122, 130, 138, 146, 154, 163, 171, 180, 189,
    198, 207, 216, 226, 236, 246, 257, 268, 279, 291, 303, 316, 329, 345, 358, 375, 392, 412, 433, 457, 485, 518,
    560, 620, 736,
)  # fmt: skip

OPEN_STARTS = {f"grade-{grade}": 1800 - 50 * grade for grade in range(16, 0, -1)} | {
    "candidate-master": 1850, "association-master": 1950, "master": 2050, "grandmaster": 2150,
}  # fmt: skip
LADDER_BANDS = {f"grade-{grade}": 1600 - 100 * grade for grade in range(15, 0, -1)} | {
    "association-candidate": 1600, "association-master": 1700, "league-candidate": 1800, "league-master": 1950,
    "national-master": 2100, "international-master": 2300, "international-grandmaster": 2500,
}  # fmt: skip


@dataclass(frozen=True)
class Rulebook:
    """Stored versions hold all the regulation's figures, so a changed default reaches no existing federation."""

    # The public list (art. 2)
    floor_men: int = 2301
    floor_women: int = 2101

    # Which events count (art. 4, 6)
    small_field: int = 12
    rated_share: Fraction = Fraction(2, 3)
    all_rated_below: int = 10
    min_units: int = 4
    unit_share: Fraction = Fraction(1, 3)
    min_arbiters: int = 2
    arbiter_grade: str = "national"
    min_players: int = 12
    unrated_share: Fraction = Fraction(1, 5)
    entrant_titles: dict[str, str] = field(default_factory=lambda: {"master": "grade-1", "grandmaster": "master"})

    # The report (art. 7)
    report_days: int = 14

    # The rating (art. 8, 9)
    expectancy_steps: tuple[int, ...] = EXPECTANCY_STEPS
    provisional_men: int = 2300
    provisional_women: int = 2100
    woman_counts_as: int = 2300
    k_new: int = 25
    k_established: int = 15
    k_top: int = 10
    k_top_rating: int = 2500
    new_events: int = 3
    new_games: int = 30
    first_rating_games: int = 5
    first_rating_share: Fraction = Fraction(1, 2)
    first_rating_bonus: int = 25

    # Inactivity (art. 2): the deduction at each count of idle periods
    deductions: dict[int, int] = field(default_factory=lambda: {4: 20, 6: 50})
    removal_periods: int = 8

    # Categories and norms (art. 5, 6)
    first_category_open: int = 2251
    first_category_women: int = 2051
    category_width: int = 25
    norm_targets: dict[str, int] = field(
        default_factory=lambda: {"grandmaster": 2600, "master": 2450, "woman-grandmaster": 2400, "woman-master": 2250}
    )
    least_rate: Fraction = Fraction(1, 2)
    half_point_from: Fraction = Fraction(1, 10)
    whole_point_from: Fraction = Fraction(3, 5)
    norm_games: int = 7

    # Applications (art. 10)
    application_events: int = 2
    application_games: int = 18
    norm_years: int = 4
    expiry_warning_months: int = 6
    notice_days: int = 7

    # Titles won by placing (art. 11)
    lifts: dict[str, int] = field(
        default_factory=lambda: {"grandmaster": 2550, "master": 2450, "woman-grandmaster": 2350, "woman-master": 2250}
    )

    # Open ratings. A table of K gives its value from each peak rating.
    open_standard_minutes: int = 60
    open_blitz_minutes: int = 10
    open_increment_moves: int = 60
    open_starts: dict[str, int] = field(default_factory=OPEN_STARTS.copy)
    open_start_ungraded: int = 1000
    open_start_adult: int = 1450
    open_adult_age: int = 18
    open_k: dict[int, int] = field(default_factory=lambda: {0: 50, 2000: 25, 2400: 15})
    open_scale: int = 400

    # The ladder
    ladder_starts: dict[str, int] = field(
        default_factory=lambda: {"beginner": 400, "amateur": 1000, "professional": 1600}
    )
    ladder_k: dict[int, int] = field(default_factory=lambda: {0: 40, 1600: 30, 2100: 20})
    ladder_floor: int = 100
    ladder_placement_games: int = 8
    ladder_placement_factor: int = 3
    ladder_bands: dict[str, int] = field(default_factory=LADDER_BANDS.copy)
    ladder_first_gap: int = 50
    ladder_gap_per_second: int = 5
    ladder_normal_gap: int = 200
    ladder_few_players: int = 10
    ladder_rematch_seconds: int = 60

    # Other readings, as likely as ours
    strict_rated_events: bool = False
    host_not_counted: bool = False
    host_exempt: bool = False
    woman_value_on_both_sides: bool = False
    floor_removes: bool = False
    first_rating_by_table: bool = False
    games_from_any_title_event: bool = False

    # The version of the national engine. Rulebooks from before this figure lack it, so its default stays 1.
    engine_version: int = 1

    def floor(self, woman: bool) -> int:
        return self.floor_women if woman else self.floor_men

    def provisional(self, woman: bool) -> int:
        return self.provisional_women if woman else self.provisional_men
