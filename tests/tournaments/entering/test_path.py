from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.core.models import User
from ratings.pools.queries.players import players_of
from tests.club import PNG, pupil, title
from tests.tournaments.entering.helpers import PASSWORD, ask, enter_unverified, family_fields
from tests.world import text_of
from tournaments.competitions.models import Entry, SignupRequest
from tournaments.competitions.services import entries
from tournaments.entering.models import Answer
from tournaments.families.services import signups, verifications


def state_child(client, club, section, **fields):
    child = {"name": "江小鱼", "sex": "F", "birth_date": "2016-05-01", "unit": club.world.host.pk}
    return client.post(f"/competitions/{section.competition_id}/enter/child/", family_fields(**child | fields))


def test_a_new_parent_holds_a_place_after_two_pages(club, client):
    low, _high = club.announce((None, "grade-7"), ("grade-6", "grade-1"))
    size = ask(club, low, "尺码", is_required=True)
    second = state_child(client, club, low, grade=title("grade-9").pk).url
    form = client.get(second).context["form"]
    assert form["section"].value() == low.pk and list(form.fields) == ["section", size.field_name]
    client.post(second, {"section": low.pk})
    assert not SignupRequest.objects.exists()
    page = text_of(client.post(second, {"section": low.pk, size.field_name: "140"}, follow=True))
    entry = Entry.objects.get()
    assert "Holds a place" in page and entry.awaits_verification and entry.account.phone == "13900001111"
    assert entry.signup.consented_to and "江小鱼" in text_of(client.get("/family/"))
    assert client.get(f"/passes/{entry.pk}/").status_code == 200


def test_a_section_with_a_lowest_grade_needs_the_certificate(club, client):
    (section,) = club.announce(("grade-6", "grade-1"))
    assert "meets no conditions" in text_of(state_child(client, club, section))
    assert not User.objects.filter(phone="13900001111").exists()
    second = state_child(client, club, section, grade=title("grade-5").pk).url
    assert "Add a photo" in text_of(client.post(second, {"section": section.pk}))
    client.post(second, {"section": section.pk, "certificate": SimpleUploadedFile("a.png", PNG)})
    assert Entry.objects.get().stated_grade == title("grade-5")


def test_a_known_number_logs_in_and_retypes_nothing(club, client):
    (section,), parent = club.announce(), club.account("A")
    parent.phone = "13900001111"
    parent.set_password(PASSWORD)
    parent.save()
    login = state_child(client, club, section, password="x").url
    assert client.get(login).context["form"]["username"].value() == parent.phone
    client.post(client.post(login, {"username": parent.phone, "password": PASSWORD}).url, {"section": section.pk})
    assert (Entry.objects.get().name, Entry.objects.get().account) == ("江小鱼", parent)


def test_a_stranger_learns_nothing_and_the_coachs_entry_stays(club, client_of):
    (section,), stranger = club.announce(), club.world.user("stranger")
    size, first = ask(club, section, "尺码"), entries.enter(club.organiser, section, pupil("A"))
    held = enter_unverified(club, stranger, section, "安小满", given={size: "140"})
    assert "PA" not in text_of(client_of(stranger).get(held.get_absolute_url())).split()
    overview = client_of(club.organiser).get(f"/desk/competitions/{section.competition_id}/entries/")
    assert overview.context["twins"] == [[first, held]]
    signups.verify(club.officer, held.signup, pupil("A"), None)
    assert Entry.objects.get() == first == Answer.objects.get().entry


@pytest.mark.parametrize("as_record", [None, "F"])
def test_a_place_follows_a_verification_and_its_undoing(club, as_record):
    (section,), parent = club.announce(), club.world.user("parent")
    signup = enter_unverified(club, parent, section).signup
    signups.verify(club.officer, signup, as_record and pupil(as_record), None)
    assert [Entry.objects.get().player] == players_of(parent)
    verifications.correct(club.officer, signup, verifications.VerificationCorrection(None, True, True, "认错了"))
    assert Entry.objects.get().awaits_verification
    signups.refuse(club.officer, signup, "查无此人")
    assert not Entry.objects.exists()


def test_a_record_that_the_section_does_not_admit_loses_the_place(club):
    (section,), parent = club.announce((None, "grade-7")), club.world.user("parent")
    signup = enter_unverified(club, parent, section, "安小满", date(2014, 3, 9)).signup
    signups.verify(club.officer, signup, pupil("A"), None)
    assert not Entry.objects.exists() and any("doesn't admit" in str(each) for each in parent.notices.all())
