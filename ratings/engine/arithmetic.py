from bisect import bisect_right

from federation.rules import Rulebook


def rounded(numerator: int, denominator: int) -> int:
    """Half up: 2410.5 is 2411."""
    return (2 * numerator + denominator) // (2 * denominator)


def expectancy(difference: int, rules: Rulebook) -> int:
    """P(d) in hundredths."""
    above_half = bisect_right(rules.expectancy_steps, abs(difference))
    return 50 + above_half if difference >= 0 else 50 - above_half


def player_value(rating: int | None, woman: bool, among_men: bool, rules: Rulebook) -> int:
    """What a player counts as in someone's calculation; `among_men` where that someone is a man."""
    value = rules.provisional(woman) if rating is None else rating
    return max(value, rules.woman_counts_as) if woman and among_men else value
