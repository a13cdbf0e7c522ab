"""An event's moves, and its details as part of each version of its report."""

from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from federation.core.errors import RefusalError
from ratings.national.models import Result
from tests.club import pupil
from tests.titles.events import MEN, title_event
from tests.tournaments.events.helpers import change, codes
from tests.world import round_robin, text_of
from titles.norms.entry_list import read_entries
from titles.norms.queries import announcement_of
from titles.norms.services import announcements
from tournaments.competitions.services import competitions, entries
from tournaments.corrections.services.voiding import void_event
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.events.services import events, states
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow


def told(user):
    return [str(notice) for notice in user.notices.all()]


def test_every_state_has_a_way_in_and_a_way_out():
    assert set(states.WORDINGS) == set(Event.Sanction)
    for state in Event.Sanction:
        assert Event.MOVES[state] - {state}


def test_a_voided_event_stays_voided_whoever_edits_it(world, client):
    event = world.event()
    world.approve(event)
    void_event(world.rating_officer, event, "假赛")
    for actor in (world.deputy, world.rating_officer):
        with pytest.raises(RefusalError, match="Voided"):
            change(actor, event, name="改名")
    for move in (events.withdraw_application, events.call_off, events.bring_back):
        with pytest.raises(RefusalError):
            move(world.chief, event, "x")
    with pytest.raises(RefusalError):
        events.decide_sanction(world.rating_officer, event, grant=False, reason="x")
    assert "Voided — 假赛" in text_of(client.get(event.get_absolute_url()))

    events.decide_sanction(world.rating_officer, event, grant=True, reason="申诉成立")
    with pytest.raises(RefusalError, match="only staff"):
        change(world.deputy, event, name="改名")


@pytest.mark.parametrize(("announced", "changed"), [("master", "grandmaster"), ("grandmaster", "master")])
def test_an_announcement_lapses_with_a_change_of_level(world, client, time_machine, announced, changed):
    time_machine.move_to("2024-05-01")
    event = title_event(world, date(2024, 5, 20), announced_on=None, title_level=announced)
    field = read_entries("\n".join(f"{number:05}" for number in MEN), event.first_day)
    notice = announcements.announce(world.chief, event, field)
    assert "not_announced" not in codes(event)

    change(world.chief, event, title_level=changed)
    for address in (notice.get_absolute_url(), event.get_absolute_url()):
        assert "awaits a new approval to hold" in text_of(client.get(address))
    events.decide_sanction(world.rating_officer, event, grant=True, reason="")
    assert "not_announced" in codes(event)

    change(world.rating_officer, event, title_level=announced)
    assert "not_announced" in codes(event) and announcement_of(event) is None
    assert announcements.announce(world.chief, event, field).number == 2
    assert "not_announced" not in codes(event)


@pytest.mark.slow
def test_a_correction_moves_the_event_only_when_it_is_approved(world, client, client_of):
    event = world.event(code="E")
    world.approve(event)
    workflow.start_correction(world.chief, event, "日期有误")
    change(world.rating_officer, event, first_day=date(2024, 9, 5), last_day=date(2024, 9, 10), place="苏州")
    assert "2024-03-05 – 2024-03-10" in text_of(client.get("/events/E/"))
    desk = text_of(client_of(world.chief).get(event.desk_url))
    assert "Last day 2024-03-10 → 2024-09-10" in desk
    assert "Version 1 was for the list 2024-07, and this one counts for the list 2025-01" in desk

    world.approve(event)
    assert "2024-09-05 – 2024-09-10 Place 苏州" in text_of(client.get("/events/E/"))
    assert Result.objects.get(is_current=True).last_day == date(2024, 9, 10)
    assert "2024-03-05 – 2024-03-10" in text_of(client_of(world.chief).get(f"{event.desk_url}versions/1/"))


def test_a_returned_version_keeps_its_details_and_the_next_shows_what_changed(world, client_of):
    event = world.event(place="南京")
    workflow.return_report(world.rating_officer, world.submit(event), "日期有误")
    change(world.chief, event, ["A1", "A3"], last_day=date(2024, 6, 1), place="苏州")
    officer = client_of(world.rating_officer)
    second = text_of(officer.get(event.desk_url))
    assert "Changes since version 1 · 3" in second
    assert "Place 南京 → 苏州 Arbiters 沈观澜, 卫明钧 → 沈观澜, 郑云帆" in second
    assert "period_moved" in codes(event)
    first = text_of(officer.get(f"{event.desk_url}versions/1/"))
    assert "2024-03-05 – 2024-03-10 Place 南京" in first and "郑云帆 ·" not in first.partition("History")[0]


