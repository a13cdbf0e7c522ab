"""Each public figure besides a list's rows is altered in the database, and `verify` or a close must notice."""

from datetime import UTC, date, datetime

import pytest
from django.db.models import F

from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.register.models import Player
from ratings.ladder.models import Game, Member
from ratings.national.closing.digests import result_digest
from ratings.national.closing.services import closing, publishing
from ratings.national.lists import downloads
from ratings.national.models import ListEntry, Result, Revision
from ratings.pools.models import Rating, Step
from tests.club import Club
from tests.snapshots import reused
from tests.tournaments.corrections.steps import new_version, upset
from tests.world import round_robin, run
from tournaments.corrections.integrity import checksums
from tournaments.corrections.models import Comparison, Move
from tournaments.events.models import Report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.models import Entrant
from tournaments.reports.services import approval

PERIOD = Period.named("2024-07")


@reused
def everything(world):
    event = world.event(date(2024, 3, 10), code="SPRING")
    world.approve(event, round_robin(range(1, 5)))
    world.publish("2024-07")
    report = new_version(world, event, round_robin(range(1, 5), upset))
    approval.approve(world.rating_officer, report, assess(report).checksum)
    world.publish("2024-07")
    club = Club(world)
    club.hold("O1", "A>B C=D")
    club.hold("O2", "A>C B>D", date(2024, 4, 1))
    club.start("ABC")
    club.post(club.site(), "A>B B=C C>A")


def first(rows, **changes):
    assert type(rows.first())._base_manager.filter(pk=rows.first().pk).update(**changes)


def approved():
    return Report.objects.get(event__code="SPRING", state="approved")


def alter_the_report(field, value):
    report = approved()
    report.content["rows"][0][field] = value
    report.save()


def alter_a_game(code, with_its_digest=False):
    result = Result.of_every_pool.get(code=code, is_current=True)
    (red, black, score, *rest), *others = result.games
    result.games = [(red, black, 2 - score, *rest), *others]
    result.digest = result_digest(result.event) if with_its_digest else result.digest
    result.save()


def show_the_first_revision():
    Revision.objects.filter(list_name="2024-07").update(is_current=False)
    Revision.objects.filter(list_name="2024-07", number=1).update(is_current=True)


def alter_a_file():
    with downloads.list_file(Revision.objects.get(list_name="2024-07", number=2), "csv", "en").file.open("ab") as file:
        file.write(b"1")


ALTERATIONS = {
    "an open step": ("O1: rating it again", lambda: first(Step.objects.filter(event__code="O1"), after=2000)),
    "an open start": ("O1: rating it again", lambda: first(Step.objects.filter(event__code="O1"), before=2000)),
    "an open rating": ("open-standard: a rating", lambda: first(Rating.objects.all(), rating=2000)),
    "an open game": ("O2 v1: its results", lambda: alter_a_game("O2", with_its_digest=True)),
    "a ladder result": ("Ladder #", lambda: first(Game.objects.all(), score=0)),
    "a ladder game": ("Ladder #", lambda: first(Game.objects.all(), red_after=F("red_after") + 1)),
    "a ladder rating": ("a rating is not", lambda: first(Member.objects.all(), rating=2000)),
    "a report's cell": ("SPRING v2: its approved report", lambda: alter_the_report("cells", ["2r=", "3b=", "4r="])),
    "a report's name": ("SPRING v2: its approved report", lambda: alter_the_report("name", "别人")),
    "a rank": ("SPRING v2: its approved report", lambda: first(approved().entrants.all(), rank=9)),
    "an entrant": (
        "SPRING v2: its results",
        lambda: first(approved().entrants.all(), player=Player.objects.get(public_id="00009")),
    ),
    "a withdrawn result": ("SPRING v2: its results", lambda: Result.objects.update(is_current=False)),
    "a notice's reason": ("2024-07 #2: its notice", lambda: Comparison.objects.update(causes=[["award", "", ""]])),
    "a notice's move": ("2024-07 #2: its notice", lambda: first(Move.objects.all(), after=2999)),
    "a missing notice": ("2024-07 #2: its notice", lambda: Comparison.objects.all().delete()),
    "the current revision": ("2024-07: the revision shown", show_the_first_revision),
    "a list's file": ("2024-07 #2 CSV: its file", alter_a_file),
}


@pytest.mark.slow
@pytest.mark.parametrize("what", ALTERATIONS)
def test_verify_names_what_was_altered(world, what):
    everything(world)
    assert run("verify")[1]
    said, alter = ALTERATIONS[what]
    alter()
    output, passed = run("verify")
    assert not passed and said in output


@pytest.mark.slow
@pytest.mark.parametrize("was_intact", [True, False])
def test_an_erasure_renews_only_a_checksum_that_was_intact(world, was_intact):
    everything(world)
    if not was_intact:
        Entrant.objects.update(rank=9)
    with checksums.renewed([approved()]):
        alter_the_report("name", "—")
    assert run("verify")[1] == was_intact


@pytest.fixture
def played(world):
    world.approve(world.event(date(2024, 3, 10), code="SPRING"), round_robin(range(1, 5)))


@pytest.mark.parametrize(
    "alter",
    [
        lambda: alter_a_game("SPRING"),
        lambda: alter_a_game("SPRING", with_its_digest=True),
        lambda: Result.objects.update(is_current=False),
        lambda: Report.objects.update(state="superseded"),
    ],
)
def test_a_close_refuses_results_that_are_not_the_approved_ones(world, played, alter):
    alter()
    with pytest.raises(RefusalError, match="SPRING"):
        closing.close_period(world.rating_officer, PERIOD)


def raise_a_rating(draft):
    first(ListEntry.objects.filter(revision=draft), rating=2999)


def test_an_altered_draft_is_not_signed_off_and_can_be_worked_out_again(world, played):
    drafts = closing.close_period(world.rating_officer, PERIOD)
    raise_a_rating(drafts[0])
    with pytest.raises(RefusalError, match="altered"):
        publishing.sign_off(world.rating_officer, PERIOD, publishing.checksum(drafts))
    world.publish("2024-07")
    assert not ListEntry.objects.filter(rating=2999).exists()
    assert run("verify")[1]


def test_a_list_altered_after_its_sign_off_is_not_released(world, played, time_machine):
    time_machine.move_to(datetime(2024, 6, 20, 4, tzinfo=UTC))
    drafts = closing.close_period(world.rating_officer, PERIOD)
    publishing.sign_off(world.rating_officer, PERIOD, publishing.checksum(drafts))
    raise_a_rating(drafts[0])
    time_machine.move_to(datetime(2024, 7, 1, 4, tzinfo=UTC))
    publishing.release_due_lists()
    assert Revision.objects.get(list_name="2024-07").state == "discarded"
    assert "was not released" in str(world.rating_officer.notices.order_by("pk").last())
