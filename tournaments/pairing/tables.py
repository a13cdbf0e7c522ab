"""In round robins and knockouts, the pairings follow from the start numbers (docs/reference/competitions.md)."""

from collections.abc import Sequence
from random import Random

from tournaments.crosstable.berger import berger_rounds
from tournaments.pairing.records import Pair


def round_robin(numbers: Sequence[int], double: bool) -> list[list[Pair]]:
    return [[Pair(red, black) for red, black in pairs] for pairs in berger_rounds(numbers, double)]


def knockout_rounds(players: int) -> int:
    return (players - 1).bit_length()


def seeded_bracket(numbers: Sequence[int]) -> list[int | None]:
    """It returns the bracket's places from the top, so that the best seeds meet last and have the byes."""
    seeds = [1]
    while len(seeds) < len(numbers):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return [numbers[seed - 1] if seed <= len(numbers) else None for seed in seeds]


def knockout_round(places: Sequence[int | None], lot: Random) -> list[Pair | None]:
    """Neighbouring places meet. None keeps the place of a match that nobody has reached."""
    pairs: list[Pair | None] = []
    for neighbours in zip(places[::2], places[1::2], strict=True):
        present = [each for each in neighbours if each is not None]
        lot.shuffle(present)
        pairs.append(Pair(present[0], present[1] if present[1:] else None) if present else None)
    return pairs
