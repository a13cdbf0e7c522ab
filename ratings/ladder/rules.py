"""These rules rate the ladder's games and match its players. Scores are in half points."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from federation.rulebook.rules import Rulebook
from ratings.national.engine.records import WIN
from ratings.pools.rules import game_change, k_at, rounded


class Rung(NamedTuple):
    rating: int
    games: int


class Band(NamedTuple):
    code: str
    lowest: int
    next_code: str | None
    next_lowest: int | None


def is_placed(games: int, rules: Rulebook) -> bool:
    return games >= rules.ladder_placement_games


def k_of(rung: Rung, rules: Rulebook) -> int:
    return k_at(rung.rating, rules.ladder_k) * (1 if is_placed(rung.games, rules) else rules.ladder_placement_factor)


def rate_game(red: Rung, black: Rung, red_score: int, rules: Rulebook) -> tuple[Rung, Rung]:
    def moved(own: Rung, opponent: Rung, score: int) -> Rung:
        change = game_change(own.rating, opponent.rating, score, k_of(own, rules), rules)
        return Rung(max(rounded(own.rating + change), rules.ladder_floor), own.games + 1)

    return moved(red, black, red_score), moved(black, red, WIN - red_score)


def band_of(rating: int, rules: Rulebook) -> Band:
    bands = sorted(rules.ladder_bands.items(), key=lambda band: band[1])
    index = max(bisect_right(bands, rating, key=lambda band: band[1]) - 1, 0)
    return Band(*bands[index], *(bands[index + 1] if index + 1 < len(bands) else (None, None)))


class Waiting(NamedTuple):
    player: int
    rating: int
    seconds: float
    last_opponent: int | None = None


def widened_gap(seconds: float, rules: Rulebook) -> float:
    return rules.ladder_first_gap + rules.ladder_gap_per_second * seconds


def allowed_gap(waiting: Waiting, active: Sequence[int], rules: Rulebook) -> float:
    """`active` is the sorted ratings of everyone who waits or plays, this player included."""
    gap, normal = widened_gap(waiting.seconds, rules), rules.ladder_normal_gap
    if gap <= normal:
        return gap
    others = bisect_right(active, waiting.rating + normal) - bisect_left(active, waiting.rating - normal) - 1
    return gap if others < rules.ladder_few_players else normal


def match(queue: Iterable[Waiting], active: Sequence[int], rules: Rulebook) -> list[tuple[Waiting, Waiting]]:
    """The longest wait chooses first, and takes the nearest rating within its gap.

    The last opponent is the last choice, and none at all until both have waited, unless the two are alone.
    """
    free = sorted(queue, key=lambda each: (each.rating, -each.seconds, each.player))
    taken: set[int] = set()
    pairs = []
    for one in sorted(free, key=lambda each: (-each.seconds, each.player)):
        if one.player in taken:
            continue
        gap = allowed_gap(one, active, rules)
        first = bisect_left(free, one.rating - gap, key=lambda each: each.rating)
        end = bisect_right(free, one.rating + gap, key=lambda each: each.rating)
        best, least = None, (True, inf)
        for other in free[first:end]:
            rematch = one.last_opponent == other.player or other.last_opponent == one.player
            too_soon = rematch and len(active) > 2 and min(one.seconds, other.seconds) < rules.ladder_rematch_seconds
            cost = (rematch, abs(one.rating - other.rating))
            if other is not one and not too_soon and cost < least:
                best, least = other, cost
        if best:
            taken |= {one.player, best.player}
            free.remove(one)
            free.remove(best)
            pairs.append((one, best))
    return pairs