def test_a_signature_is_for_the_details_that_were_seen(world):
    event = world.event()
    report = world.fill(event)
    seen = report.edits
    change(world.deputy, event, place="苏州")
    with pytest.raises(RefusalError, match="Someone changed"):
        workflow.sign(world.chief, report, seen)


def test_an_application_is_withdrawn_and_made_again(world, client, client_of):
    event, chief = world.event(sanctioned=False), client_of(world.chief)
    assert f"{event.desk_url}withdraw/" in chief.get(event.desk_url).text
    with pytest.raises(PermissionDenied):
        events.withdraw_application(world.deputy, event, "不办了")
    chief.post(f"{event.desk_url}withdraw/", {"reason": "不办了"})
    page = text_of(chief.get(event.desk_url))
    assert "Application withdrawn — 不办了" in page and "Type the results" not in page
    assert client.get(event.get_absolute_url()).status_code == 404
    with pytest.raises(RefusalError, match="withdrawn"):
        events.decide_sanction(world.rating_officer, event, grant=True, reason="")
    chief.post(f"{event.desk_url}bring-back/", {"reason": "又办了"})
    event.refresh_from_db()
    assert event.sanction == "applied"


def test_a_national_event_is_called_off_and_keeps_its_page(world, client):
    event = world.event()
    events.call_off(world.host_officer, event, "台风")
    assert "Called off — 台风" in text_of(client.get(event.get_absolute_url()))
    assert event.name not in text_of(client.get("/events/"))
    assert "春季赛 is called off: 台风" in told(world.chief)
    events.bring_back(world.chief, event, "改期")
    assert event.sanction == "applied"


def test_an_abandoned_correction_leaves_the_approved_version(world, client_of):
    event = world.event()
    approved = world.approve(event)
    workflow.start_correction(world.chief, event, "有误")
    workflow.return_report(world.rating_officer, world.submit(event, round_robin([1, 2, 3, 8])), "不对")
    change(world.rating_officer, event, name="改名")
    chief = client_of(world.chief)
    assert f"{event.desk_url}versions/3/abandon/" in chief.get(event.desk_url).text
    chief.post(f"{event.desk_url}versions/3/abandon/", {"reason": "原报告无误"})
    assert latest_report(event) == approved
    assert "Approved. It counts for the list 2024-07" in text_of(chief.get(event.desk_url))

    fourth = workflow.start_correction(world.chief, event, "另一处")
    assert (fourth.number, fourth.based_on, fourth.draft) == (4, approved, approved.draft)
    assert fourth.stated_event.name == "春季赛"


def test_a_first_report_cannot_be_abandoned(world):
    with pytest.raises(RefusalError, match="No approved version"):
        workflow.abandon_correction(world.chief, world.fill(world.event()), "x")


def test_a_called_off_section_takes_nothing_and_can_come_back(club, client_of):
    (section,), child = club.announce(), club.account("A")
    entries.enter(child, section, pupil("A"))
    event, own = section.event, client_of(child)
    assert event.name in text_of(own.get("/family/"))
    assert own.get("/family/").context["children"][0]["entries"]
    competitions.call_off(club.organiser, section, "场地")
    page = text_of(client_of(club.organiser).get(event.desk_url))
    assert "Called off — 场地" in page and "refused" not in page and "Upload a file" not in page
    with pytest.raises(RefusalError, match="Called off"):
        club.send(event, "A>B")
    assert not own.get("/family/").context["children"][0]["entries"]

    events.bring_back(club.organiser, event, "找到场地")
    assert told(child) == [f"{event.name} is on again, and your entry stands.", f"{event.name} is called off: 场地"]


def test_entrants_hear_of_a_move(club):
    (section,), child = club.announce(), club.account("A")
    entries.enter(child, section, pupil("A"))
    day = timezone.localdate() + timedelta(7)
    change(club.organiser, section.event, rounds=5)
    change(club.organiser, section.event, first_day=day, last_day=day, place="少年宫")
    assert told(child) == [f"{section.event.name} has moved. It is now: {day} 少年宫"]


def test_entries_end_when_the_results_are_sent(club, client):
    (section,) = club.announce()
    assert "Taking entries" in text_of(client.get("/events/"))
    report = club.send(section.event, "A>B")
    approval.approve(club.officer, report, assess(report).checksum)
    assert "Taking entries" not in text_of(client.get("/events/"))
    assert "Entries are closed" in text_of(client.get(section.competition.get_absolute_url()))
