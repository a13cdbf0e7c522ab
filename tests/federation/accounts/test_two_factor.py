from base64 import b32decode

import pytest
from django.test import Client
from django.utils import timezone
from django_otp.oath import totp

from federation.accounts.services import accounts, tokens
from federation.audit.models import AuditEntry
from federation.site.models import Federation
from federation.site.permissions import RoleKind
from tests.world import PASSWORD, run, text_of

SET_UP, CODE, OVERVIEW = "/accounts/two-factor/", "/accounts/code/", "/desk/two-factor/"


@pytest.fixture(autouse=True)
def as_in_production(settings, time_machine):
    settings.STAFF_NEED_TWO_FACTORS = True
    time_machine.move_to(timezone.now(), tick=False)


def code_of(secret):
    return f"{totp(b32decode(secret)):06}"


def with_password(user):
    client = Client()
    assert client.post("/accounts/login/", {"username": user.username, "password": PASSWORD}).url == "/desk/"
    return client


def step_of(client):
    """Where a visit to the desk ends."""
    return client.get("/desk/", follow=True).request["PATH_INFO"]


@pytest.fixture
def enrol(time_machine):
    def set_up(user, client=None):
        client = client or with_password(user)
        secret = client.get(SET_UP).context["secret"]
        codes = client.post(SET_UP, {"code": code_of(secret), "password": PASSWORD}, follow=True).context["codes"]
        time_machine.shift(30)  # that code is used up
        return client, secret, codes

    return set_up


def test_all_staff_must_set_it_up_and_nobody_else(world):
    for user in (world.admin, world.rating_officer, world.title_officer):
        assert step_of(with_password(user)) == SET_UP
    for user in (world.chief, world.host_officer):
        assert step_of(with_password(user)) == "/desk/"


def test_the_demo_does_not_ask_for_it(world):
    Federation.objects.update(is_demo=True)
    assert step_of(with_password(world.admin)) == "/desk/"


@pytest.mark.slow
def test_setting_up_needs_the_apps_code_and_the_password(world):
    client = with_password(world.admin)
    secret = client.get(SET_UP).context["secret"]
    assert "That code is wrong" in text_of(client.post(SET_UP, {"code": "x", "password": PASSWORD}))
    assert "That password is wrong" in text_of(client.post(SET_UP, {"code": code_of(secret), "password": "x"}))
    assert step_of(client) == SET_UP
    done = client.post(SET_UP, {"code": code_of(secret), "password": PASSWORD}, follow=True)
    assert len(set(done.context["codes"])) == 10 and "no-store" in done["Cache-Control"]
    assert step_of(client) == "/desk/"


@pytest.mark.slow
def test_a_code_works_once_and_may_be_typed_on_a_chinese_keyboard(world, enrol):
    _client, secret, _codes = enrol(world.admin)
    first, second = with_password(world.admin), with_password(world.admin)
    assert step_of(first) == CODE
    wide = " ".join(chr(ord(digit) + 0xFEE0) for digit in code_of(secret))
    assert first.post(f"{CODE}?next=/desk/audit/", {"code": wide}).url == "/desk/audit/"
    assert "wrong, or has been used" in text_of(second.post(CODE, {"code": code_of(secret)}))
    assert (step_of(first), step_of(second)) == ("/desk/", CODE)


def test_the_second_step_returns_to_this_site_only(world, enrol):
    _client, secret, _codes = enrol(world.admin)
    assert with_password(world.admin).post(f"{CODE}?next=//example.org/", {"code": code_of(secret)}).url == "/desk/"


def test_a_password_alone_cannot_replace_the_device(world, enrol):
    enrol(world.admin)
    client = with_password(world.admin)
    for path in (SET_UP, OVERVIEW, "/desk/tokens/"):
        assert client.post(path, {"password": PASSWORD, "name": "x"}).url.startswith(CODE)


def test_wrong_codes_make_the_next_try_wait(world, enrol, time_machine):
    _client, secret, _codes = enrol(world.admin)
    for attempt in range(5):
        time_machine.shift(2**attempt)
        assert "That code is wrong" in text_of(with_password(world.admin).post(CODE, {"code": "1234567"}))
    client = with_password(world.admin)
    assert "Too many wrong codes" in text_of(client.post(CODE, {"code": code_of(secret)}))
    time_machine.shift(17)
    assert client.post(CODE, {"code": code_of(secret)}).url == "/desk/"


