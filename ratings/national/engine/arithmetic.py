from bisect import bisect_right

from federation.rulebook.rules import Rulebook

PERFECT_SCORE_DIFFERENCE = 800


def rounded(numerator: int, denominator: int) -> int:
    """It rounds half up: 2410.5 is 2411."""
    return (2 * numerator + denominator) // (2 * denominator)


def expectancy(difference: int, rules: Rulebook) -> int:
    """It returns P(d) in hundredths."""
    above_half = bisect_right(rules.expectancy_steps, abs(difference))
    return 50 + above_half if difference >= 0 else 50 - above_half


def player_value(rating: int | None, woman: bool, among_men: bool, rules: Rulebook) -> int:
    """It returns what a player counts as in someone's calculation; `among_men` where that someone is a man."""
    value = rules.provisional(woman) if rating is None else rating
    return max(value, rules.woman_counts_as) if woman and among_men else value


def expectancy_table(rules: Rulebook) -> list[tuple[int, int | None]]:
    """It returns the least and the greatest difference that give 0.50, 0.51 … 1.00."""
    steps = rules.expectancy_steps
    return list(zip((0, *steps), (*(step - 1 for step in steps), None), strict=True))


def table_row(difference: int, rules: Rulebook) -> tuple[int, int | None]:
    return expectancy_table(rules)[bisect_right(rules.expectancy_steps, abs(difference))]


def performance(average: int, half_points: int, games: int, rules: Rulebook) -> int:
    """It returns the rating at which this score is the expected one: the middle of the table's row for it."""
    above_half = rounded(half_points * 50, games) - 50
    least, greatest = expectancy_table(rules)[abs(above_half)]
    difference = PERFECT_SCORE_DIFFERENCE if greatest is None else (least + greatest) // 2
    return average + difference * ((above_half > 0) - (above_half < 0))
