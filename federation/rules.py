"""The rulebook: every figure of the regulation, with its default."""

from dataclasses import dataclass, field
from fractions import Fraction

# For expected scores of 0.51, 0.52 … 1.00: the smallest rating difference that gives each (FIDE's table).
EXPECTANCY_STEPS = (
    4, 11, 18, 26, 33, 40, 47, 54, 62, 69, 77, 84, 92, 99, 107, 114, 122, 130, 138, 146, 154, 163, 171, 180, 189,
    198, 207, 216, 226, 236, 246, 257, 268, 279, 291, 303, 316, 329, 345, 358, 375, 392, 412, 433, 457, 485, 518,
    560, 620, 736,
)  # fmt: skip


@dataclass(frozen=True)
class Rulebook:
    """Stored versions hold every field, so a changed default never reaches an existing federation."""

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

    # Other readings, as likely as ours
    strict_rated_events: bool = False
    host_not_counted: bool = False
    host_exempt: bool = False
    woman_value_on_both_sides: bool = False
    floor_removes: bool = False
    first_rating_by_table: bool = False
    games_from_any_title_event: bool = False

    def floor(self, woman: bool) -> int:
        return self.floor_women if woman else self.floor_men

    def provisional(self, woman: bool) -> int:
        return self.provisional_women if woman else self.provisional_men
