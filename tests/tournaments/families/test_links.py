from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from federation.accounts.models import Claim, Invitation
from federation.accounts.services import claims
from federation.accounts.services.accounts import invite
from federation.core.models import User
from federation.privacy.services.erasure import erase
from federation.register.models import Club, Player
from federation.register.services.players import save_player
from ratings.pools.queries.players import players_of
from ratings.pools.services.profiles import unverified_among
from tests.club import pupil
from tests.forms import form_on
from tests.world import PASSWORD, text_of
from tournaments.competitions.models import SignupRequest
from tournaments.competitions.services import entries
from tournaments.corrections.services.merging import merge
from tournaments.families.services import signups, verifications


def ask(client, public_id="PA", guardian="安国庆"):
    form = form_on(client, f"/players/{public_id}/claim/")
    assert form.post(birth_date="2014-03-09", guardian=guardian, consents="on").status_code == 302
    return SignupRequest.objects.first()


def test_a_players_page_leads_to_a_form_that_asks_only_what_the_register_lacks(club, client):
    form = form_on(client, "/players/PA/claim/")
    assert {each.attributes["name"] for each in form.controls if "required" in each.attributes} >= {"birth_date"}
    assert not {"name", "sex", "unit", "grade", "stated_id"} & form.values().keys()
    account = {"username": "an", "password1": PASSWORD, "password2": PASSWORD}
    form.post(birth_date="2014-03-09", guardian="安国庆", consents="on", name="别人", **account)
    request = SignupRequest.objects.get()
    assert (request.name, request.stated_id, request.user.name) == ("安小满", "PA", "安国庆")
    assert players_of(request.user) == [] and "My children" in text_of(client.get("/family/"))


def test_two_guardians_share_a_child_and_each_keeps_their_details(club, world, client_of):
    father, mother = world.user("father"), world.user("mother")
    signups.verify(club.officer, ask(client_of(father)), pupil("A"), None)
    second = ask(client_of(mother), guardian="林秀")
    assert verifications.plain_match(second) is None
    signups.verify(club.officer, second, pupil("A"), None)
    assert players_of(father) == players_of(mother) == [pupil("A")] and pupil("A").guardian == "安国庆"
    assert "now also looks after 安小满" in text_of(client_of(father).get("/family/"))
    assert "mother" not in text_of(client_of(father).get(reverse("personal_data", args=["players", pupil("A").pk])))
    verifications.correct(club.officer, second, verifications.VerificationCorrection(None, False, True, "同名"))
    assert (players_of(father), players_of(mother)) == ([pupil("A")], [])


def test_a_link_alone_leaves_the_starting_rating_open(club, world, client_of):
    player = save_player(club.officer, Player(public_id="PN", name="江小鱼", sex="F", unit=world.host))
    signups.verify(world.host_officer, ask(client_of(world.user("parent")), "PN"), player, None)
    assert unverified_among([player.pk]) == {player.pk} and pupil("N").birth_date == date(2014, 3, 9)


def test_a_merge_leaves_each_guardian_with_one_child(club, world):
    twin = save_player(club.officer, Player(name="安小满", sex="F", unit=world.host))
    both, one = club.account("A"), world.user("mother")
    for user in (both, one):
        assert claims.link(club.officer, user, twin) == claims.link(club.officer, user, twin)
    merge(club.officer, twin, pupil("A"), "同一人")
    assert players_of(both) == players_of(one) == [pupil("A")]


def test_an_erasure_reaches_a_strangers_request(club, world, client_of):
    ask(client_of(world.user("stranger")))
    erase(world.admin, pupil("A"), "本人要求")
    assert list(SignupRequest.objects.values_list("state", "stated_id", "birth_date")) == [("refused", "", None)]


def test_the_family_page_shows_what_is_open_and_then_what_is_entered(club, client_of):
    parent, (high, own) = club.account("A"), club.announce(("grade-1", "master"), (None, "grade-4"))
    (child,) = client_of(parent).get("/family/").context["children"]
    assert (child["sections"], child["entries"], str(child["grade"])) == ([own], [], "Grade 6")
    entry = entries.enter(parent, own, pupil("A"))
    page = client_of(parent).get("/family/")
    assert [page.context["children"][0][name] for name in ("sections", "entries")] == [[], [entry]]
    assert "API tokens" not in page.text and high.event.name not in page.text


def test_a_family_changes_its_club_until_the_link_proves_wrong(club, world, client_of):
    school, parent = Club.objects.create(name="育才小学", key="育才小学", unit=world.host), client_of(world.user("p"))
    request = ask(parent)
    assert parent.post("/family/PA/club/", {"club": school.pk}).status_code == 404
    signups.verify(club.officer, request, pupil("A"), None)
    form_on(parent, "/family/PA/club/").post(club=school.pk)
    assert pupil("A").club == school and SignupRequest.objects.count() == 1
    verifications.correct(club.officer, request, verifications.VerificationCorrection(None, False, True, "同名"))
    assert pupil("A").club is None


@pytest.mark.database
def test_a_claim_that_waited_at_the_upgrade_joins_the_queue(club, world, client_of):
    parent = world.user("parent")
    claim = Claim.objects.create(user=parent, player=pupil("A"), state="pending", proof="请问王教练")
    import_module("tournaments.competitions.migrations.0013_waiting_claims").move_waiting_claims(apps, None)
    request = SignupRequest.objects.get()
    assert (request.remarks, request.sent_at, players_of(parent)) == ("请问王教练", claim.created_at, [])
    form_on(client_of(world.host_officer), reverse("review_grade", args=[request.pk])).post()
    assert players_of(parent) == [pupil("A")]


def test_usernames_differ_by_more_than_their_capitals(club, world, client, client_of):
    def logs_in_as(typed):
        client.logout()
        client.post("/accounts/login/", {"username": typed, "password": PASSWORD})
        return User.objects.filter(pk=client.session.get("_auth_user_id")).first()

    first = world.user("jiang")
    first.set_password(PASSWORD)
    first.save()
    link = invite(world.admin, Invitation())
    account = {"username": "Jiang", "password1": PASSWORD, "password2": PASSWORD, "name": "江"}
    assert "username is taken" in text_of(client.post(link, account))
    assert logs_in_as("Jiang") == first
    older = User.objects.create(username="Jiang", password=first.password)
    assert [logs_in_as(typed) for typed in ("jiang", "Jiang", "JIANG")] == [first, older, None]
