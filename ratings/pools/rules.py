"""These rules rate open events, and the ladder shares their Elo formula. Scores are in half points."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from enum import StrEnum
from math import floor
from typing import NamedTuple

from federation.rulebook.rules import Rulebook
from ratings.national.engine.records import WIN, PlayedGame


class Pool(StrEnum):
    STANDARD = "open-standard"
    RAPID = "open-rapid"
    BLITZ = "open-blitz"


class PoolStanding(NamedTuple):
    rating: int
    peak: int


class PoolOutcome(NamedTuple):
    before: int
    after: int
    peak: int  # after the event
    k: int
    games: int
    score: int

    @property
    def change(self) -> int:
        return self.after - self.before


def pool_of(minutes: int, increment: int, rules: Rulebook) -> Pool:
    seconds = 60 * minutes + increment * rules.open_increment_moves
    if seconds >= 60 * rules.open_standard_minutes:
        return Pool.STANDARD
    return Pool.BLITZ if seconds <= 60 * rules.open_blitz_minutes else Pool.RAPID


def graded_start(level: int, title_levels: Mapping[str, int], rules: Rulebook) -> int:
    """A title that the rulebook doesn't name starts like the nearest one at or below its level."""
    named = [(title_levels[code], start) for code, start in rules.open_starts.items() if code in title_levels]
    return max((each for each in named if each[0] <= level), default=(0, rules.open_start_ungraded))[1]


def ungraded_start(born: date | None, first_day: date, rules: Rulebook) -> int:
    """`first_day` is that of the player's first open event. Without a birth date, nobody counts as an adult."""
    of_age = born and (born.year + rules.open_adult_age, born.month, born.day) <= first_day.timetuple()[:3]
    return rules.open_start_adult if of_age else rules.open_start_ungraded


def k_at(rating: int, table: Mapping[int, int]) -> int:
    return table[max((lowest for lowest in table if lowest <= rating), default=min(table))]


def expected(own: int, opponent: int, rules: Rulebook) -> float:
    return 1 / (1 + 10 ** min((opponent - own) / rules.open_scale, 100))


def game_change(own: int, opponent: int, score: int, k: int, rules: Rulebook) -> float:
    return k * (score / WIN - expected(own, opponent, rules))


def rounded(rating: float) -> int:
    """It rounds half up. Expectations can cancel to an exact half, which a float would miss by a hair."""
    return floor(round(rating, 9) + 0.5)


def rate_event(
    games: Iterable[PlayedGame], before: Mapping[int, PoolStanding], rules: Rulebook
) -> dict[int, PoolOutcome]:
    """Ratings stand still during the event. Its changes are summed, and the result is rounded."""
    played = defaultdict(list)
    for red, black, score, *_ in games:
        played[red].append((before[black].rating, score))
        played[black].append((before[red].rating, WIN - score))
    outcomes = {}
    for player, own in played.items():
        rating, peak = before[player]
        k = k_at(peak, rules.open_k)
        after = rounded(rating + sum(game_change(rating, opponent, score, k, rules) for opponent, score in own))
        outcomes[player] = PoolOutcome(rating, after, max(peak, after), k, len(own), sum(score for _, score in own))
    return outcomes


def order_of(last_day: date, first_day: date, code: str) -> str:
    """It sorts by last day, first day, then code. It is all digits, so that no database's collation sorts it
    otherwise."""
    return f"{last_day:%Y%m%d}{first_day:%Y%m%d}" + "".join(f"{byte:03}" for byte in code.encode())


class Admission(StrEnum):
    IN_RANGE = "in-range"
    PLAYS_UP = "plays-up"
    TOO_LOW = "too-low"
    TOO_HIGH = "too-high"


def admission(level: int, rating: int, lowest: int, highest: int, lowest_start: int) -> Admission:
    """It says whether a section admits a player. Grades are levels, with 0 for none."""
    if level > highest:
        return Admission.TOO_HIGH
    if level >= lowest:
        return Admission.IN_RANGE
    return Admission.PLAYS_UP if rating >= lowest_start else Admission.TOO_LOW
