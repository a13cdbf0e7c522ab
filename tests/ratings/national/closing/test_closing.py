from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.jobs.tasks import tick
from federation.register.models import Award, Title
from federation.register.services import players, titles
from federation.rulebook import services as rulebook
from federation.rulebook.models import RulebookVersion
from federation.rulebook.rules import Rulebook
from ratings.national.closing import storage
from ratings.national.closing.inputs import is_stale
from ratings.national.closing.services import closing, publishing
from ratings.national.models import LedgerLine, ListEntry, Result, Revision
from ratings.national.queries import pending, published
from tests.world import load, player, round_robin, run, table
from tournaments.crosstable.cells import Result as Score
from tournaments.reports.services import workflow

pytestmark = pytest.mark.database

JULY = Period.named("2024-07")
# Midnight in Shanghai is 16:00 UTC the day before.
MAY_ENDS = datetime(2024, 5, 31, 15, 59, tzinfo=UTC)
JUNE_BEGINS = datetime(2024, 5, 31, 16, 0, tzinfo=UTC)
JUNE_ENDS = datetime(2024, 6, 30, 15, 59, tzinfo=UTC)
JULY_BEGINS = datetime(2024, 6, 30, 16, 0, tzinfo=UTC)


def ratings(name, *flags):
    return {row["id"]: int(row["rating"]) for row in table("export_list", name, "--all", *flags)}


def correct(world, event, draft):
    workflow.start_correction(world.chief, event, "a wrong result")
    world.approve(event, draft)


def all_drawn():
    return round_robin(range(1, 5), lambda red, black: Score.DRAW)


def test_an_approved_report_reaches_the_list_and_its_change_sheet(world):
    event = world.event()
    world.approve(event)
    world.publish("2024-07")
    # The field's average is 2495: We = 4 × P(15) − ½ = 1.58, and K is 10 at 2510.
    assert table("export_changes", "2024-07")[0] == {
        "id": "00001",
        "kind": "event",
        "event": event.code,
        "games": "3",
        "score": "3",
        "average": "2495",
        "expected": "1.58",
        "k": "10",
        "change": "14.2",
    }
    assert table("export_list", "2024-07")[0] == {
        "rank": "1",
        "id": "00001",
        "name": "温柏川",
        "sex": "M",
        "unit": "北京",
        "title": "grade-1",
        "rating": "2524",
        "change": "14",
        "games": "3",
    }
    assert "00015" in ratings("2024-07") and "00015" not in {row["id"] for row in table("export_list", "2024-07")}


@pytest.mark.parametrize(("last_day", "counted"), [(date(2024, 5, 31), True), (date(2024, 6, 1), False)])
def test_an_event_belongs_to_the_period_in_which_it_ends(world, last_day, counted):
    world.approve(world.event(last_day))
    world.publish("2024-07")
    assert bool(table("export_changes", "2024-07")) is counted


def test_running_a_close_twice_changes_nothing(world):
    world.approve(world.event())

    def everything():
        return list(Revision.objects.values()), ListEntry.objects.count(), AuditEntry.objects.count()

    for flags in ([], ["--publish"]):
        assert run("close_period", "2024-07", *flags)[1]
        before = everything()
        assert run("close_period", "2024-07", *flags)[1]
        assert everything() == before


@pytest.mark.parametrize(("name", "cause"), [("2025-01", "Publish the list 2024-07 first"), ("2024-01", "elsewhere")])
def test_lists_are_closed_in_order(world, name, cause):
    with pytest.raises(RefusalError, match=cause):
        closing.close_period(world.operator, Period.named(name))


def test_only_rating_staff_close(world):
    with pytest.raises(PermissionDenied):
        closing.close_period(world.title_officer, JULY)


@pytest.mark.slow
def test_the_schedule_drafts_an_ended_period_and_releases_it_on_its_day(world, time_machine, client):
    world.approve(world.event())
    time_machine.move_to(MAY_ENDS, tick=False)
    tick()
    assert pending(JULY) is None
    time_machine.move_to(JUNE_BEGINS, tick=False)
    tick()
    assert "2024-07 is ready" in str(world.rating_officer.notices.first())
    publishing.sign_off(world.rating_officer, JULY, publishing.checksum([pending(JULY)]))

    time_machine.move_to(JUNE_ENDS, tick=False)
    tick()
    assert client.get("/lists/2024-07/").status_code == 404
    assert not any(b"2524" in client.get(path).content for path in ("/", "/lists/"))
    assert published(JULY) is None
    time_machine.move_to(JULY_BEGINS, tick=False)
    tick()
    assert all(b"2524" in client.get(path).content for path in ("/", "/lists/2024-07/", "/players/00001/"))


