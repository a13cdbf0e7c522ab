from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from ratings.pools.queries.players import players_of
from tests.club import pupil
from tests.hall import coach_of, new_club
from tests.tournaments.entering.helpers import enter_unverified, family_fields
from tests.world import text_of
from tournaments.competitions.models import Entry, SignupRequest
from tournaments.entering.models import ClaimCode
from tournaments.entering.services import claim_codes


@pytest.fixture
def coach(club):
    school = new_club(club.world, "金陵棋社")
    Player.objects.filter(public_id__in=["PA", "PF"]).update(club=school)
    return coach_of(club.world, school)


def code_for(coach, letter):
    return claim_codes.codes_from(claim_codes.issue(coach, [pupil(letter).pk]), 1)[0]


def test_a_code_links_a_new_account_once(coach, client, client_of):
    desk = client_of(coach)
    (slip,) = desk.post("/desk/claim-codes/", {"player": pupil("F").pk}, follow=True).context["slips"]
    assert slip["code"] not in str(ClaimCode.objects.values().get())
    assert b"".join(desk.post("/desk/claim-codes/slips.pdf", {"code": slip["code"]})).startswith(b"%PDF")
    assert "needs a guardian" in text_of(client.post("/code/", family_fields(code=slip["code"], consents="")))
    client.post("/code/", family_fields(code=slip["code"].lower().replace("-", " ")))
    assert players_of(User.objects.get(phone="13900001111")) == [pupil("F")]
    assert SignupRequest.objects.get().consented_to and not ClaimCode.objects.exists()


def test_a_code_ends(club, coach, time_machine):
    parent, replaced, expired, left = club.world.user("parent"), *(code_for(coach, each) for each in "AAF")
    with pytest.raises(PermissionDenied):
        code_for(coach, "B")
    with pytest.raises(RefusalError, match="that they issued"):
        claim_codes.redeem(coach, left, "家长")
    Player.objects.filter(public_id="PF").update(club=None)
    for code, days in ((replaced, 0), (left, 0), (expired, 31)):
        time_machine.move_to(timezone.now() + timedelta(days))
        with pytest.raises(RefusalError, match="wrong, used or expired"):
            claim_codes.redeem(parent, code, "家长")


def test_guesses_are_limited_by_number_and_not_by_address(coach, client):
    pages = [text_of(client.post("/code/", family_fields(code=f"guess{n}"))) for n in range(11)]
    assert ["Too many tries" in page for page in pages] == [False] * 10 + [True]
    assert client.post("/code/", family_fields(code=code_for(coach, "A"), phone="13900002222")).url == "/family/"


def test_a_code_settles_a_place_that_awaited_verification(club, coach):
    (section,), parent = club.announce(), club.world.user("parent")
    enter_unverified(club, parent, section, "安小满")
    claim_codes.redeem(parent, code_for(coach, "A"), "家长")
    assert Entry.objects.get().player == pupil("A") and not SignupRequest.objects.filter(state="waiting")
