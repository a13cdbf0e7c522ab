"""This seeded simulation runs the ladder's own rules. docs/reference/ladder.md gives its method and figures."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from federation.rulebook.rules import Rulebook
from ratings.ladder.rules import Rung, Waiting, match, rate_game
from ratings.national.engine.records import DRAW, LOSS, WIN
from ratings.pools.rules import expected

MEAN, SPREAD = 1200, 350
GAME_SECONDS, PAUSE_SECONDS = (600, 1200), (5, 60)
WARM_UP, EVENING = 1800, 3 * 3600
MAX_DRAWS = 0.2


class Evening(NamedTuple):
    waits: list[int]
    gaps: list[int]
    rematches: int


def percentile(values: Sequence[int], percent: int) -> int:
    return sorted(values)[min(len(values) * percent // 100, len(values) - 1)]


def _strength(random: Random, rules: Rulebook) -> int:
    return max(round(random.gauss(MEAN, SPREAD)), rules.ladder_floor)


def evenings(players: int, count: int, rules: Rulebook, seed: int) -> Evening:
    """It returns everyone joins the queue, plays, pauses and joins again. Matching runs once a second."""
    random, waits, gaps, rematches = Random(seed), [], [], 0
    for _evening in range(count):
        ratings = [_strength(random, rules) for _player in range(players)]
        active, arrivals = sorted(ratings), defaultdict(list)
        since: dict[int, int] = {}
        last: dict[int, int] = {}
        for player in range(players):
            arrivals[random.randrange(GAME_SECONDS[0])].append(player)
        for now in range(EVENING):
            since |= dict.fromkeys(arrivals.pop(now, ()), now)
            if len(since) < 2:
                continue
            queue = [Waiting(key, ratings[key], now - joined, last.get(key)) for key, joined in since.items()]
            for one, other in match(queue, active, rules):
                if now >= WARM_UP:
                    waits += [int(one.seconds), int(other.seconds)]
                    gaps.append(abs(one.rating - other.rating))
                    rematches += one.last_opponent == other.player
                end = now + random.randint(*GAME_SECONDS)
                for player, opponent in ((one.player, other.player), (other.player, one.player)):
                    del since[player]
                    last[player] = opponent
                    arrivals[end + random.randint(*PAUSE_SECONDS)].append(player)
    return Evening(waits, gaps, rematches)


def placement_errors(newcomers: int, games: int, start: str | None, rules: Rulebook, seed: int) -> list[int]:
    """It says how far each ends from their strength. With no `start`, each picks the nearest. Opponents are rated
    truly."""
    random, errors = Random(seed), []
    for strength in [_strength(random, rules) for _newcomer in range(newcomers)]:
        nearest = min((abs(rating - strength), rating) for rating in rules.ladder_starts.values())[1]
        own = Rung(rules.ladder_starts[start] if start else nearest, 0)
        for _game in range(games):
            gap = random.randint(-rules.ladder_first_gap, rules.ladder_first_gap)
            opponent = Rung(max(own.rating + gap, rules.ladder_floor), rules.ladder_placement_games)
            chance = expected(strength, opponent.rating, rules)
            half_draws, roll = MAX_DRAWS * min(chance, 1 - chance), random.random()
            score = WIN if roll < chance - half_draws else DRAW if roll < chance + half_draws else LOSS
            own = rate_game(own, opponent, score, rules)[0]
        errors.append(abs(own.rating - strength))
    return errors
