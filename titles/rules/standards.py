"""A field's category decides the score that it asks for (art. 5, 6). Scores are in half points."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from federation.rulebook.rules import Rulebook
from ratings.national.engine.arithmetic import expectancy, player_value, rounded

# The open title and the women's title of each level of event.
TITLES_OF_LEVEL = {"grandmaster": ("grandmaster", "woman-grandmaster"), "master": ("master", "woman-master")}
NORM_TITLES = tuple(title for pair in TITLES_OF_LEVEL.values() for title in pair)
WOMENS_TITLES = frozenset(womens for _open, womens in TITLES_OF_LEVEL.values())


@dataclass(frozen=True)
class Member:
    rating: int | None  # on the list in force
    woman: bool


@dataclass(frozen=True)
class Rates:
    """With neither a flat rate nor a table, the rates follow from the rulebook's targets."""

    flat: Fraction | None = None
    # For each title, from category 1. None gives no norm, and the last entry serves every higher category.
    table: Mapping[str, tuple[Fraction | None, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Standard:
    title: str
    average: int
    category: int  # 0 is below the first
    rate: Fraction | None  # None where the category gives no norm


def field_average(members: Sequence[Member], title: str, rules: Rulebook) -> int:
    """It returns Ra. For an open title a woman counts as in a man's calculation."""
    is_open = title not in WOMENS_TITLES
    return rounded(sum(player_value(member.rating, member.woman, is_open, rules) for member in members), len(members))


def lowest_rating(category: int, title: str, rules: Rulebook) -> int:
    first = rules.first_category_women if title in WOMENS_TITLES else rules.first_category_open
    return first + (category - 1) * rules.category_width


def category_of(average: int, title: str, rules: Rulebook) -> int:
    return max((average - lowest_rating(1, title, rules)) // rules.category_width + 1, 0)


def rate_of(category: int, title: str, rates: Rates, rules: Rulebook) -> Fraction | None:
    if category < 1:
        return None
    if rates.flat:
        return rates.flat
    if column := rates.table.get(title):
        return column[min(category, len(column)) - 1]
    expected = expectancy(rules.norm_targets[title] - lowest_rating(category, title, rules), rules)
    return max(Fraction(expected, 100), rules.least_rate)


def standard_score(rate: Fraction, games: int, rules: Rulebook) -> int:
    """Art. 6(3): a small fraction is dropped, a middling one counts ½ and a large one 1."""
    whole, fraction = divmod(rate * games, 1)
    return 2 * whole + (fraction >= rules.half_point_from) + (fraction >= rules.whole_point_from)


def standard_of(members: Sequence[Member], title: str, rates: Rates, rules: Rulebook) -> Standard:
    average = field_average(members, title, rules)
    category = category_of(average, title, rules)
    return Standard(title, average, category, rate_of(category, title, rates, rules))


def standards_of(members: Sequence[Member], level: str, rates: Rates, rules: Rulebook) -> dict[str, Standard]:
    return {title: standard_of(members, title, rates, rules) for title in TITLES_OF_LEVEL[level]}


def titles_measured(woman: bool, mixed: bool, level: str) -> tuple[str, ...]:
    """A man is measured for the open title. A woman for the women's, and in a mixed field for the open one as well."""
    open_title, womens = TITLES_OF_LEVEL[level]
    if not woman:
        return (open_title,)
    return (open_title, womens) if mixed else (womens,)


def titles_at_stake(members: Iterable[Member], level: str) -> list[str]:
    sexes = {member.woman for member in members}
    return [title for title in TITLES_OF_LEVEL[level] if (title in WOMENS_TITLES) in sexes]


def percent(rate: Fraction | None) -> str:
    if rate is None:
        return "—"
    whole, hundredths = divmod(rounded(rate.numerator * 10_000, rate.denominator), 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".") + "%"


def decimal(value: Fraction) -> str:
    return percent(value / 100).removesuffix("%")