def test_a_recovery_code_works_once_and_new_ones_end_the_old(world, enrol, time_machine):
    client, _secret, old = enrol(world.admin)

    def works(code):
        time_machine.shift(60)
        return with_password(world.admin).post(CODE, {"code": code}).status_code == 302

    assert works(old[0].upper()) and not works(old[0])
    assert "Recovery codes left: 9" in text_of(client.get(OVERVIEW))
    new = client.post(OVERVIEW, {"password": PASSWORD}, follow=True).context["codes"]
    assert not works(old[1]) and works(new[1])


@pytest.mark.slow
def test_a_new_phone_ends_the_old_one_and_its_logins(world, enrol):
    client, old, _codes = enrol(world.admin)
    elsewhere = with_password(world.admin)
    elsewhere.post(CODE, {"code": code_of(old)})
    enrol(world.admin, client)
    assert (step_of(client), step_of(elsewhere)) == ("/desk/", "/accounts/login/")
    assert "That code is wrong" in text_of(with_password(world.admin).post(CODE, {"code": code_of(old)}))


@pytest.mark.slow
def test_others_can_turn_it_off_but_staff_cannot(world, enrol):
    for user, step in ((world.chief, "/desk/"), (world.admin, CODE)):
        client, _secret, _codes = enrol(user)
        assert step_of(with_password(user)) == CODE
        client.post(OVERVIEW, {"password": PASSWORD, "turn_off": ""})
        assert step_of(with_password(user)) == step


def test_a_password_link_does_not_skip_the_second_step(world, enrol, client):
    enrol(world.rating_officer)
    world.rating_officer.refresh_from_db()
    link = accounts.password_link(world.admin, world.rating_officer)
    assert client.post(link, dict.fromkeys(("new_password1", "new_password2"), "river 7 horse")).url == "/desk/"
    assert step_of(client) == CODE


def test_someone_made_staff_gains_nothing_through_an_older_login_or_token(world, enrol):
    client, secret = with_password(world.chief), tokens.create_token(world.chief, "pairing program")
    accounts.grant_role(world.admin, world.chief, RoleKind.RATING_OFFICER)
    assert (step_of(client), tokens.user_of(secret)) == (SET_UP, None)
    enrol(world.chief, client)
    assert (step_of(client), tokens.user_of(secret)) == ("/desk/", world.chief)


def test_an_administrator_resets_a_lost_device(world, enrol):
    admin, lost = enrol(world.admin)[0], enrol(world.rating_officer)[0]
    admin.post(f"/desk/accounts/{world.rating_officer.pk}/two-factor/", {"reason": "Phone stolen"})
    assert (step_of(lost), step_of(with_password(world.rating_officer))) == ("/accounts/login/", SET_UP)
    assert AuditEntry.objects.get(action="Reset two-factor login").reason == "Phone stolen"
    assert "was reset" in str(world.rating_officer.notices.first())
    assert "Change your own" in text_of(admin.post(f"/desk/accounts/{world.admin.pk}/two-factor/", {"reason": "x"}))


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "step"), [((), CODE), (("--lost-device",), SET_UP)])
def test_the_only_administrator_is_recovered_from_the_command_line(world, enrol, client, flags, step):
    enrol(world.admin)
    link, _succeeded = run("recover_account", "admin", *flags)
    client.post(link.strip(), dict.fromkeys(("new_password1", "new_password2"), "river 7 horse"))
    assert step_of(client) == step
    assert run("recover_account", "nobody") == ("", False)


def test_reloading_the_recovery_codes_shows_the_same_ones_for_a_while(world, enrol, time_machine):
    client, _secret, _codes = enrol(world.admin)
    older, page = (client.post(OVERVIEW, {"password": PASSWORD}).url for _renewal in range(2))
    codes = client.get(page).context["codes"]
    assert client.get(page).context["codes"] == codes and "codes" not in client.get(older).context
    assert with_password(world.admin).post(CODE, {"code": codes[0]}).status_code == 302
    time_machine.shift(16 * 60)
    assert codes[1] not in client.get(page).text


def test_the_next_person_at_the_browser_does_not_see_a_secret(world, client_of):
    page = (client := client_of(world.chief)).post("/desk/tokens/", {"name": "program"}).url
    secret = client.get(page).context["secret"]
    client.force_login(world.deputy)
    assert secret not in client.get(page).text