def test_an_unsigned_list_is_never_released(world, time_machine):
    time_machine.move_to(JULY_BEGINS)
    tick()
    tick()
    assert (pending(JULY).state, published(JULY)) == ("draft", None)


def test_a_period_that_has_not_ended_can_be_tried_but_not_signed(world, time_machine):
    time_machine.move_to(MAY_ENDS, tick=False)
    assert not run("close_period", "2024-07", "--publish")[1]
    assert pending(JULY) is None
    with pytest.raises(RefusalError, match="runs until 2024-05-31"):
        world.publish("2024-07")


def change_sex(world):
    changed = player(2)
    changed.sex = "F"
    players.save_player(world.admin, changed, "a slip")


def award_by_placing(world):
    master = Title.objects.get(code="master")
    titles.award_title(world.title_officer, player(12), master, date(2024, 4, 1), Award.Basis.PLACING)


def change_rules(world):
    rulebook.add_rulebook(world.admin, replace(Rulebook(), k_top=12), JULY, "a decision")


INPUT_CHANGES = [change_sex, award_by_placing, change_rules, lambda world: world.approve(world.event())]


@pytest.mark.slow
@pytest.mark.parametrize("change", INPUT_CHANGES)
def test_a_sign_off_lapses_when_an_input_changes(world, time_machine, change):
    time_machine.move_to(JUNE_BEGINS)
    world.publish("2024-07")
    change(world)
    time_machine.move_to(JULY_BEGINS)
    tick()
    assert published(JULY) is None
    assert pending(JULY).state == "draft" and not is_stale(pending(JULY))
    assert any("has lapsed" in str(notice) for notice in world.rating_officer.notices.all())


def test_a_sign_off_is_for_the_draft_that_was_seen(world):
    seen = publishing.checksum(closing.close_period(world.operator, JULY))
    world.approve(world.event())
    for _ in ("stale", "replaced"):
        with pytest.raises(RefusalError, match="inputs have changed"):
            publishing.sign_off(world.rating_officer, JULY, seen)
        closing.close_period(world.operator, JULY)
    assert not ListEntry.objects.filter(revision__state="discarded").exists()


@pytest.mark.slow
def test_a_correction_revises_the_later_lists_and_keeps_the_earlier_revisions(world):
    event = world.event()
    world.approve(event)
    world.publish("2024-07")
    world.publish("2025-01")
    correct(world, event, all_drawn())
    assert ratings("2024-07")["00001"] == 2524
    assert "2024-07 awaits a revision" in run("verify")[0]

    assert [str(revision) for revision in world.publish("2024-07")] == ["2024-07 #2", "2025-01 #2"]
    assert (ratings("2025-01")["00001"], ratings("2025-01", "--revision", 1)["00001"]) == (2510, 2524)
    output, verified = run("verify")
    assert verified and "awaits" not in output


def test_a_correction_that_moves_nothing_makes_no_revision(world):
    event = world.event()
    world.approve(event)
    world.publish("2024-07")
    correct(world, event, replace(round_robin(range(1, 5)), remarks="a remark"))
    assert closing.close_period(world.operator, JULY) == []
    assert not is_stale(published(JULY))


def test_a_close_that_dies_shows_nothing_and_the_next_one_succeeds(world, monkeypatch):
    world.approve(world.event())
    write = storage.write

    def die(*args):
        write(*args)
        raise OSError

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(storage, "write", die)
        closing.close_period(world.operator, JULY)
    assert pending(JULY) is None
    world.publish("2024-07")
    assert ratings("2024-07")["00001"] == 2524


def test_of_two_closes_at_once_one_draft_remains(world):
    rivals = []

    def overtake(percent):
        if percent == 100 and not rivals:
            rivals.extend(closing.close_period(world.operator, JULY))

    assert closing.close_period(world.operator, JULY, overtake) == rivals == [pending(JULY)]


@pytest.mark.slow
@pytest.mark.parametrize("change", INPUT_CHANGES[:3])
def test_verify_never_reads_todays_register(world, change):
    world.approve(world.event())
    world.publish("2024-07")
    load("players", "id,name,sex,unit\n00001,温新名,M,天津")
    change(world)
    assert run("verify")[1]
    assert table("export_list", "2024-07")[0]["name"] == "温柏川"


