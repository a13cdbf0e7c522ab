"""A decision holds only for the facts that its page showed."""

from datetime import date

import pytest
from django.urls import reverse

from federation.accounts.models import Claim
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty
from tests.club import title
from tests.forms import form_on, forms_on
from tests.hall import coach_of, hall_of, new_club
from tests.tournaments.competitions.helpers import outcomes
from tests.world import player, text_of
from tournaments.competitions.models import Entry, EntryRequest, SignupRequest
from tournaments.corrections.models import Complaint
from tournaments.events.models import Event, Report
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.reports.services import workflow

CHANGED = "has changed while this page was open"


@pytest.mark.parametrize(("details", "arbiters"), [({"title_level": "master"}, 2), ({}, 1)])
def test_a_sanction_is_granted_only_for_the_details_that_were_seen(world, client_of, details, arbiters):
    event = world.event(sanctioned=False)
    officer, url = client_of(world.rating_officer), reverse("sanction", args=[event.pk])
    form = form_on(officer, url)
    vars(event).update(details)
    events.change_event(world.chief, event, event.arbiters[:arbiters], "")
    again = form.post(grant="", reason="已核")
    assert CHANGED in text_of(again) and Event.objects.get().sanction == Event.Sanction.APPLIED
    assert form.post(grant="", decides_on=again.context["decides_on"]).status_code == 302
    assert Event.objects.get().sanction == Event.Sanction.GRANTED


def test_a_report_that_was_sent_again_is_not_returned_unseen(world, client_of):
    event = world.event()
    report = world.submit(event)
    form = form_on(client_of(world.rating_officer), reverse("return_report", args=[event.pk, report.number]))
    workflow.return_report(world.admin, report, "名次有误")
    world.submit(event)
    assert CHANGED in text_of(form.post(reason="名次有误"))
    assert latest_report(event).state == Report.State.SUBMITTED


@pytest.mark.parametrize("together", [False, True])
def test_a_request_is_agreed_to_only_for_the_section_that_was_seen(club, client_of, together):
    competition = club.announce(*[(None, "grandmaster")] * 2)[0].competition
    coach, desk = coach_of(club.world, new_club(club.world, "金陵棋社")), client_of(club.organiser)
    outcomes(coach, competition, "安小满 第1组\n00004 第1组")
    one = reverse("answer_entry_request", args=[EntryRequest.objects.first().pk])
    action = reverse("accept_entry_requests", args=[competition.pk]) if together else one
    form = form_on(desk, competition.desk_url, action)
    outcomes(coach, competition, "安小满 第2组")
    assert CHANGED in text_of(desk.get(form.post(accept="").url))
    assert [each.person.public_id for each in Entry.objects.all()] == ["00004"] * together
    form_on(desk, competition.desk_url, one).post(accept="")
    assert Entry.objects.last().section.name == "第2组"


def test_drawing_again_doesnt_discard_a_pairing_that_was_not_seen(club, client_of):
    hall, desk = hall_of(club).draw(), client_of(club.organiser)
    url = hall.sheet.play.desk_url
    form = next(each for each in forms_on(desk, url) if "order" in each.values())
    hall.pair()
    assert CHANGED in text_of(desk.get(form.post(draw="").url)) and hall.sheet.proposed


def a_claim(club, client):
    claim = Claim.objects.create(user=club.world.user("parent"), player=player(1))
    return claim, reverse("end_claim", args=[claim.pk]), {"player": player(2)}, {}


def a_penalty(club, client):
    ban = save_penalty(club.world.admin, Penalty(player=player(1), first_day=date(2024, 1, 1), grounds="买卖棋局"))
    return ban, reverse("cancel_penalty", args=[ban.pk]), {"grounds": "冒名参赛"}, {}


def a_ladder_game(club, client):
    club.start("AB")
    (game,) = club.post(club.site(), "A>B")
    return game, reverse("settle_game", args=[game.room_id, game.pk]), {"score": 1}, {"score": "void"}


def a_grade_event(club, client):
    event = club.announce(rounds=5)[0].event
    return event, reverse("set_ceiling", args=[event.pk]), {"rounds": 7}, {"ceiling": title("grade-1").pk}


def a_sign_up(club, client):
    sent = SignupRequest.objects.create(user=club.world.user("parent"), name="纪云舒", sex="F", unit=club.world.host)
    return sent, reverse("review_grade", args=[sent.pk]), {"grade": title("grade-6")}, {"refuse": ""}


def a_complaint(club, client):
    client.post("/mistakes/new/?player=00004", {"text": "单位有误"})
    found = Complaint.objects.get()
    return found, found.get_absolute_url(), {"state": Complaint.State.TAKEN_UP}, {"text": "已核"}


@pytest.mark.parametrize("make", [a_claim, a_penalty, a_ladder_game, a_grade_event, a_sign_up, a_complaint])
def test_a_deciding_page_refuses_once_its_facts_have_changed_and_then_works(club, client, client_of, make):
    (row, url, change, typed), staff = make(club, client), client_of(club.world.admin)
    form = form_on(staff, url)
    type(row).objects.filter(pk=row.pk).update(**change)
    assert CHANGED in text_of(form.post(reason="已核", **typed))
    assert form_on(staff, url).post(reason="已核", **typed).status_code == 302
