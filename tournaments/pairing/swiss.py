"""A Swiss round is paired as docs/reference/competitions.md says."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from tournaments.pairing.colours import colour_cost, coloured
from tournaments.pairing.matching import Cost, Edge, cheapest_matching
from tournaments.pairing.records import Contender, Method, Pair, UnpairableError

# Up to this size every two players are considered, so the pairing is the best there is.
EXACT_UP_TO = 320
# In a larger field each is joined to this many neighbours, and to a few around the method's own opponent.
NEIGHBOURS, AROUND_THE_METHOD = 24, 4


def pair_swiss(
    field: Sequence[Contender],
    round: int,
    method: Method = Method.ADJACENT,
    keep_units_apart: bool = False,
    allow_repeats: bool = False,
) -> list[Pair]:
    """It returns the boards in order, and the bye last. With `allow_repeats`, as few opponents and byes repeat as
    can be."""
    if round == 1:
        return _first_round(sorted(field, key=lambda each: each.no), method, keep_units_apart)
    return _later_round(
        sorted(field, key=lambda each: (-each.score, each.no)), round, method, keep_units_apart, allow_repeats
    )


def _opponent_by_method(position: int, size: int, method: Method) -> int:
    """It works among `size` players, counted from 0. The last of an odd number has none, and is given himself."""
    even = size - size % 2
    if position >= even:
        return position
    if method is Method.HALVES:
        return (position + even // 2) % even
    return even - 1 - position if method is Method.FOLD else position ^ 1


def _first_round(field: Sequence[Contender], method: Method, keep_units_apart: bool) -> list[Pair]:
    size = len(field) - len(field) % 2
    planned = [_opponent_by_method(position, size, method) for position in range(size)]
    pairs = [(one, other) for one, other in enumerate(planned) if one < other]

    def cost(one: int, other: int) -> Cost:
        same_unit = bool(field[one].unit) and field[one].unit == field[other].unit
        return same_unit, planned[one] != other, abs(planned[one] - other) + abs(planned[other] - one)

    if keep_units_apart and any(cost(*pair)[0] for pair in pairs):
        pairs = _best_pairs(size, planned, cost, faults_in=1)
    boards = [(field[one].no, field[other].no)[:: -1 if index % 2 else 1] for index, (one, other) in enumerate(pairs)]
    return [*(Pair(*board) for board in boards), *(Pair(each.no, None) for each in field[size:])]


def _later_round(
    field: Sequence[Contender], round: int, method: Method, keep_units_apart: bool, allow_repeats: bool
) -> list[Pair]:
    """`field` is in the order of the table. In an odd one, a further place stands for the bye."""
    bye, planned = len(field), _planned_in_score_groups(field, method)

    def cost(one: int, other: int) -> Cost | None:
        upper = field[one]
        if other == bye:
            figures = (upper.had_bye, 0, upper.score, 0, False, 0, 0, bye - one)
        else:
            lower = field[other]
            faults, same_due = colour_cost(upper.colours, lower.colours)
            if difference := upper.score - lower.score:
                # Floats go low in the table, to near neighbours, and not to those who have just had one.
                floats, distance = upper.score + 8 * (upper.floated + lower.floated), other - one
            else:
                floats, distance = 0, abs(planned[one] - other)
            are_mates = keep_units_apart and bool(upper.unit) and upper.unit == lower.unit
            figures = (lower.no in upper.met, faults, 0, difference**2, are_mates, same_due, floats, distance)
        return figures if allow_repeats or not figures[0] else None

    size = bye + bye % 2
    pairs = _best_pairs(size, planned, cost, faults_in=2)
    if 2 * len(pairs) < size:
        raise UnpairableError
    boards = [(field[one], field[other]) for one, other in pairs if other != bye]
    boards.sort(key=lambda board: (-board[0].score, -board[1].score))
    byes = [Pair(field[one].no, None) for one, other in pairs if other == bye]
    return [*(coloured(one, other, round) for one, other in boards), *byes]


def _planned_in_score_groups(field: Sequence[Contender], method: Method) -> list[int]:
    planned: list[int] = []
    for _score, group in groupby(field, key=lambda each: each.score):
        start, size = len(planned), len(list(group))
        planned += [start + _opponent_by_method(position, size, method) for position in range(size)]
    return planned


def _best_pairs(
    size: int, planned: Sequence[int], cost: Callable[[int, int], Cost | None], faults_in: int
) -> list[Edge]:
    """The first `faults_in` figures of a cost are faults. Whoever is left with one, or unpaired, may meet anyone."""
    open_to_all = set(range(size)) if size <= EXACT_UP_TO else set(range(len(planned), size))
    while True:
        edges = sorted(set(_candidates(size, planned, open_to_all)))
        costs = {edge: figures for edge in edges if (figures := cost(*edge)) is not None}
        pairs = cheapest_matching(size, costs)
        content = {each for pair in pairs if not any(costs[pair][:faults_in]) for each in pair}
        if not (troubled := set(range(size)) - content - open_to_all):
            return pairs
        open_to_all |= troubled


def _candidates(size: int, planned: Sequence[int], open_to_all: set[int]) -> Iterator[Edge]:
    for one in range(size):
        if one in open_to_all:
            others = [*range(size)]
        else:
            around = range(planned[one] - AROUND_THE_METHOD, planned[one] + AROUND_THE_METHOD + 1)
            others = [*range(one + 1, one + 1 + NEIGHBOURS), *around]
        yield from ((min(one, other), max(one, other)) for other in others if other != one and 0 <= other < size)
