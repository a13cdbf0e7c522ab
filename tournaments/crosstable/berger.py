"""The Berger tables give a round robin's pairings and colours."""

from collections.abc import Sequence


def berger(players: int) -> list[list[tuple[int, int]]]:
    """It returns each round's (red, black) pairs, numbered from 1. In an odd field, whoever is in no pair sits
    that round out."""
    if players < 2:
        return []
    last = players + players % 2
    circle = last - 1  # everyone but the last, who stays put while the others turn
    rounds = []
    for round in range(circle):
        pivot = round * (last // 2) % circle
        pairs = [(last, pivot + 1) if round % 2 else (pivot + 1, last)]
        pairs += [((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, last // 2)]
        rounds.append([pair for pair in pairs if max(pair) <= players])
    return rounds


def berger_rounds(numbers: Sequence[int], double: bool) -> list[list[tuple[int, int]]]:
    """A second cycle swaps the colours. The first then exchanges its last two rounds, so that nobody has one colour
    three times running."""
    rounds = berger(len(numbers))
    if double:
        rounds = [*rounds[:-2], *rounds[-2:][::-1], *([(black, red) for red, black in pairs] for pairs in rounds)]
    return [[(numbers[red - 1], numbers[black - 1]) for red, black in pairs] for pairs in rounds]
