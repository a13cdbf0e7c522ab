import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from federation.core.models import User
from federation.register.models import Player
from federation.register.services import players as player_services
from federation.rulebook.rules import Rulebook
from ratings.pools.queries import players, starts
from tests.club import PNG, pool, pupil, title
from tests.pictures import is_clean_and_upright
from tests.world import PASSWORD, text_of
from tournaments.competitions.models import SignupRequest
from tournaments.families.services.signups import MAX_BYTES
from tournaments.families.views import signups


@pytest.fixture
def sign_up(club):
    def post(client, data=PNG, **fields):
        form = {"username": "jiang", "password1": PASSWORD, "password2": PASSWORD, "name": "江小鱼", "sex": "F"}
        form |= {"birth_date": "2015-05-21", "unit": club.world.host.pk, "grade": title("grade-6").pk}
        form |= {"guardian": "江建华", "consents": "on"}
        form |= {"file": SimpleUploadedFile("photo.png", data)} if data else {}
        return client.post("/open/join/", form | fields, follow=True)

    return post


@pytest.fixture
def decide(club, client_of):
    def post(**fields):
        certificate = SignupRequest.objects.first()
        form = {"grade": certificate.grade_id or "", "player": "new"} | fields
        return text_of(client_of(club.officer).post(f"/desk/grades/{certificate.pk}/", form, follow=True))

    return post


def start_of(player):
    return starts.fixed_starts([player.pk], Rulebook())[player.pk]


def test_the_first_verification_fixes_the_start(sign_up, decide, client):
    assert "Awaiting verification" in text_of(sign_up(client))
    assert not Player.objects.filter(name="江小鱼").exists()
    decide(grade=title("grade-7").pk)
    player = players.player_of(User.objects.get(username="jiang"))
    assert (player.name, start_of(player)) == ("江小鱼", 1450)

    client.post("/open/join/", {"grade": title("grade-2").pk, "file": SimpleUploadedFile("new.pdf", b"%PDF-1.7")})
    decide(player=player.pk)
    assert (start_of(player), players.grades([player.pk])[player.pk].code) == (1450, "grade-2")
    assert [award.title.code for award in player.awards.order_by("pk")] == ["grade-7", "grade-2"]


def test_the_register_is_matched_first(sign_up, decide, client, club, client_of):
    sign_up(client, name="安小滿", grade=title("grade-1").pk)
    assert "PA" in text_of(client_of(club.officer).get(f"/desk/grades/{SignupRequest.objects.get().pk}/"))
    assert "Say why this is another" in decide()
    decide(player=pupil("A").pk)
    assert players.player_of(User.objects.get(username="jiang")) == pupil("A")
    assert start_of(pupil("A")) == 1750  # an imported row follows its highest grade until its first event
    sign_up(Client(), name="安小满", username="another")
    review = f"/desk/grades/{SignupRequest.objects.first().pk}/"
    assert "Has another account" in text_of(client_of(club.officer).get(review))


def test_a_first_verification_after_an_event_replays_it(club, sign_up, decide, client):
    player = player_services.save_player(
        club.officer, Player(public_id="PN", name="江小鱼", sex="F", unit=club.world.host)
    )
    club.hold("E1", "N>B")
    sign_up(client)
    decide(player=player.pk)
    assert pool() == {"N": 1532, "B": 1568}


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"<svg onload=alert(1)>", "not a photo"), (b"%PDF-" + bytes(MAX_BYTES), "10 MB"), (None, "Add a photo")],
    ids=["kind", "size", "none"],
)
def test_a_bad_file_makes_no_account(sign_up, client, data, message):
    response = sign_up(client, data)
    assert message in " ".join(error for errors in response.context["form"].errors.values() for error in errors)
    assert 'value="江小鱼"' in response.text and not User.objects.filter(username="jiang").exists()


def test_only_its_owner_and_staff_see_a_certificate(club, sign_up, client, client_of):
    sign_up(client)
    url = f"/desk/grades/{SignupRequest.objects.get().pk}/file/"
    assert client.get(url).content == client_of(club.officer).get(url).content
    assert is_clean_and_upright(client.get(url).content)
    others = (Client(), client_of(club.organiser), client_of(club.world.host_officer))
    assert [each.get(url).status_code for each in others] == [302, 404, 404]


def test_a_refusal_gives_its_reason_and_allows_another_try(sign_up, decide, client):
    sign_up(client)
    assert "still waiting" in text_of(sign_up(client))
    assert "Give a reason" in decide(refuse="")
    decide(refuse="", reason="照片看不清")
    assert "照片看不清" in text_of(client.get("/open/join/"))
    assert "already been decided" not in text_of(sign_up(client, None, grade=""))
    decide()
    assert start_of(Player.objects.get(name="江小鱼")) is None


def test_sign_ups_from_one_address_are_limited(sign_up, monkeypatch):
    monkeypatch.setattr(signups, "SIGN_UPS_AN_HOUR", 1)
    sign_up(Client())
    assert "Too many tries" in text_of(sign_up(Client(), username="another"))
    assert SignupRequest.objects.count() == 1


def test_no_grade_is_asked_for_while_grades_are_off(club, client_of, client, sign_up):
    assert {"grade", "file"} <= {*client.get("/open/join/").context["form"].fields}
    client_of(club.world.admin).post("/desk/systems/", {"open": "on"})
    assert not {"grade", "file"} & {*client.get("/open/join/").context["form"].fields}
    assert "Awaiting verification" in text_of(sign_up(client, data=None))
    assert SignupRequest.objects.get(name="江小鱼").grade is None
