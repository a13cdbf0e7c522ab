import pytest
from django.db.models import F
from django.urls import reverse

from federation.jobs.models import Job
from federation.rulebook.models import RulebookVersion
from ratings.national.models import LedgerLine, ListEntry, Result, Revision
from tests.tournaments.corrections.steps import work
from tests.world import load, run, text_of
from tournaments.corrections.services import verification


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
    assert "Every published revision (4) agrees" in text_of(client_of(world.title_officer).get("/desk/status/"))
