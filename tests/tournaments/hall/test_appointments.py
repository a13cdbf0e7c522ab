from datetime import date

import pytest
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.register.models import Arbiter, Unit
from tests.forms import form_on
from tests.world import text_of
from tournaments.hall.queries import officials_of
from tournaments.hall.services.appointments import appoint, release


@pytest.fixture
def sections(club):
    return club.announce(*[(None, "grandmaster")] * 2)


@pytest.fixture
def arbiters(world):
    return [Arbiter.objects.get(user=each) for each in (world.chief, world.deputy, world.other_arbiter)]


def test_a_pasted_list_is_appointed_at_once_and_each_sees_their_own_boards_first(
    club, world, sections, arbiters, client_of
):
    competition, (chief, *others) = sections[0].competition, arbiters
    desk, url = client_of(club.organiser), reverse("competition_arbiters", args=[sections[0].competition_id])
    form_on(desk, f"{url}?q={chief.public_id}").post()
    form_on(desk, f"{url}?q={others[0].name}、{others[1].name}").post(role="pairing", sections=[sections[1].pk])
    assert [(each.arbiter, each.role, each.sections) for each in officials_of(competition)] == [
        (chief, "chief", sections), *((each, "pairing", sections[1:]) for each in others),
    ]  # fmt: skip
    rows = client_of(world.deputy).get(reverse("control_room", args=[competition.pk])).context["rows"]
    assert [(each.section, each.edits) for each in rows] == [(sections[1], True), (sections[0], False)]
    assert "Not in the register of arbiters: 查无此人" in text_of(desk.get(f"{url}?q=查无此人"))


def test_the_head_of_a_pasted_list_becomes_chief_and_the_others_stay_ticked(club, sections, arbiters, client_of):
    desk, url = client_of(club.organiser), reverse("competition_arbiters", args=[sections[0].competition_id])
    back = form_on(desk, f"{url}?q={'、'.join(each.name for each in arbiters)}").post().url
    assert form_on(desk, back.removesuffix("#appoint")).post().url == url
    roles = {each.arbiter: each.role for each in officials_of(sections[0].competition)}
    assert [roles[each] for each in arbiters] == ["chief", "arbiter", "arbiter"]


def test_arbiters_are_found_by_their_unit(club, sections, arbiters, client_of):
    Arbiter.objects.filter(pk=arbiters[1].pk).update(unit=Unit.objects.create(name="连云港市", key="连云港市"))
    url = reverse("competition_arbiters", args=[sections[0].competition_id])
    page = client_of(club.organiser).get(f"{url}?q=连云港").context
    assert ([each for each, _warnings in page["offered"]], page["unknown"]) == ([arbiters[1]], [])


def test_nobody_becomes_chief_by_accident(club, sections, arbiters):
    competition, (chief, deputy, _other) = sections[0].competition, arbiters
    with pytest.raises(RefusalError, match="chief arbiter for 第1组 first"):
        appoint(club.organiser, competition, [deputy], "arbiter", sections)
    appoint(club.organiser, competition, [chief], "chief", sections)
    appoint(club.organiser, competition, [deputy], "deputy", sections)
    with pytest.raises(RefusalError, match="chief arbiter"):
        release(club.organiser, competition, chief)
    appoint(club.organiser, competition, [deputy], "chief", sections)
    release(club.organiser, competition, chief)
    assert [(each.arbiter, each.role) for each in officials_of(competition)] == [(deputy, "chief")]


def test_an_expired_registration_and_a_clash_are_warned_of(club, sections, arbiters):
    chief, (elsewhere,) = arbiters[0], club.announce()
    Arbiter.objects.filter(pk=chief.pk).update(valid_until=date(2020, 1, 1))
    for own in (sections, [elsewhere]):
        appoint(club.organiser, own[0].competition, [chief], "chief", own)
    assert officials_of(sections[0].competition)[0].warnings == [
        "The registration ends on 2020-01-01, before the last day.", "Also appointed on these days: 少儿赛.",
    ]  # fmt: skip
