import pytest
from django.db.models import F
from django.urls import reverse

from federation.jobs.models import Job
from federation.rulebook.models import RulebookVersion
from ratings.national.models import LedgerLine, ListEntry, Result, Revision
from tests.tournaments.corrections.steps import work
from tests.world import load, run, text_of
from tournaments.corrections.models import Verification
from tournaments.corrections.services import verification
from tournaments.reports.models import Entrant


def alter_a_game():
    result = Result.objects.get(code="SPRING")
    (red, black, score, *rest), *others = result.games
    result.games = [(red, black, 2 - score, *rest), *others]
    result.save()


def alter_the_rulebook():
    RulebookVersion.objects.update(data=RulebookVersion.objects.get().data | {"k_top": 11})


def alter_the_awards():
    revision = Revision.objects.get(list_name="2025-01")
    revision.inputs["awards"] = [[1, "grandmaster"]]
    revision.save()


def alter_a_rating(name):
    ListEntry.objects.filter(revision__list_name=name, public_id="00010").update(rating=F("rating") + 1)


ALTERATIONS = {
    "a rating": lambda: alter_a_rating("2025-07"),
    "an opening rating": lambda: alter_a_rating("2024-01"),
    "a missing row": lambda: ListEntry.objects.filter(public_id="00001", revision__list_name="2025-01").delete(),
    "the change sheet": lambda: LedgerLine.objects.filter(source="LATER").update(change=0),
    "a game": alter_a_game,
    "the rulebook": alter_the_rulebook,
    "the awards": alter_the_awards,
}


@pytest.mark.slow
@pytest.mark.parametrize("what", ALTERATIONS)
def test_an_alteration_in_the_database_fails_the_command_and_shows_on_the_desk(world, spring, client_of, what):
    ALTERATIONS[what]()
    assert not run("verify")[1]
    officer = client_of(world.rating_officer)
    officer.post(reverse("verify_lists"))
    work()
    assert "altered" in text_of(officer.get("/desk/"))
    assert "has failed" in str(world.rating_officer.notices.order_by("pk").last())


def test_it_passes_after_changes_in_the_register(spring):
    load("players", "id,name,sex,unit\n00001,温百川,F,上海")
    assert run("verify")[1]


def test_it_runs_once_a_night(world, spring, client_of, time_machine):
    for hours in (0, 16, 1, 1):
        time_machine.shift(hours * 3600)
        verification.verify_nightly()
        work()
    assert Job.objects.filter(kind="verify").count() == 1
    assert "Every published revision (4) agreed" in text_of(client_of(world.title_officer).get("/desk/status/"))


def night():
    verification.verify_lists(lambda percent: None, in_rotation=True)
    return Verification.objects.first()


def alter_a_report():
    Entrant.objects.filter(report__event__code="SPRING", no=1).update(rank=F("rank") + 7)


@pytest.mark.slow
@pytest.mark.parametrize("alter", [alter_a_game, alter_a_report])
def test_the_nights_take_the_older_lists_in_turn_and_keep_a_fault_until_it_is_mended(spring, alter):
    assert [night().checked for _night in range(3)] == [4, 1, 1]
    alter()
    nights = [night() for _night in range(6)]
    found = [bool(each.faults) for each in nights]
    assert found == sorted(found) and any(found[:4]) and nights[-1].checked == 4


def test_a_list_that_has_changed_is_checked_the_next_night(spring):
    night()
    Revision.objects.filter(list_name="2025-07").update(content_digest="0" * 64)
    assert night().faults
