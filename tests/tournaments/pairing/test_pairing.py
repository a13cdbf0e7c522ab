"""Pairing against an exhaustive search that is written from the rules alone."""

from itertools import count
from random import Random

import pytest

from tournaments.pairing import swiss
from tournaments.pairing.colours import coloured
from tournaments.pairing.records import Contender, Method, Pair, UnpairableError
from tournaments.pairing.swiss import pair_swiss
from tournaments.pairing.tables import knockout_round, seeded_bracket


def fault(history):
    return history[-3:] in ("rrr", "bbb") or abs(history.count("r") - history.count("b")) >= 3


def due(history):
    reds, blacks = history.count("r"), history.count("b")
    return "" if not history else "r" if reds < blacks or (reds == blacks and history[-1] == "b") else "b"


def cost(pairs, field):
    """Section 11's first four figures, or None for a pairing that is not allowed."""
    boards = [(field[red], field[black]) for red, black in pairs if black]
    byes = [field[red] for red, black in pairs if not black]
    if any(black.no in red.met for red, black in boards) or any(each.had_bye for each in byes):
        return None
    return (
        sum(fault(red.colours + "r") + fault(black.colours + "b") for red, black in boards),
        sum(each.score for each in byes),
        sum((red.score - black.score) ** 2 for red, black in boards),
        sum(due(red.colours) == due(black.colours) != "" for red, black in boards),
    )


def every_pairing(numbers, field):
    if not numbers:
        yield []
    for other in numbers[1:]:
        ways = [(numbers[0], other), (other, numbers[0])][: 2 if other else 1]
        board = min(ways, key=lambda way: cost([way], field) or ())
        for rest in every_pairing([each for each in numbers[1:] if each != other], field):
            yield [board, *rest]


def play(field, pairs, random):
    """Some games are forfeits, which give no colours."""
    for red, black in pairs:
        points, is_played = random.choice([0, 0, 1, 2, 2]), random.random() > 0.1
        for no, other, colour, scored in ((red, black, "r", points), (black, red, "b", 2 - points))[
            : 2 if black else 1
        ]:
            own = field[no]
            colours, met = own.colours + colour * bool(black and is_played), own.met | {other} - {None}
            field[no] = Contender(no, own.score + (scored if black else 2), met, colours, own.had_bye or not black)


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 100), marks=pytest.mark.slow)])
def test_a_small_field_gets_the_best_pairing_or_none(seeds):
    unpairable = 0
    for random in map(Random, seeds):
        field = {no: Contender(no) for no in range(1, random.randint(4, 10) + 1)}
        for round in count(1):
            present = [each for each in field.values() if round == 1 or random.random() > 0.1]
            numbers = [each.no for each in present] + [None] * (len(present) % 2)
            allowed = [found for each in every_pairing(numbers, field) if (found := cost(each, field))]
            if not allowed:
                with pytest.raises(UnpairableError):
                    pair_swiss(present, round)
                assert len(pair_swiss(present, round, allow_repeats=True)) * 2 == len(numbers)
                unpairable += 1
                break
            method = random.choice(list(Method))
            pairs = pair_swiss(present, round, method)
            assert cost(pairs, field) == min(allowed)
            assert pairs == pair_swiss(present[::-1], round, method)
            scores = [sorted((field[red].score, field[black].score), reverse=True) for red, black in pairs if black]
            assert scores == sorted(scores, reverse=True) and all(black for _red, black in pairs[:-1])
            play(field, pairs, random)
    assert unpairable == len(seeds)


@pytest.mark.parametrize(("size", "exact"), [(61, 10), pytest.param(1001, 320, marks=pytest.mark.slow)])
def test_a_large_field_has_no_repeat_and_no_colour_fault(size, exact, monkeypatch):
    monkeypatch.setattr(swiss, "EXACT_UP_TO", exact)
    random, field = Random(1), {no: Contender(no) for no in range(1, size + 1)}
    for round in range(1, 8):
        pairs = pair_swiss(list(field.values()), round, Method.HALVES)
        assert sorted(no for pair in pairs for no in pair if no) == list(field)
        assert cost(pairs, field)[0] == 0
        play(field, pairs, random)


@pytest.mark.parametrize(
    ("method", "boards"), [("adjacent", "12 43 56 87"), ("halves", "15 62 37 84"), ("fold", "18 72 36 54")]
)
def test_the_first_round(method, boards):
    pairs = pair_swiss([Contender(no) for no in range(1, 10)], 1, Method(method))
    assert pairs == [*(Pair(int(red), int(black)) for red, black in boards.split()), Pair(9, None)]


def test_one_swap_keeps_a_unit_apart():
    field = [Contender(no, unit=unit) for no, unit in enumerate("甲甲乙丙丁戊乙丙", 1)]
    assert pair_swiss(field, 1, keep_units_apart=True) in (
        [(1, 3), (4, 2), (5, 6), (8, 7)],
        [(1, 4), (3, 2), (5, 6), (8, 7)],
    )


@pytest.mark.parametrize(
    ("first", "second", "round", "red"),
    [("rbb", "bb", 4, 2), ("rrbb", "brb", 5, 1),
     ("rb", "r", 3, 1), ("brrb", "rbrb", 5, 2), ("rb", "rb", 3, 1), ("rb", "rb", 4, 2)],
)  # fmt: skip
def test_who_has_red(first, second, round, red):
    assert coloured(Contender(1, colours=first), Contender(2, colours=second), round).red == red


def test_the_best_seeds_meet_last_and_have_the_byes():
    places = seeded_bracket(range(1, 7))
    assert places == [1, None, 4, 5, 2, None, 3, 6]
    assert [set(pair) for pair in knockout_round(places, Random(1))] == [{1, None}, {4, 5}, {2, None}, {3, 6}]
