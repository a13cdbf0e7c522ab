"""What the lists and their notices show after a merge."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from federation.register.models import Award, Title
from federation.register.services import titles
from ratings.national.closing.services.opening import opening_standing
from ratings.national.engine.records import RatingState
from tests.tournaments.corrections.steps import carry_out, propose, record
from tests.world import load, player, run, table, text_of
from tournaments.corrections.models import Merge
from tournaments.corrections.queries import likely_duplicates
from tournaments.corrections.services import duplicates, merging


@pytest.fixture
def officer(world, client_of):
    return client_of(world.rating_officer)


@pytest.fixture
def twice(world):
    """A last played in 2021, and B, who is a master, in 2023."""
    rows = "A,林远,M,北京,,2400,2,12,2021-03-01\nB,林远,M,北京,master,2410,2,20,2023-10-01"
    load("players", f"id,name,sex,unit,title,rating,events,games,last_played\n{rows}", "2024-01")
    world.publish("2024-07")
    return record("B"), record("A")


def merge(officer, duplicate, kept, **data):
    return carry_out(officer, propose(officer, "merge_players", duplicate.pk, kept.pk, kept=kept.pk, **data))


def rows_of(public_id):
    rows = (row for name in ("2024-01", "2024-07") for row in table("export_list", name) if row["id"] == public_id)
    return [(row["rating"], row["title"]) for row in rows]


@pytest.mark.slow
def test_all_of_the_standing_and_the_title_reach_the_lists_and_leave_them_again(twice, officer, client):
    duplicate, kept = twice
    assert rows_of("A") == [("2400", ""), ("2350", "")]
    merge(officer, duplicate, kept, reason="One person")
    assert opening_standing(kept) == RatingState(2400, 2410, 4, 32, 0)
    assert rows_of("A") == [("2400", "master")] * 2
    carry_out(officer, propose(officer, "undo_merge", duplicate.pk, reason="Two after all"))
    assert (rows_of("A"), rows_of("B")) == ([("2400", ""), ("2350", "")], [("2410", "master")] * 2)
    assert run("verify")[1]
    for address, reason in (("01/revisions/3", "One person"), ("07/revisions/3", "Two after all")):
        assert f"merged, or parted again. {reason}" in text_of(client.get(f"/lists/2024-{address}/"))


def test_the_notice_of_an_opening_correction_gives_the_reason(world, officer, client):
    carry_out(officer, propose(officer, "correct_opening", player(1).pk, rating=2333, reason="A typing slip"))
    assert "The opening list was corrected. A typing slip" in text_of(client.get("/lists/2024-01/revisions/2/"))


@pytest.mark.slow
@pytest.mark.parametrize("dated", [5, 10])
def test_a_title_that_both_held_is_not_revoked(world, client, dated):
    master = Title.objects.get(code="master")
    for number in (5, 10):
        day, basis = (date(2020, 1, 1), "norms") if number == dated else (None, "register")
        titles.award_title(world.operator, player(number), master, day, basis)
    before = list(Award.objects.order_by("pk").values())
    made = merging.merge(world.admin, player(5), player(10), "One person")
    assert "Revoked" not in text_of(client.get("/players/00010/")) + text_of(client.get("/titles/"))
    assert player(10).awards.get(title=master).basis == "norms"
    merging.undo(world.admin, made, "Two")
    assert list(Award.objects.order_by("pk").values()) == before

    merging.merge(world.admin, player(5), player(10), "One person")
    titles.revoke_title(world.operator, player(10).awards.get(title=master), "A mistake")
    assert not Award.objects.filter(title=master, revoked_on=None).exists()


def test_an_award_that_an_earlier_merge_revoked_is_restored(world):
    spare = player(5).awards.get()
    Award.objects.filter(pk=spare.pk).update(player=player(10), revoked_on=date(2025, 1, 1))
    Merge.objects.create(duplicate=player(5), kept=player(10), set_aside=[spare.pk])
    import_module("tournaments.corrections.migrations.0003_titles_of_merged_records").restore_awards(apps, None)
    assert [player(number).awards.get().revoked_on for number in (5, 10)] == [None, None]
    assert player(10).was_in_merge


def test_names_one_character_apart_are_queued(world):
    rows = [
        "A,林志远,M,北京,1990-01-02",
        "B,林志高,M,北京,1990-01-02",
        "C,林志强,M,上海,1990-01-02",
        "D,林高,M,北京,1990-01-03",
    ]
    load("players", "\n".join(["id,name,sex,unit,birth_date", *rows]))
    duplicates.find_duplicates()
    assert [(pair.first.public_id, pair.second.public_id) for pair in likely_duplicates()] == [("A", "B")]
