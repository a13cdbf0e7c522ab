"""The entry check's advice meets all the conditions together, and no smaller change does."""

from dataclasses import replace
from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from federation.core.wording import in_words
from federation.rulebook.rules import Rulebook
from tests.world import text_of
from tournaments.checks.advice import Terms, least_change, with_advice
from tournaments.checks.eligibility import Member

PLAIN, MASTER = Terms(False, Rulebook()), Terms(False, Rulebook(), "", "grade-1", 1)
UNITS = ["江苏", "上海", "广东", "北京", "浙江"]
NEW_UNITS = ["甲", "乙", "丙", "丁"]


def field(*sizes, unrated=0):
    units = [unit for unit, size in zip(UNITS, sizes, strict=False) for _each in range(size)]
    return [Member(f"棋手{no}", unit, no > unrated, 1) for no, unit in enumerate(units, 1)]


def advice(members, terms):
    return [in_words(each.remedy).partition(": ")[2] for each in with_advice(members, terms) if each.remedy]


def passes(members, terms):
    return not any(condition.blocks for condition in terms.conditions(members))


@pytest.mark.parametrize(
    ("members", "terms", "words"),
    [
        (field(5, 4, 2, 1), PLAIN, "take out 1, say 棋手5（江苏）, and add rated players, 1, bringing no unit over 4."),
        (field(5, 4, 2, 2), PLAIN, "take out 1, say 棋手5（江苏）."),
        (field(3, 3, 3, 2), MASTER, "add rated players, 1, bringing no unit over 4."),
        (field(4, 4, 4), PLAIN, "add rated players, 1, bringing no unit over 4. New units among them: at least 1."),
        (field(3, 3, 3, 3, 1, unrated=3), MASTER, "take out 1, say 棋手3（江苏）."),
        (field(2, 2, 2, 2), PLAIN, "add rated players, 4, bringing no unit over 4."),
    ],
)
def test_one_piece_of_advice_for_the_whole_field(members, terms, words):
    assert advice(members, terms) == [words]


def test_an_eligible_field_gets_none():
    assert advice(field(3, 3, 3, 3), MASTER) == []


def fields(most):
    graded = st.sampled_from([1] * 9 + [0])
    rated = st.sampled_from([True, True, False])
    return st.lists(st.builds(Member, st.just(""), st.sampled_from(UNITS), rated, graded), min_size=1, max_size=most)


@st.composite
def terms(draw, **figures):
    switches = {name: draw(st.booleans()) for name in ("host_exempt", "host_not_counted", "strict_rated_events")}
    rules = replace(Rulebook(), **switches, **figures)
    return replace(draw(st.sampled_from([PLAIN, MASTER])), rules=rules, round_robin=draw(st.booleans()), host=UNITS[0])


@given(fields(40), terms(), st.randoms(use_true_random=False))
def test_whoever_follows_the_advice_is_eligible(members, terms, random):
    members = [replace(member, name=f"<{place}>") for place, member in enumerate(members)]
    remedies = [each.remedy.args for each in with_advice(members, terms) if each.remedy]
    assert len(remedies) == (not all(each.met for each in terms.conditions(members)))
    for remedy in remedies:
        changed = [member for member in members if member.name not in remedy["names"]]
        for number in range(remedy["more"]):
            room = [unit for unit in UNITS if [each.unit for each in changed].count(unit) < remedy["most"]]
            unit = f"新{number}" if number < remedy["units"] or not room else random.choice(room)
            changed.append(Member("", unit, True, 1))
        assert passes(changed, terms)


@pytest.mark.slow
@given(fields(8), terms(min_players=6, small_field=6, all_rated_below=5))
def test_no_smaller_change_would_do(members, terms):
    change = least_change(members, terms, lambda condition: not condition.blocks)
    smaller = range(min(max(len(change.leaving), change.joining), 4))
    newcomers = [Member("", unit, True, 1) for unit in (*UNITS[:2], *NEW_UNITS[:3])]
    staying = {kept for gone in smaller if gone <= len(members) for kept in combinations(members, len(members) - gone)}
    joining = [some for count in smaller for some in combinations_with_replacement(newcomers, count)]
    assert not any(passes([*kept, *some], terms) for kept in staying for some in joining)


@pytest.mark.parametrize(("numbers", "verdict"), [(range(1, 9), "Eligible: this"), ([1, 5, 9, 2], "Not eligible")])
def test_the_entry_check_says_eligible_or_not(world, client_of, numbers, verdict):
    form = {"entries": "\n".join(f"{number:05}" for number in numbers), "system": "swiss"}
    assert verdict in text_of(client_of(world.chief).post("/desk/events/entry-check/", form))


def test_the_entry_check_advises_one_swap(world, client_of):
    units = ["江苏"] * 5 + ["上海"] * 4 + ["广东"] * 2 + ["北京"]
    form = {"entries": "\n".join(f"{no:05},{unit}" for no, unit in enumerate(units, 1)), "system": "swiss"}
    page = text_of(client_of(world.chief).post("/desk/events/entry-check/", form))
    assert "take out 1, say 韦松韬（江苏）, and add rated players, 1, bringing no unit over 4." in page
