import pytest
from django.urls import reverse

from tests.titles.events import correct, with_draws
from tests.tournaments.corrections.steps import commit, new_version, propose_report, upset
from tests.world import round_robin, text_of
from tournaments.corrections.models import Complaint
from tournaments.corrections.services import complaints

ABOUT_A_GAME = "/mistakes/new/?player=00004&event=SPRING&round=1"


def complain(client, path=ABOUT_A_GAME, address="192.0.2.1", **data):
    return client.post(path, {"text": "I <b>won</b> that game", "contact": "139 0000", **data}, REMOTE_ADDR=address)


@pytest.mark.slow
def test_from_a_complaint_to_the_notice(world, spring, client, client_of):
    assert "/mistakes/new/?player=00004" in client.get("/players/00004/").text
    link = complain(client, round=1).url
    complaint = Complaint.objects.get()
    assert "Received" in text_of(client.get(link)) and "&lt;b&gt;won" in client.get(link).text
    assert "139 0000" not in client.get(link).text
    told = [user for user in (world.chief, world.rating_officer, world.other_arbiter, world.title_officer)
            if user.notices.filter(link=complaint.get_absolute_url())]  # fmt: skip
    assert told == [world.chief, world.rating_officer]

    chief, officer = client_of(world.chief), client_of(world.rating_officer)
    assert complaint.get_absolute_url() in chief.get("/desk/").text
    assert "139 0000" not in text_of(chief.get(complaint.get_absolute_url()))
    assert "139 0000" in text_of(officer.get(complaint.get_absolute_url()))
    chief.post(complaint.get_absolute_url(), {"text": "The sheet agrees with you", "outcome": "corrected"})
    page = text_of(client.get(link))
    assert "Being looked into" in page and "The sheet agrees with you" in page

    correction = propose_report(officer, new_version(world, spring, round_robin(range(1, 5), upset)))
    commit(officer, correction, complaints=complaint.pk)
    page = text_of(client.get(link))
    assert "Corrected" in page and "The list 2024-07: notice of revision 2" in page


def test_only_its_arbiters_and_staff_read_it_and_only_rating_staff_close_it(world, spring, client, client_of):
    link = complain(client).url
    page = Complaint.objects.get().get_absolute_url()
    closing = {"text": "The sheet says otherwise", "outcome": "unfounded"}
    assert client_of(world.other_arbiter).get(page).status_code == 403
    assert client_of(world.title_officer).post(page, closing).status_code == 403
    client_of(world.rating_officer).post(page, closing)
    assert "Closed without a change" in text_of(client.get(link))
    assert client_of(world.chief).post(page, closing).status_code == 403
    assert client.get(reverse("complaint_status", args=["x" * 24])).status_code == 404


def test_a_players_page_offers_that_players_events(spring, client):
    assert "春季赛" in text_of(page := client.get("/mistakes/new/?player=00002")) and "秋季赛" not in page.text
    complain(client, "/mistakes/new/?player=00002", event="SPRING")
    assert Complaint.objects.get().event == spring


@pytest.mark.parametrize("data", [{"text": " "}, {"text": "a\0"}, {"round": "999999"}, {"text": "x" * 2001}])
def test_bad_input_is_shown_on_the_form(world, client, data):
    assert complain(client, "/mistakes/new/?player=00001", **data).context["form"].errors
    assert not Complaint.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("same", "other"), [("192.0.2.1", "192.0.2.2"), ("2001:db8::{}", "2001:db8:0:1::1")], ids=["IPv4", "IPv6"]
)
def test_one_address_is_limited_for_an_hour(world, client, time_machine, same, other):
    path, most = "/mistakes/new/?player=00001", complaints.AN_HOUR_FROM_ONE_ADDRESS
    answers = [complain(client, path, same.format(number)) for number in range(1, most + 2)]
    assert [answer.status_code for answer in answers] == [302] * most + [429]
    assert "that game" in answers[-1].text  # what was typed is kept
    assert complain(client, path, other).status_code == 302
    time_machine.shift(3601)
    assert complain(client, path, same.format(1)).status_code == 302


def test_a_complaint_with_no_event_reaches_the_players_arbiters(world, spring, client, client_of):
    link = complain(client, "/mistakes/new/?player=00002").url
    page, chief = Complaint.objects.get().get_absolute_url(), client_of(world.chief)
    assert [user.notices.filter(link=page).count() for user in (world.chief, world.other_arbiter)] == [1, 0]
    assert page in chief.get("/desk/").text and client_of(world.other_arbiter).get(page).status_code == 403
    chief.post(page, {"text": "I will find the sheet"})
    assert "Being looked into" in text_of(client.get(link))


@pytest.mark.slow
def test_a_corrected_report_closes_the_complaints_of_those_whose_results_it_changes(world, client):
    world.approve(event := world.event(code="SPRING"))
    about = ("player=00004&event=SPRING", "player=00004", "player=00002&event=SPRING", "player=00002", "player=00009")
    for each in about:
        complain(client, f"/mistakes/new/?{each}")
    correct(world, event, round_robin(range(1, 5), with_draws((3, 4))))
    states = Complaint.objects.order_by("pk").values_list("state", flat=True)
    assert list(states) == ["corrected", "corrected", "taken-up", "new", "new"]


@pytest.mark.slow
def test_a_corrections_page_ticks_its_complaints_and_an_unticked_one_stays_open(world, spring, client, client_of):
    link, officer = complain(client).url, client_of(world.rating_officer)
    correction = propose_report(officer, new_version(world, spring, round_robin(range(1, 5), upset)))
    assert f'value="{Complaint.objects.get().pk}" checked' in officer.get(correction.get_absolute_url()).text
    commit(officer, correction)
    assert "Being looked into" in text_of(client.get(link))
