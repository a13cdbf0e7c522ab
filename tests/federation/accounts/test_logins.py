"""Throttling, forgotten passwords and disabled accounts."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from federation.accounts.models import Invitation, ThrottledTry
from federation.accounts.services import accounts, tokens
from federation.jobs import services as jobs
from federation.jobs.models import Job
from tests.federation.accounts.helpers import HOME, NEW_PASSWORD, VENUE, log_in
from tests.world import text_of


@pytest.mark.parametrize("username", ["chief", "nobody"])
def test_five_wrong_passwords_stop_a_name_whether_or_not_it_exists(world, username):
    assert [log_in(username, "x") for _try in range(6)] == ["wrong"] * 5 + ["throttled"]


@pytest.mark.slow
def test_one_persons_mistakes_lock_out_neither_the_venue_nor_them_elsewhere(world, time_machine):
    for _try in range(40):
        log_in("chief", "x")
    assert (log_in("chief"), log_in("deputy"), log_in("chief", address=HOME)) == ("throttled", "in", "in")
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert log_in("chief") == "in"


def test_good_logins_are_not_counted(world):
    assert {log_in("chief") for _try in range(7)} == {"in"}


@pytest.mark.slow
def test_guesses_from_many_addresses_stop_but_the_owners_browser_still_gets_in(world):
    own, deputys = Client(), Client()
    assert (log_in("chief", client=own), log_in("deputy", client=deputys)) == ("in", "in")
    assert [log_in("chief", "x", f"198.51.100.{host}") for host in range(31)] == ["wrong"] * 30 + ["throttled"]
    assert (log_in("chief", client=deputys), log_in("chief", client=own)) == ("throttled", "in")
    assert [log_in("chief", "x", client=own) for _try in range(11)] == ["wrong"] * 10 + ["throttled"]


def test_only_a_proxy_on_this_machine_names_the_client(world):
    for host in range(5):
        log_in("chief", "x", "127.0.0.1", HTTP_X_FORWARDED_FOR=f"198.51.100.{host}, {VENUE}")
    assert log_in("chief", HTTP_X_FORWARDED_FOR=HOME) == "throttled"
    assert log_in("chief", address="127.0.0.1", HTTP_X_FORWARDED_FOR=HOME) == "in"


def test_tries_are_stored_without_names_and_then_forgotten(world, time_machine):
    log_in("chief", "x")
    assert ThrottledTry.objects.exists() and not re.search(f"chief|{VENUE}", str(list(ThrottledTry.objects.values())))
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    jobs.run_schedule()
    assert not ThrottledTry.objects.exists()


@pytest.fixture
def ask_for_link(world, settings, mailoutbox):
    """Returns the page's words and the links that were mailed."""
    settings.MAIL_IS_SET_UP = True
    Job.objects.all().delete()

    def ask(name):
        mailoutbox.clear()
        page = text_of(Client().post("/accounts/password/", {"name": name}))
        for job in jobs.due():
            jobs.run(job)
        return page, [re.search(r"/accounts/password/\S+", mail.body)[0] for mail in mailoutbox]

    return ask


@pytest.mark.parametrize("name", ["chief", "Chief@Example.org"])
def test_a_mailed_link_sets_the_password_once_and_ends_other_logins(world, ask_for_link, client_of, mailoutbox, name):
    elsewhere = client_of(world.chief)
    _page, (link,) = ask_for_link(name)
    assert mailoutbox[0].to == ["chief@example.org"]
    assert Client().post(link, NEW_PASSWORD).url == "/desk/"
    assert (log_in("chief"), log_in("chief", "river 7 horse")) == ("wrong", "in")
    assert (Client().get(link).status_code, elsewhere.get("/desk/").status_code) == (404, 302)


def test_the_page_does_not_tell_who_has_an_account(world, ask_for_link):
    accounts.set_active(world.admin, world.deputy, False)
    page, _links = ask_for_link("chief")
    assert ask_for_link("nobody") == ask_for_link("deputy") == ask_for_link(world.operator.username) == (page, [])


def test_a_mailbox_is_not_flooded_and_a_link_expires(ask_for_link, client, time_machine):
    links = [ask_for_link("chief")[1] for _try in range(4)]
    assert list(map(len, links)) == [1, 1, 1, 0]
    time_machine.move_to(timezone.now() + timedelta(days=4))
    assert client.get(links[2][0]).status_code == 404


def test_without_mail_the_page_says_whom_to_ask(world, client):
    assert "Ask your unit, your coach or the administrator" in text_of(client.get("/accounts/password/"))


@pytest.mark.slow
def test_disabling_ends_logins_tokens_and_links_and_enabling_revives_none(world, client_of):
    officer, admin = world.rating_officer, client_of(world.admin)
    browsers, secret = [client_of(officer), client_of(officer)], tokens.create_token(officer, "program")
    links = accounts.password_link(world.admin, officer), accounts.invite(officer, Invitation(name="x"))

    def statuses(browser):
        entries, headers = {"players": [{"id": "00001"}]}, {"Authorization": f"Bearer {secret}"}
        call = Client().post("/api/v1/entry-lists/lookup", entries, "application/json", headers=headers)
        return [each.status_code for each in (browser.get("/desk/"), call, *map(Client().get, links))]

    assert statuses(browsers[0]) == [200] * 4
    admin.post(f"/desk/accounts/{officer.pk}/active/", {"active": "0"})
    assert (statuses(browsers[0]), log_in("rating")) == ([302, 401, 404, 404], "wrong")
    admin.post(f"/desk/accounts/{officer.pk}/active/", {"active": "1"})
    assert (statuses(browsers[1]), log_in("rating")) == ([302, 401, 404, 404], "in")
