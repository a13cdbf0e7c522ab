"""A revision by patches is the one that working out the whole list gives."""

import gc
import random
from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest

from federation.core.periods import Period
from federation.register.models import Award, Player, Title
from federation.register.services import players, titles
from federation.site.permissions import operator
from ratings.national.closing import patching
from ratings.national.closing.inputs import awaiting_revision, gather
from ratings.national.closing.services import closing, publishing
from ratings.national.closing.services.results import record_result
from ratings.national.closing.services.verification import faults_of
from ratings.national.engine.listing import ListRow
from ratings.national.engine.records import EventResult, System
from ratings.national.models import Result, Revision
from ratings.national.queries import current_revisions, published, results_of
from tests.world import load

pytestmark = pytest.mark.database

PERIODS = [Period.named(name) for name in ("2022-07", "2023-01", "2023-07")]


def random_event(rng, code, period, keys):
    system, field = rng.choice(list(System)), rng.sample(keys, rng.choice([4, 6, 10]))
    pairs = list(combinations(field, 2))
    if system is not System.ROUND_ROBIN:
        pairs = rng.sample(pairs, len(field) + 2) * 2
    # The last of the field often loses everything, so that round robins strike an unrated one out.
    games = [(a, b, 2 if b == field[-1] else rng.randrange(3), n, True) for n, (a, b) in enumerate(pairs, 1)]
    day = period.first_day + timedelta(rng.randrange(170))
    return EventResult(code, day, day, system, tuple(games), frozenset(field[:1]))


def publish(period, **options):
    revisions = closing.close_period(operator(), period, **options)
    return revisions and publishing.sign_off(operator(), period, publishing.checksum(revisions))


def build(rng):
    ratings = ["" if rng.random() < 0.2 else rng.randrange(2050, 2560) for _ in range(120)]
    lines = [f"P{n},棋手{n},{rng.choice('MMF')},北京,{rating},2020-09-01" for n, rating in enumerate(ratings)]
    load("players", "\n".join(["id,name,sex,unit,rating,last_played", *lines]), "2022-01")
    keys = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    for period in PERIODS:
        for number in range(12):
            record_result(random_event(rng, f"{period}-{number}", period, keys), "Event", 1)
        publish(period)
    return keys


def change(kind, rng, keys):
    result = rng.choice(list(results_of(PERIODS[0]).order_by("code")))
    event = result.event
    player = Player.objects.get(pk=event.games[0][0])
    if kind == "result":
        games = tuple((red, black, 2 - score, *rest) for red, black, score, *rest in event.games)
        record_result(replace(event, games=games), "Event", result.version + 1)
    elif kind == "dates":
        record_result(replace(event, last_day=PERIODS[1].last_day), "Event", result.version + 1)
    elif kind == "late":
        record_result(random_event(rng, f"late-{rng.random()}", PERIODS[0], keys), "Event", 1)
    elif kind == "void":
        Result.objects.filter(pk=result.pk).update(is_current=False)
    elif kind == "sex":
        players.correct_sex(operator(), player, "M" if player.is_woman else "F", "Misread")
    else:
        title = Title.objects.get(code="grandmaster")
        titles.award_title(operator(), player, title, PERIODS[0].last_day, Award.Basis.PLACING, "Omitted")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["result", "dates", "late", "void", "sex", "award"])
def test_patches_give_the_lists_that_a_whole_close_gives(db, kind, monkeypatch):
    rng = random.Random(kind)
    keys = build(rng)
    change(kind, rng, keys)
    patch = patching.patch_for(published(PERIODS[0]), gather(PERIODS[0], current_revisions()[0]), {})
    assert 0 < len(patch.players) < len(keys)

    with monkeypatch.context() as only_patches:
        only_patches.delattr(closing, "work_out")
        # A corrected sex also outdates the opening list, whose revision would work the later ones out whole.
        only_patches.setattr(publishing, "require_earlier_lists_revised", lambda *arguments: None)
        assert publish(PERIODS[0], by_patches=True)
    assert [revision for revision in awaiting_revision() if revision.opening_id] == []
    assert closing.close_period(operator(), PERIODS[0]) == []
    assert [faults_of(each) for each in Revision.objects.filter(is_current=True)] == [[]] * 4


@pytest.mark.slow
def test_a_change_that_reaches_many_is_worked_out_whole(db, monkeypatch):
    rng = random.Random(1)
    change("result", rng, build(rng))
    monkeypatch.setattr(patching, "MOST", 12)
    assert len(publish(PERIODS[0], by_patches=True)) == 3
    assert closing.close_period(operator(), PERIODS[0]) == []


@pytest.mark.slow
def test_a_correction_holds_one_list_at_a_time(db, monkeypatch, request):
    """The collector is off, so a reference cycle would keep each list's rows."""
    rng = random.Random(1)
    build(rng)
    keys = list(Player.objects.values_list("pk", flat=True))
    record_result(random_event(rng, "late", PERIODS[0], keys), "Event", 1)
    held = []

    def counting(*arguments):
        held.append(sum(type(each) is ListRow for each in gc.get_objects()))
        return gather(*arguments)

    monkeypatch.setattr(closing, "gather", counting)
    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    assert len(closing.close_period(operator(), PERIODS[0], by_patches=True)) == len(PERIODS)
    assert held == held[:1] * len(PERIODS)
