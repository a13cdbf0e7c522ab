import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from federation.accounts.forms.accounts import NewAccountForm
from federation.accounts.models import Role
from federation.accounts.services import accounts
from federation.accounts.services.password_help import own_people
from federation.core.models import User
from federation.operations.hosting import network
from federation.register.models import Club, Player
from federation.register.services.clubs import save_club
from federation.site.permissions import RoleKind
from tests.club import PNG
from tests.pictures import is_clean_and_upright
from tests.titles.events import account_of
from tests.world import PASSWORD, load, player


def test_the_footer_has_the_filings_and_the_notice_ends_on_its_day(world, client, client_of, time_machine):
    time_machine.move_to("2025-03-01")
    filings = {"icp_number": "京ICP备1号", "police_number": "京公网安备 １１０１０００００００００１号"}
    notice = {"notice": "系统维护", "notice_until": "2025-03-01", "new_logo": SimpleUploadedFile("a.png", PNG)}
    assert client_of(world.rating_officer).post("/desk/site/", filings | notice).status_code == 302
    page = client.get("/units/").text
    assert all(
        each in page for each in ("系统维护", "京ICP备1号", "beian.miit.gov.cn", "code=11010000000001", "/logo/")
    )
    assert is_clean_and_upright(client.get("/logo/").content) and client.get("/logo/")["Content-Type"] == "image/png"
    time_machine.move_to("2025-03-03")
    assert "系统维护" not in client.get("/units/").text


def test_a_logo_that_could_hold_a_script_is_refused(world, client, client_of):
    answer = client_of(world.admin).post("/desk/site/", {"new_logo": SimpleUploadedFile("a.png", b"<svg/>")})
    assert answer.context["form"].errors
    assert client.get("/logo/").status_code == 404


def set_phone(client, phone):
    return client.post("/desk/profile/", {"name": "沈", "language": "en", "phone": phone}).status_code


@pytest.mark.parametrize("typed", ["13800138000", "+86 138-0013-8000", "１３８００１３８０００", "chief"])
def test_a_phone_number_logs_in_however_it_is_typed(world, client, client_of, typed):
    assert set_phone(client_of(world.chief), "138 0013 8000") == 302
    client.post("/accounts/login/", {"username": typed, "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(world.chief.pk)


def logs_in_as(username, password):
    client = Client()
    client.post("/accounts/login/", {"username": username, "password": password})
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def stranger_with(world, username, phone=""):
    stranger = world.user(username)
    stranger.phone = phone
    stranger.set_password("another password")
    stranger.save()
    return stranger


def test_a_number_that_others_gave_first_still_serves_its_owner(world, client_of):
    stranger_with(world, "13800138000")
    strangers = [stranger_with(world, f"stranger{n}", "13800138000") for n in range(6)]
    assert [set_phone(client_of(world.chief), each) for each in ("138", "+8613800138000")] == [200, 302]
    assert [logs_in_as("13800138000", PASSWORD) for _ in range(2)] == [world.chief] * 2
    assert logs_in_as("13800138000", "another password") == strangers[0]


def test_no_refusal_tells_that_a_number_is_registered(world):
    def refusals(number):
        form = NewAccountForm({"username": number, "name": "甲", "password1": PASSWORD, "password2": PASSWORD})
        tries = [Client().post("/accounts/login/", {"username": number, "password": "wrong"}) for _ in range(6)]
        return [form.errors["username"], *(each.context["form"].errors for each in tries)]

    User.objects.filter(pk=world.chief.pk).update(phone="13800138000")
    assert refusals("13800138000") == refusals("13900139000")


def test_sharing_a_number_gives_no_free_guesses_at_another_password(world):
    User.objects.filter(pk=world.chief.pk).update(phone="13800138000")
    stranger = stranger_with(world, "stranger", "13800138000")
    assert [logs_in_as("13800138000", "another password") for _ in range(6)] == [stranger] * 6
    assert logs_in_as("13800138000", PASSWORD) is None


def test_guesses_by_phone_and_by_name_are_counted_together(world, client):
    User.objects.filter(pk=world.chief.pk).update(phone="13800138000")
    for _ in range(5):
        client.post("/accounts/login/", {"username": "chief", "password": "wrong"})
    assert client.post("/accounts/login/", {"username": "13800138000", "password": PASSWORD}).status_code == 200


def test_a_link_is_only_for_ones_own_plain_players(world):
    own, other, officer, pairs = (account_of(world, number) for number in (4, 1, 8, 12))
    Role.objects.create(user=officer, kind=RoleKind.RATING_OFFICER)
    world.event(pairing_officer=pairs)
    assert list(own_people(world.host_officer)) == [own]
    for person in (other, officer, pairs, world.admin):
        with pytest.raises(PermissionDenied):
            accounts.password_link(world.host_officer, person)
    link = accounts.password_link(world.host_officer, own)
    assert Client().get(link).status_code == 200
    accounts.revoke_role(world.admin, world.host_officer.roles.get())
    assert Client().get(link).status_code == 404


def test_a_link_does_not_outlive_its_persons_promotion(world):
    own = account_of(world, 4)
    link = accounts.password_link(world.host_officer, own)
    accounts.grant_role(world.admin, own, RoleKind.ADMINISTRATOR)
    assert Client().get(link).status_code == 404


def test_private_fields_are_imported_and_give_a_coach_his_players(world, client):
    club, coach = save_club(world.admin, Club(name="少年宫", unit=world.host)), world.user("coach")
    Role.objects.create(user=coach, kind=RoleKind.COACH, club=club)
    pupil, _other = account_of(world, 4), account_of(world, 8)
    header = "编号,姓名,性别,单位,监护人,联系电话,教练,俱乐部"
    done = load("players", f"{header}\n00004,秦朗谦,男,江苏,秦母,13800138000,王教练,少年宫\nN1,新人,男,江苏,,1,,别处")
    assert "别处" in done.warnings[0]
    load("players", f"{header}\n00004,秦朗谦,男,江苏,,,,")
    stored = player(4)
    assert (stored.guardian, stored.phone, stored.coach, stored.club) == ("秦母", "13800138000", "王教练", club)
    assert list(own_people(coach)) == [pupil]
    for path in ("/players/00004/", "/api/v1/players/00004"):
        assert not any(each in client.get(path).text for each in ("秦母", "13800138000", "王教练", "少年宫"))


@pytest.mark.slow
def test_a_large_file_brings_private_fields_too(world):
    club = save_club(world.admin, Club(name="少年宫", unit=world.host))
    rows = [f"X{n},王{n},M,江苏,监护{n},少年宫" for n in range(1100)]
    load("players", "\n".join(["id,name,sex,unit,guardian,club", "00004,秦朗谦,M,江苏,秦母,少年宫", *rows]))
    assert Player.objects.filter(club=club).exclude(guardian="").count() == 1101


@pytest.mark.parametrize(
    ("host", "reached"),
    [("192.168.1.20", ["192.168.1.20"]), ("fd00::1", ["[fd00::1]"]), ("0.0.0.0", ["192.168.1.7", "127.0.0.1"])],
)
def test_the_addresses_that_colleagues_type(monkeypatch, host, reached):
    monkeypatch.setattr("socket.gethostbyname_ex", lambda name: (name, [], ["127.0.1.1", "192.168.1.7"]))
    assert network.hosts_for(host) == reached
