from datetime import date

import pytest
from django.urls import reverse

from federation.register.models import Title
from federation.register.services import titles
from tests.tournaments.corrections.steps import (
    as_newcomer,
    carry_out,
    new_version,
    propose,
    propose_report,
    ratings,
    record,
    refusal,
    upset,
)
from tests.world import load, player, round_robin, run, table, text_of, with_row
from tournaments.corrections.models import Merge
from tournaments.corrections.services import merging

pytestmark = pytest.mark.database

TEN = [2, 3, *range(5, 13)]


@pytest.fixture
def officer(world, client_of):
    yield client_of(world.rating_officer)
    assert run("verify")[1]


@pytest.fixture
def mistaken(world, spring):
    """An event whose report took player 2 for a newcomer, X1."""
    event = world.event(date(2024, 10, 10), code="TEN")
    world.approve(event, as_newcomer(TEN, 1))
    world.publish("2025-01")
    return event


def merge(officer, duplicate, kept):
    return propose(officer, "merge_players", duplicate.pk, kept.pk, kept=kept.pk)


@pytest.mark.slow
def test_a_merge_and_its_undoing(mistaken, officer, client):
    before = ratings()
    assert "X1" in text_of(officer.get(reverse("choose_duplicate", args=[player(2).pk])))
    correction = merge(officer, record("X1"), player(2))
    assert record("X1").merged_into is None
    assert carry_out(officer, correction)["2025-01"]["X1"] == (2553, None)
    assert ("00002", "TEN") in {(line["id"], line["event"]) for line in table("export_changes", "2025-01")}
    assert run("verify")[1]
    assert client.get("/players/X1/").url == "/players/00002/"
    assert client.get("/api/v1/players/X1").json()["id"] == "00002"
    assert "Former IDs: X1" in text_of(client.get("/players/00002/"))
    assert "邵岱帆" in text_of(officer.get("/desk/register/?q=X1"))
    assert "merged" in text_of(client.get("/lists/2025-01/revisions/3/"))

    carry_out(officer, propose(officer, "undo_merge", record("X1").pk))
    assert ratings() == before
    assert client.get("/players/X1/").status_code == 200


@pytest.mark.slow
def test_the_old_id_works_in_reports_and_commands(world, mistaken, officer):
    carry_out(officer, merge(officer, record("X1"), player(2)))
    assert run("award_title", "X1", "master", "--on", "2020-01-01", "--by", "norms")[1]
    assert player(2).awards.filter(title__code="master").exists()
    draft = round_robin(range(1, 5), upset)
    report = world.approve(world.event(date(2025, 6, 10)), with_row(draft, 2, id="X1"))
    assert report.entrants.get(no=2).player == player(2)


@pytest.mark.slow
def test_an_event_corrected_after_the_merge_goes_back_as_corrected(world, mistaken, officer):
    carry_out(officer, merge(officer, record("X1"), player(2)))
    carry_out(officer, propose_report(officer, new_version(world, mistaken, round_robin(TEN, upset))))
    carry_out(officer, propose(officer, "undo_merge", record("X1").pk))
    assert ratings()["2025-01"]["X1"] == 2528  # 2440 + 25 × 3½


def test_two_who_played_in_one_event_are_not_merged(spring, officer):
    refused = refusal(officer, "merge_players", player(1).pk, player(2).pk, kept=player(1).pk)
    assert refused == "Both played in the event SPRING, so they are two people."
    assert "different sexes" in refusal(officer, "merge_players", player(1).pk, player(13).pk, kept=player(1).pk)
    assert "two different" in refusal(officer, "merge_players", player(1).pk, player(1).pk, kept=player(1).pk)
    assert not Merge.objects.exists()


@pytest.mark.slow
def test_opening_ratings_and_titles_are_joined_and_parted(world, spring, officer):
    master = Title.objects.get(code="master")
    titles.award_title(world.operator, player(5), master, date(2020, 1, 1), "norms")
    before = ratings()
    assert carry_out(officer, merge(officer, player(5), player(10)))["2024-01"] == {"00005": (2470, None)}
    held = player(10).awards.filter(revoked_on=None)
    assert sorted(held.values_list("title__code", flat=True)) == ["grade-1", "master"]
    carry_out(officer, propose(officer, "undo_merge", player(5).pk))
    assert ratings() == before
    assert [player(number).awards.filter(revoked_on=None).count() for number in (5, 10)] == [2, 1]


@pytest.mark.slow
def test_undoing_keeps_an_opening_rating_that_was_corrected_since(spring, officer):
    carry_out(officer, merge(officer, player(5), player(10)))
    carry_out(officer, propose(officer, "correct_opening", player(10).pk, rating=2333))
    carry_out(officer, propose(officer, "undo_merge", player(5).pk))
    assert [ratings()["2024-01"][key] for key in ("00005", "00010")] == [2470, 2333]


@pytest.mark.slow
def test_a_chain_of_merges_is_undone_from_its_end(world, officer, client):
    load("players", "id,name,sex,unit\nA,甲,M,北京\nB,甲,M,北京\nC,甲,M,北京")
    for duplicate, kept in ("AB", "BC"):
        merging.merge(world.admin, record(duplicate), record(kept), "One person")
    assert client.get("/players/A/").url == "/players/C/"
    assert "Undo the later merge first" in refusal(officer, "undo_merge", record("A").pk)
    carry_out(officer, propose(officer, "undo_merge", record("B").pk))
    assert client.get("/players/A/").url == "/players/B/"
