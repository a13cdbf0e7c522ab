"""Norms and promotions are altered in the database, and `verify` must notice."""

import pytest

from tests.club import title
from tests.titles.events import MEN, title_event
from tests.titles.grades.events import hold
from tests.world import round_robin, run
from titles.grades.models import Promotion
from titles.norms.models import Attempt, Norm

pytestmark = pytest.mark.slow


def raise_a_score():
    attempt = Norm.objects.first().attempt
    attempt.data["showing"]["score"] += 1
    attempt.save()


def invent_a_norm():
    attempt = Attempt.objects.filter(norm=None).first()
    Norm.objects.create(event=attempt.calculation.event, player=attempt.player, title=attempt.title, attempt=attempt)


@pytest.mark.parametrize(
    "alter", [raise_a_score, invent_a_norm, lambda: Norm.objects.update(lost_on="2024-05-01")], ids=range(3)
)
def test_an_altered_norm(world, alter):
    world.approve(title_event(world, code="E1"), round_robin(MEN))
    assert run("verify")[1]
    alter()
    output, passed = run("verify")
    assert not passed and "E1: its norms have been altered" in output


@pytest.mark.parametrize("field", ["title", "score_data", "percent_needed"])
def test_an_altered_promotion(club, field):
    hold(club)
    assert run("verify")[1]
    promotion = Promotion.objects.first()
    wrong = {
        "title": title("association-master"),
        "score_data": promotion.score_data | {"played": 4},
        "percent_needed": 1,
    }
    Promotion.objects.filter(pk=promotion.pk).update(**{field: wrong[field]})
    output, passed = run("verify")
    assert not passed and "G1: its promotions are not" in output