@pytest.mark.slow
@pytest.mark.parametrize(
    "tamper",
    [
        lambda: ListEntry.objects.filter(revision__list_name="2024-07", public_id="00001").update(rating=2600),
        lambda: ListEntry.objects.filter(revision__list_name="2024-01", public_id="00009").update(peak=2600),
        lambda: ListEntry.objects.filter(revision__list_name="2024-07", public_id="00009").delete(),
        lambda: LedgerLine.objects.update(k=15),
        lambda: Result.objects.update(ranked_first=[]),
        lambda: RulebookVersion.objects.update(data={"k_top": 11}),
    ],
)
def test_verify_fails_when_the_database_was_altered(world, tamper):
    world.approve(world.event())
    world.publish("2024-07")
    tamper()
    assert not run("verify")[1]


def test_a_second_file_adds_to_the_opening_list_as_a_revision(world):
    more = "id,name,sex,unit,rating\n00020,纪云舒,F,北京,2400"
    load("players", more, "2024-01")
    load("players", more, "2024-01")
    assert (len(ratings("2024-01")), len(ratings("2024-01", "--revision", 1))) == (16, 15)
    assert Revision.objects.count() == 2
    with pytest.raises(RefusalError, match="The opening list is 2024-01"):
        load("players", more, "2024-07")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_list_written_in_many_batches_reads_back_whole(world, monkeypatch):
    monkeypatch.setattr(storage, "BATCH", 2)
    for month in (1, 2, 3):
        world.approve(world.event(date(2024, month, 10)), round_robin(range(month, month + 8)))
    (revision,) = world.publish("2024-07")
    assert (revision.rated, LedgerLine.objects.count()) == (15, 24)
    assert run("verify")[1]


@pytest.fixture
def spring(world, time_machine):
    """An event on the published list 2024-07, in the month before the next list takes effect."""
    time_machine.move_to("2024-12-10")
    world.approve(event := world.event())
    world.publish("2024-07")
    return event


def test_a_sign_off_waits_while_an_earlier_list_awaits_a_revision(world, spring, time_machine, client_of):
    time_machine.move_to("2025-01-10")
    staff, page = client_of(world.rating_officer), "/desk/periods/2025-01/"
    seen = publishing.checksum(closing.close_period(world.rating_officer, JULY.next))
    correct(world, spring, all_drawn())
    assert (
        "2024-07 awaits a revision"
        in staff.post(reverse("sign_off", args=[JULY.next]), {"checksum": seen}, follow=True).text
    )
    assert "until the list 2024-07 has been revised" in staff.get(page).text and seen not in staff.get(page).text
    assert not run("close_period", "2025-01", "--publish")[1] and published(JULY.next) is None
    world.publish("2024-07")
    world.publish("2025-01")
    assert ratings("2025-01")["00001"] == ratings("2024-07")["00001"] == 2510


def test_a_revision_waits_for_that_of_an_earlier_list(world, spring, time_machine):
    time_machine.move_to("2025-01-10")
    world.approve(autumn := world.event(date(2024, 9, 10), name="秋季赛"), round_robin(range(5, 9)))
    world.publish("2025-01")
    correct(world, spring, all_drawn())
    correct(world, autumn, round_robin(range(5, 9), lambda red, black: Score.DRAW))
    with pytest.raises(RefusalError, match="2024-07 awaits a revision"):
        world.publish("2025-01")
    assert [str(revision) for revision in world.publish("2024-07")] == ["2024-07 #2", "2025-01 #2"]


@pytest.mark.parametrize(("moves_ratings", "state"), [(True, "draft"), (False, "published")])
def test_a_release_waits_while_an_earlier_list_awaits_a_revision(world, spring, time_machine, moves_ratings, state):
    (signed,) = world.publish("2025-01")
    correct(world, spring, all_drawn())
    time_machine.move_to("2025-01-02")
    for _tick in range(2):
        publishing.release_due_lists()
    assert published(JULY.next) is None
    assert world.rating_officer.notices.filter(message__contains="is not released until").count() == 1
    if not moves_ratings:
        correct(world, spring, round_robin(range(1, 5)))
    assert run("close_period", "2024-07", "--publish")[1]
    publishing.release_due_lists()
    signed.refresh_from_db()
    assert signed.state == state
