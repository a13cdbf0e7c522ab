"""Awards, an unrated event's players and starting ratings are altered in the database, and `verify` must notice."""

from datetime import date

import pytest
from django.db import connection
from django.db.models import F

from federation.register.models import Award
from federation.register.services import titles
from ratings.national.closing.services.verification import other_faults
from ratings.pools.models import Profile
from tests.club import pupil, title
from tests.tournaments.corrections.steps import as_newcomer, record
from tests.world import load, player, round_robin
from tournaments.corrections.services import merging
from tournaments.reports.models import Entrant


def faults():
    return [fault.text for fault in other_faults()]


@pytest.mark.parametrize(
    "change",
    [
        {"awarded_on": date(2020, 1, 1)},
        {"revoked_on": date(2024, 6, 1)},
        {"title_id": F("title") - 2},
        {"basis": "placing"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_an_altered_award(world, change):
    award = titles.award_title(world.operator, player(1), title("master"), date(2024, 5, 1), "norms")
    assert faults() == []
    Award.objects.filter(pk=award.pk).update(**change)
    assert faults() == ["a title has been altered"]


def test_an_award_that_was_slipped_in_or_removed(world):
    Award.objects.create(player=player(1), title=title("grandmaster"), basis="register")
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM federation_award WHERE player_id = %s", [player(2).pk])
    assert sorted(faults()) == ["a title has been altered", "a title has been removed"]


def test_titles_imported_in_bulk_have_their_checksums(world):
    load("players", "\n".join(["id,name,sex,unit,title", *(f"B{n},棋手{n},M,北京,grade-3" for n in range(1001))]))
    assert Award.objects.count() > 1000 and faults() == []


def test_a_merge_hides_no_alteration(world):
    load("players", "id,name,sex,unit,title\nX1,温柏川,M,北京,grade-2")
    merged = merging.merge(world.admin, record("X1"), player(1), "同一人")
    assert faults() == []
    Award.objects.filter(title=title("grade-2")).update(title=title("master"))
    merging.undo(world.admin, merged, "两个人")
    assert faults() == ["a title has been altered"]


@pytest.mark.parametrize("no", [1, 2], ids=["registered", "newcomer"])
def test_another_player_in_an_unrated_event(world, no):
    world.approve(world.event(is_unrated=True), as_newcomer([1, 2, 3], 2))
    world.approve(world.event(date(2024, 4, 1), is_unrated=True), round_robin([5, 6, 7]))
    assert faults() == []
    Entrant.objects.filter(report__event__last_day__month=3, no=no).update(player=player(9))
    assert faults() == ["its results are not those of its approved report"]


def test_a_start_that_the_first_event_did_not_use(club):
    club.hold("O1", "A>B C=G")
    assert faults() == []
    Profile.objects.filter(player=pupil("A")).update(start=1900)
    assert faults() == ["a starting rating has been altered"]
