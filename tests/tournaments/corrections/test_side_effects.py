"""What a report did to the register is taken back with the report."""

from datetime import date

import pytest
from django.urls import reverse

from federation.register.models import Player, Unit
from federation.register.queries.history import changes_of
from federation.register.queries.players import find_players
from federation.register.queries.units import find_unit
from federation.register.services import players, units
from tests.tournaments.corrections.steps import as_newcomer, commit, new_version, propose, propose_report, record
from tests.world import player, round_robin, run, table, text_of, with_row
from tournaments.corrections.services import merging, voiding
from tournaments.crosstable.draft import Identity
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval

FOUR, TEN = range(1, 5), range(1, 11)


def moved(unit="湖北", numbers=FOUR):
    return with_row(round_robin(numbers), 1, unit=unit)


def renamed(name="温百川"):
    return with_row(round_robin(FOUR), 1, name=name, identity=Identity.RENAMED)


def held(world, draft, day=date(2024, 3, 10)):
    return world.approve(world.event(day), draft).event


def correct(world, event, draft):
    report = new_version(world, event, draft)
    approval.approve(world.rating_officer, report, assess(report).checksum)


def void(world, event):
    voiding.void_event(world.rating_officer, event, "It was never played")


def reinstate(world, event, draft=None):
    events.decide_sanction(world.rating_officer, event, grant=True, reason="The appeal succeeded")
    world.approve(event, draft or latest_report(event).draft)


def identity(number=1):
    found = player(number)
    return found.name, found.unit.name, [(each.day, each.old, each.new) for each in changes_of(found)]


UNTOUCHED = ("温柏川", "北京", [])


def test_the_wrong_players_transfer_does_not_reach_the_next_list(world, client_of):
    event = held(world, moved())
    report = new_version(world, event, round_robin([5, 2, 3, 4]))
    page = text_of(client_of(world.rating_officer).get(event.desk_url))
    assert "温柏川 00001 · Unit 湖北 → 北京" in page
    approval.approve(world.rating_officer, report, assess(report).checksum)
    assert identity() == UNTOUCHED and not player(1).former_identities.exists()
    world.publish("2024-07")
    assert {row["id"]: row["unit"] for row in table("export_list", "2024-07")}["00001"] == "北京"


def test_a_corrected_unit_replaces_the_wrong_one(world):
    event = held(world, moved())
    for unit in ("四川", "四川"):
        correct(world, event, moved(unit))
        assert identity() == ("温柏川", "四川", [(event.first_day, "北京", "四川")])
    correct(world, event, moved("北京"))
    assert identity() == UNTOUCHED


def test_a_rename_by_a_typo_is_taken_back(world):
    Player.objects.filter(public_id="00001").update(latin_name="Wan Pak Chuen")
    right = round_robin(FOUR)
    event = held(world, renamed())
    correct(world, event, renamed("温行远"))
    assert identity() == ("温行远", "北京", [(event.first_day, "温柏川", "温行远")])
    correct(world, event, right)
    assert identity() == UNTOUCHED and player(1).latin_name == "Wan Pak Chuen"
    assert not find_players("温百川", 5) and find_players("温柏川", 5) == [player(1)]


def test_a_later_change_by_staff_stays(world):
    event, found = held(world, moved()), player(1)
    found.unit = world.host
    players.edit_player(world.operator, found, "Moved", date(2024, 5, 1), is_typo=False)
    void(world, event)
    assert identity() == ("温柏川", "江苏", [(date(2024, 5, 1), "北京", "江苏")])


@pytest.mark.parametrize("unit", ["湖北", "四川"])
def test_a_later_report_keeps_its_own_transfer_until_it_is_voided_too(world, unit):
    first, second = held(world, moved()), held(world, moved(unit, [1, 6, 7, 8]), date(2024, 4, 10))
    void(world, first)
    assert identity() == ("温柏川", unit, [(second.first_day, "北京", unit)])
    void(world, second)
    assert identity() == UNTOUCHED


@pytest.mark.parametrize("is_uploaded_again", [False, True])
def test_voiding_takes_everything_back_and_reinstating_brings_it_again(world, client, is_uploaded_again):
    draft = with_row(as_newcomer(TEN, 4), 1, name="温行远", unit="湖北", identity=Identity.RENAMED)
    event = held(world, draft)
    before = identity()
    void(world, event)
    assert identity() == UNTOUCHED
    assert client.get("/players/X1/").status_code == 404 and find_players("秦朗谦", 5) == [player(4)]
    reinstate(world, event, draft if is_uploaded_again else None)
    assert identity() == before != UNTOUCHED
    assert client.get("/players/X1/").status_code == 200 and record("X1") in find_players("秦朗谦", 5)


def test_a_newcomer_stays_while_another_event_has_him(world, client):
    first = held(world, as_newcomer(TEN, 4))
    second = held(world, with_row(round_robin([12, 11, 5, 4, *range(6, 11), 1]), 4, id="X1"), date(2024, 4, 10))
    correct(world, first, round_robin(TEN))
    assert client.get("/players/X1/").status_code == 200
    void(world, second)
    assert client.get("/players/X1/").status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("is_void", [False, True])
def test_the_preview_shows_what_is_taken_back(world, client_of, is_void):
    right, officer = round_robin(TEN), client_of(world.rating_officer)
    event = held(world, with_row(as_newcomer(TEN, 4), 1, unit="湖北"))
    world.publish("2024-07")
    correction = (
        propose(officer, "void_event", event.pk)
        if is_void
        else propose_report(officer, new_version(world, event, right))
    )
    page = text_of(officer.get(reverse("correction", args=[correction.pk])))
    assert "00001 · Unit 湖北 → 北京" in page and "X1 · The new record leaves the register." in page
    assert player(1).unit.name == "湖北"
    assert commit(officer, correction) == "done"
    assert identity() == UNTOUCHED and run("verify")[1]


@pytest.mark.parametrize("is_new_report", [False, True])
def test_undoing_a_merge_takes_back_the_transfer_to_the_duplicates_unit(world, is_new_report):
    theirs, later = round_robin([6, 5, 3, 4]), round_robin([6, 7, 8, 9])
    event = held(world, theirs)
    merge = merging.merge(world.rating_officer, player(6), player(1), "One person")
    if is_new_report:
        held(world, later, date(2024, 4, 10))
    else:
        correct(world, event, theirs)
    assert player(1).unit.name == "上海"
    merging.undo(world.rating_officer, merge, "Two people")
    assert identity() == UNTOUCHED and identity(6) == ("童砚屹", "上海", [])


def test_a_unit_that_is_renamed_back_returns_anothers_former_name(world):
    def rename(old, new):
        unit = Unit.objects.get(name=old)
        unit.name = new
        return units.save_unit(world.operator, unit)

    first = rename("江苏", "江苏棋院")
    second = rename("浙江", "江苏")
    assert find_unit("江苏") == second
    rename("江苏", "浙江")
    assert (find_unit("江苏"), find_unit("浙江")) == (first, second)
