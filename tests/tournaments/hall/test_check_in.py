"""The door."""

import pytest
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.register.models import Arbiter
from tests.forms import form_on
from tests.hall import Hall, new_club
from tests.world import player, text_of
from tournaments.competitions.models import Section
from tournaments.competitions.services import entries
from tournaments.hall.services.appointments import appoint


@pytest.fixture
def halls(club):
    first, second = club.announce(*[(None, "grandmaster")] * 2, rounds=2)
    return Hall(club.organiser, first).enter([1, 2, 3, 4]), Hall(club.organiser, second).enter([5, 6])


@pytest.fixture
def competition(halls, club, world):
    found = halls[0].section.competition
    for user, role in ((world.chief, "chief"), (world.deputy, "arbiter")):
        appoint(club.organiser, found, [Arbiter.objects.get(user=user)], role, [each.section for each in halls])
    return found


def present(competition):
    return list(competition.entries.filter(checked_in=True).values_list("player__public_id", flat=True))


def test_an_arbiter_finds_a_player_in_any_section_and_can_undo(competition, world, client_of):
    door, url = client_of(world.deputy), reverse("check_in", args=[competition.pk])
    for query in ("温柏", "wbc", "00001"):
        (entry,) = door.post(url, {"q": query}, follow=True).context["page"].items
    door.post(url, {"present": entry.pk})
    assert present(competition) == ["00001"]
    door.post(url, {"absent": entry.pk})
    assert present(competition) == []


def test_a_scanned_pass_checks_in_once_and_only_at_its_own_competition(competition, club, world, client_of):
    door, url = client_of(world.deputy), reverse("check_in", args=[competition.pk])
    (elsewhere,) = club.announce()

    def scan(entry):
        return text_of(door.post(url, {"q": f"https://example.org/passes/{entry.pk}/"}, follow=True))

    entry = competition.entries.last()
    assert f"Checked in: {player(6).name} · 第2组." in scan(entry) and "Already checked in" in scan(entry)
    assert "not for this competition" in scan(entries.enter(club.organiser, elsewhere, player(1)))
    assert present(competition) == ["00006"] and not elsewhere.entries.get().checked_in


def test_a_pass_leads_the_door_to_its_entry_and_a_stranger_only_to_the_card(competition, world, client, client_of):
    entry = competition.entries.first()
    url = reverse("entry_pass", args=[entry.pk])
    assert client_of(world.deputy).get(url, follow=True).context["page"].items == [entry]
    assert client.get(url).url == client_of(world.other_arbiter).get(url).url == reverse("entry_card", args=[entry.pk])


def test_the_chief_arbiter_takes_walk_ins(competition, halls, world, client_of):
    chief, url, section = client_of(world.chief), reverse("walk_in", args=[competition.pk]), halls[1].draw().section
    form_on(chief, f"{url}?player=00007").post(section=section.pk)
    form_on(chief, url).post(section=section.pk, name="林小满", sex="F", unit=world.host.pk)
    assert [each.person.name for each in section.entries.filter(checked_in=True)] == [player(7).name, "林小满"]
    twin = form_on(chief, url).post(section=section.pk, name=player(8).name, sex="M", unit=player(8).unit_id)
    assert "with the ID 00008" in text_of(twin)
    assert client_of(world.deputy).get(url).status_code == 403


def test_a_walk_in_is_of_the_clubs_unit_unless_another_is_chosen(competition, halls, world, client_of):
    chief, url = client_of(world.chief), reverse("walk_in", args=[competition.pk])
    child = {"section": halls[0].section.pk, "name": "林小满", "sex": "F", "unit": ""}
    assert "required" in text_of(form_on(chief, url).post(**child))
    form_on(chief, url).post(**child, club=new_club(world, "甲棋社").pk)
    assert competition.entries.get(name="林小满").unit == world.host


def test_a_move_keeps_the_entry_and_gives_up_its_number(competition, halls, world):
    first, second = halls
    first.draw().publish()
    entry = first.sheet.starters[1].entry
    entries.move(world.chief, entry, second.section)
    assert entry in second.section.entries.all() and list(first.sheet.starters) == [2, 3, 4]
    assert first.sheet.boards[1][0].is_against_empty_chair


def test_a_move_passes_the_gate_and_a_refusal_changes_nothing(competition, halls, world):
    first, second = halls
    first.draw()
    Section.objects.filter(pk=second.section.pk).update(places=2)
    with pytest.raises(RefusalError, match="full"):
        entries.move(world.chief, first.section.entries.first(), Section.objects.get(pk=second.section.pk))
    first.play_round()
    with pytest.raises(RefusalError, match="has played"):
        entries.move(world.chief, first.section.entries.first(), second.section)
    assert [each.is_withdrawn for each in first.sheet.starters.values()] == [False] * 4
