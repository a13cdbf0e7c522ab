"""A second tap, and a second person."""

from datetime import date, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from federation.register.models import Arbiter, Player, Unit
from federation.web.models import Submission
from federation.web.submissions import middleware
from tests.forms import form_on
from tests.world import PASSWORD, player, text_of
from tournaments.competitions.models import Section

pytestmark = pytest.mark.database

NEW_ARBITER = "/desk/register/arbiters/new/"


def test_two_taps_make_one_record_and_get_one_answer(world, client_of):
    officer = client_of(world.admin)
    form = form_on(officer, NEW_ARBITER)
    first, second = (form.post(name="孔令仪", grade="first") for _tap in range(2))
    assert first.status_code == 302 and second.url == first.url
    assert Arbiter.objects.filter(name="孔令仪").count() == 1
    assert text_of(officer.get(second.url)).count("Saved.") == 1

    form_on(officer, NEW_ARBITER).post(name="孔令仪", grade="first")
    assert Arbiter.objects.filter(name="孔令仪").count() == 2  # a new page is a new intention


def test_a_refused_form_can_be_sent_again(world, client_of):
    form = form_on(client_of(world.admin), NEW_ARBITER)
    assert [form.post(name="").status_code for _tap in range(2)] == [200, 200]
    assert not Submission.objects.exists()


def test_the_second_tap_gets_the_login_that_the_first_one_made(world):
    client = Client(enforce_csrf_checks=True)
    form = form_on(client, "/accounts/login/")
    before = client.cookies.output(header="", sep="\n")
    form.post(username="chief", password=PASSWORD)
    client.cookies.clear()  # a browser drops the answer to the first tap
    client.cookies.load(before)
    assert form.post(username="chief", password=PASSWORD).url == "/desk/"
    assert client.get("/desk/").status_code == 200 and client.cookies["sessionid"]["httponly"]


def test_a_tap_that_is_still_being_answered_is_not_run_again_and_is_forgotten_in_time(world, client_of, monkeypatch):
    monkeypatch.setattr(middleware, "LONGEST_WAIT_SECONDS", 0)
    form = form_on(client_of(world.admin), NEW_ARBITER)
    form.post(name="孔令仪", grade="first")
    with middleware._wait_for_lock(Submission.objects.get().key):
        assert "still being worked on" in form.post(name="孔令仪", grade="first").text
    Submission.objects.update(at=timezone.now() - timedelta(minutes=3))
    middleware.forget_old()
    assert not Submission.objects.exists()


def test_a_form_that_is_sent_again_after_a_crash_is_told_so_and_can_then_be_sent(world, client_of):
    form = form_on(client_of(world.admin), NEW_ARBITER)
    form.post(name="孔令仪", grade="first")
    Arbiter.objects.filter(name="孔令仪").delete()
    Submission.objects.update(location="")
    assert "The server stopped" in form.post(name="孔令仪", grade="first").text
    assert form.post(name="孔令仪", grade="first").status_code == 302 and Arbiter.objects.get(name="孔令仪")


def test_a_players_form_keeps_a_colleagues_edit(world, client_of):
    path, shanghai = f"/desk/register/players/{player(1).pk}/", Unit.objects.get(name="上海")
    mine, theirs, third = (form_on(client_of(user), path) for user in (world.admin, world.rating_officer, world.admin))
    theirs.post(unit=shanghai.pk, birth_date="1990-01-02", reason="转会")
    assert mine.post(name="温百川", reason="笔误").status_code == 302
    assert Player.objects.filter(name="温百川", unit=shanghai, birth_date=date(1990, 1, 2)).exists()

    refused = third.post(unit=world.host.pk, reason="转会")
    assert "Someone else has changed this to “上海” meanwhile" in text_of(refused)
    assert player(1).unit == shanghai
    third.post(unit=world.host.pk, name="温百川", birth_date="1990-01-02", reason="转会", **_opened(refused))
    assert (player(1).unit, player(1).name) == (world.host, "温百川")


def _opened(response):
    return {"opened_with": response.context["opened_with"]}


def test_an_events_form_keeps_a_colleagues_boxes_and_arbiters(world, client_of):
    event = world.event(rapid=True)
    mine, theirs = (form_on(client_of(user), f"{event.desk_url}change/") for user in (world.chief, world.deputy))
    theirs.post(rapid=None, double="on", arbiter_2=Arbiter.objects.get(public_id="A3").pk, reason="x")
    mine.post(place="苏州", reason="x")
    event.refresh_from_db()
    assert (event.place, event.rapid, event.double, len(event.arbiters)) == ("苏州", False, True, 3)


def test_a_competitions_form_keeps_a_colleagues_sections(club, client_of):
    (section,) = club.announce()
    path = f"{section.competition.desk_url}change/"
    mine, theirs = (form_on(client_of(user), path) for user in (club.organiser, club.officer))
    added = {"form-TOTAL_FORMS": 2, "form-1-name": "新组", "form-1-system": "swiss", "form-1-minutes": 20}
    theirs.post(place="少年宫", **{"form-0-places": 30} | added)
    assert mine.post(notes="自带棋具").status_code == 302
    assert list(Section.objects.values_list("name", "places", "event__place", "competition__notes")) == [
        ("第1组", 30, "少年宫", "自带棋具"),
        ("新组", None, "少年宫", "自带棋具"),
    ]


def test_a_lookalike_and_an_unprintable_name_are_warned_of(world, client_of):
    officer, path = client_of(world.admin), "/desk/register/players/new/"
    born = {"sex": "F", "unit": world.host.pk, "birth_date": "2014-03-09"}
    form_on(officer, path).post(name="纪云舒", **born)
    assert "Almost the same name" in text_of(form_on(officer, path).post(name="纪云\ue863", **born))
    saved = form_on(officer, path).post(name="纪云\ue863", is_another="on", **born)
    assert "(U+E863)” can't be printed" in text_of(officer.get(saved.url))
