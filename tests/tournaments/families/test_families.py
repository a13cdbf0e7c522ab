from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from federation.accounts.models import Role
from federation.core import uploads
from federation.core.models import User
from federation.register.models import Club, Player, SideEffect
from federation.rulebook.rules import Rulebook
from federation.site.permissions import RoleKind
from ratings.ladder.models import Member, Ticket
from ratings.ladder.services import members, rooms
from ratings.pools.queries import players, starts
from tests.club import PNG, pool, pupil, title
from tests.pictures import is_clean_and_upright
from tests.titles.grades.events import hold
from tests.world import PASSWORD, run, text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Entry, SignupRequest
from tournaments.competitions.services import entries
from tournaments.families.services import signups

CONSENT = {"guardian": "江建华", "consents": "on"}
ACCOUNT = {"username": "jiang", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def send(club, client):
    def post(name, grade="", data=PNG, **fields):
        form = {"name": name, "sex": "F", "birth_date": "2015-05-21", "unit": club.world.host.pk}
        form |= {"grade": title(grade).pk} if grade else {}
        form |= {"file": SimpleUploadedFile("photo", data)} if data else {}
        return client.post("/open/join/", form | ACCOUNT | CONSENT | fields, follow=True)

    return post


@pytest.fixture
def staff(club, client_of):
    return client_of(club.officer)


def ticks(staff):
    return [box.attributes["value"] for box in LexborHTMLParser(staff.get("/desk/grades/").text).css("[name=chosen]")]


def verify_all(staff):
    return text_of(staff.post(reverse("verify_grades"), {"chosen": ticks(staff)}, follow=True))


@pytest.mark.slow
def test_one_account_looks_after_two_children(club, send, staff, client):
    send("江小鱼", "grade-6")
    verify_all(staff)
    send("江小虾", "grade-9")
    verify_all(staff)
    first, second = players.players_of(User.objects.get(username="jiang"))
    assert [(each.name, each.awards.get().title.code) for each in (first, second)] == [
        ("江小鱼", "grade-6"),
        ("江小虾", "grade-9"),
    ]
    (section,) = club.announce()
    client.post(
        reverse("enter", args=[section.competition_id], query={"player": second.public_id}), {"section": section.pk}
    )
    client.post(reverse("enter", args=[section.competition_id], query={"player": "PA"}), {"section": section.pk})
    assert Entry.objects.get().player == second
    client.post(
        f"/open/join/?player={second.public_id}", {"grade": title("grade-8").pk, "file": SimpleUploadedFile("a", PNG)}
    )
    assert SignupRequest.objects.get(state="waiting").name == "江小虾"
    Player.objects.filter(pk=first.pk).update(public_id="PN")
    club.hold("E1", "N>A")
    desk = text_of(client.get("/family/"))
    assert str(pool()["N"]) in desk
    assert "Grade 8 at 20%" in desk and "All applications" not in desk


def test_a_batch_leaves_doubtful_ones_to_be_opened(send, staff):
    send("江小鱼")
    send("安小满", birth_date="2014-03-09")
    send("冯乐童", unit=pupil("F").unit_id)  # born on another day than the register's
    assert "Sign-ups verified: 2" in verify_all(staff)
    assert SignupRequest.objects.get(name="安小满").player == pupil("A")
    doubtful = SignupRequest.objects.get(state="waiting")
    assert "Open it to say" in text_of(
        staff.post(reverse("verify_grades"), {"chosen": f"{doubtful.pk}:0"}, follow=True)
    )


def test_a_child_needs_consent_and_an_error_keeps_the_photo(send, staff):
    staff.post(reverse("edit_privacy_notice"), {"text": "本协会的告知"})
    stale = send("江小鱼", "grade-6")
    assert "has just changed" in text_of(stale) and "本协会的告知" in text_of(stale)
    carried = {"kept": stale.context["kept"], "notice": stale.context["notice"].pk}
    assert "under 14 needs" in text_of(send("江小鱼", "grade-6", None, consents="", **carried))
    assert not User.objects.filter(username="jiang").exists()
    send("江小鱼", "grade-6", None, **carried)
    sent = SignupRequest.objects.get()
    assert (sent.guardian, sent.consented_to) == ("江建华", "本协会的告知")
    assert is_clean_and_upright(uploads.content(sent.file))
    send("江大鱼", data=None, birth_date="2001-01-01", consents="", notice=carried["notice"])
    assert SignupRequest.objects.get(name="江大鱼").consented_to == ""


@pytest.mark.slow
def test_a_wrong_verification_is_previewed_corrected_and_undone(club, send, staff):
    send("江小鱼", "grade-1")
    verify_all(staff)
    Player.objects.filter(name="江小鱼").update(public_id="PN")
    club.hold("E1", "N>B")
    url, wrong = reverse("correct_verification", args=[SignupRequest.objects.get().pk]), pool()
    form = {"grade": title("grade-6").pk, "moves_start": "on", "reason": "看错了"}
    page = staff.post(url, form)
    preview = page.context["preview"]
    assert (preview.starts, pool()) == ((1750, 1500), wrong)
    assert {each[0].public_id: each[3] for each in preview.ratings} == {"PN": 1532, "PB": 1568}
    staff.post(url, form | {"confirm": page.context["form"].choices_made})
    key = pupil("N").pk
    assert (pool(), players.grades([key])[key]) == ({"N": 1532, "B": 1568}, title("grade-6"))

    form |= {"undoes": "on"}
    staff.post(url, form | {"confirm": staff.post(url, form).context["form"].choices_made})
    assert (players.grades([key])[key], starts.fixed_starts([key], Rulebook())[key]) == (None, None)
    assert SignupRequest.objects.get().state == "waiting" and not players.players_of(User.objects.get(username="jiang"))


@pytest.mark.slow
def test_a_coach_sees_the_clubs_pupils_only(club, world, send, staff, client_of):
    school, coach = Club.objects.create(name="育才小学", key="育才小学", unit=world.host), world.user("coach")
    Role.objects.create(user=coach, kind=RoleKind.COACH, club=school)
    send("安小满", birth_date="2014-03-09", club=school.pk)
    verify_all(staff)
    hold(club)
    run("award_promotions", "G1")
    (section,) = club.announce()
    enter_squad(coach, section.competition, "纪云舒 女 2016-06-01", club=school)
    page = text_of(client_of(coach).get(reverse("pupils")))
    assert "纪云舒" in page
    assert "安小满" in page and "Grade 4" in page and "白思远" not in page
    urls = [reverse("issue_certificate", args=["title", pupil(each).awards.latest("pk").pk]) for each in "AB"]
    assert [client_of(coach).post(url).status_code for url in urls] == [200, 403]


def test_the_register_takes_the_club_and_the_guardian_until_it_is_undone(world, send, staff):
    school = Club.objects.create(name="育才小学", key="育才小学", unit=world.host)
    send("安小满", birth_date="2014-03-09", club=school.pk)
    verify_all(staff)
    assert (pupil("A").club, pupil("A").guardian) == (school, "江建华")
    url, form = (
        reverse("correct_verification", args=[SignupRequest.objects.get().pk]),
        {"undoes": "on", "reason": "同名"},
    )
    staff.post(url, form | {"confirm": staff.post(url, form).context["form"].choices_made})
    assert (pupil("A").club, pupil("A").guardian) == (None, "")


@pytest.mark.parametrize("line", ["江小鱼 女 2015-05-21", "江小鱼 女"])
def test_a_child_whom_the_coach_entered_before_the_sign_up_is_one_player(club, send, staff, line):
    (section,), school = club.announce(), Club.objects.create(name="金陵棋社", unit=club.world.host)
    enter_squad(club.organiser, section.competition, f"{line}\n江小鱼 女 2014-01-01", club=school)
    send("江小鱼", club=school.pk)
    verify_all(staff)
    assert [entry.player for entry in section.entries.all()] == [Player.objects.get(name="江小鱼"), None]


def test_the_account_is_the_guardians_and_a_second_child_needs_less_typing(club, send, client):
    send("江小鱼")
    form = client.get("/open/join/?another=1").context["form"]
    assert User.objects.get(username="jiang").name == "江建华"
    assert [form[name].value() for name in ("guardian", "unit", "consents")] == ["江建华", club.world.host.pk, None]


def undo_verification(staff):
    url = reverse("correct_verification", args=[SignupRequest.objects.get().pk])
    form = {"undoes": "on", "reason": "同名"}
    preview = staff.post(url, form)
    assert staff.post(url, form | {"confirm": preview.context["form"].choices_made}).status_code == 302
    return text_of(preview)


def test_the_wrong_person_gets_back_all_that_the_verification_changed(club, world, send, staff, client):
    own, other = (Club.objects.create(name=name, key=name, unit=world.host) for name in ("金陵棋社", "育才小学"))
    Player.objects.filter(public_id="PA").update(birth_date=None, guardian="安国庆", club=own)
    send("安小满", "grade-3", club=other.pk)
    signups.verify(club.officer, SignupRequest.objects.get(), pupil("A"), title("grade-3"))
    (section,), (organisers,) = club.announce(), club.announce()
    entries.enter(User.objects.get(username="jiang"), section, pupil("A"))
    kept = entries.enter(club.organiser, organisers, pupil("A"))

    page = undo_verification(staff)
    for line in ("Birth date 2015-05-21 → —", "江建华 → 安国庆", "育才小学 → 金陵棋社", "is withdrawn."):
        assert line in page
    assert (pupil("A").birth_date, pupil("A").guardian, pupil("A").club) == (None, "安国庆", own)
    assert list(Entry.objects.all()) == [kept]
    page = text_of(client.get("/players/PA/"))
    assert "Grade 6" in page and "Grade 3" not in page and "Revoked" not in page


def test_the_queue_does_not_offer_an_undone_match_as_a_tick(send, staff):
    send("安小满", birth_date="2014-03-09")
    verify_all(staff)
    Player.objects.filter(public_id="PA").update(guardian="安国庆")
    assert "Changed since" in undo_verification(staff) and pupil("A").guardian == "安国庆"
    assert ticks(staff) == []
    staff.post(reverse("verify_grades"), {"chosen": f"{SignupRequest.objects.get().pk}:{pupil('A').pk}"})
    assert SignupRequest.objects.get().state == "waiting"


def test_a_record_that_a_wrong_verification_added_leaves_the_register(send, staff, client):
    send("江小鱼", "grade-6")
    verify_all(staff)
    url = Player.objects.get(name="江小鱼").get_absolute_url()
    assert "The new record leaves the register." in undo_verification(staff)
    assert client.get(url).status_code == 404 and not signups.candidates(SignupRequest.objects.get())


def upgrade():
    return import_module("tournaments.competitions.migrations.0011_withdrawn_sign_ups")


def test_a_sign_up_that_the_parent_took_back_reads_as_withdrawn(club, send, client, client_of):
    send("江小鱼")
    client.post(reverse("take_back_grade", args=[SignupRequest.objects.get().pk]))
    page = text_of(client_of(club.officer).get(reverse("review_grade", args=[SignupRequest.objects.get().pk])))
    assert "Withdrawn" in page and "Not accepted" not in page

    send("江小虾")
    signups.refuse(club.officer, SignupRequest.objects.first(), "看不清")
    SignupRequest.objects.update(state="refused")
    upgrade().mark_withdrawn(apps, None)
    assert dict(SignupRequest.objects.values_list("name", "state")) == {"江小鱼": "withdrawn", "江小虾": "refused"}


def test_a_verification_from_before_the_upgrade_still_takes_its_guardian_back(send, staff):
    send("安小满", birth_date="2014-03-09")
    verify_all(staff)
    SideEffect.objects.all().delete()
    upgrade().record_side_effects(apps, None)
    undo_verification(staff)
    assert pupil("A").guardian == ""


def test_the_wrong_person_loses_the_start_and_the_wait_that_the_account_gave_them(club, send, staff):
    send("安小满")
    signups.verify(club.officer, SignupRequest.objects.get(), pupil("A"), None)
    family = User.objects.get(username="jiang")
    members.choose_start(family, pupil("A"), "amateur")
    rooms.join(family, club.night(), pupil("A"))
    assert "chose on the ladder is taken back" in undo_verification(staff)
    assert not Member.objects.exists() and not Ticket.objects.exists()
