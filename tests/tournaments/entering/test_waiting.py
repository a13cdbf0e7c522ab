from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from federation.accounts.models import Claim
from federation.core.errors import RefusalError
from federation.privacy.services import erasure
from federation.register.models import Player
from tests.club import pupil
from tests.hall import Hall, coach_of, new_club
from tests.tournaments.entering.helpers import ask, enter_unverified
from tests.world import text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Entry, Section, WaitingEntry
from tournaments.competitions.queries import all_waiting, with_positions
from tournaments.competitions.services import competitions, entries, waiting
from tournaments.corrections.services import merging
from tournaments.entering.models import Answer
from tournaments.entering.services import entering
from tournaments.events.services import events
from tournaments.notices.models import PublishedNotice
from tournaments.notices.queries import accounts_reached


def line():
    found = with_positions(all_waiting())
    return {
        e.person.public_id[1:]: "skipped" if e.is_skipped else "offer" if e.offered_until else e.position for e in found
    }


@pytest.fixture
def full(club):
    """A has the one place of the first section, and B, C and D wait for it."""
    section, _other = club.announce(
        *[(None, "grandmaster")] * 2, places=1, last_day=timezone.localdate() + timedelta(9)
    )
    size = ask(club, section, "尺码")
    for letter in "ABCD":
        entering.enter(club.account(letter), section, pupil(letter), {size: letter})
    return section


def test_a_freed_place_goes_down_the_line(club, full, client_of, time_machine):
    assert line() == {"B": 1, "C": 2, "D": 3}
    entries.withdraw(club.organiser, Entry.objects.get())
    assert line() == {"B": "offer", "C": 1, "D": 2}
    second, third, last = WaitingEntry.objects.all()
    with pytest.raises(RefusalError, match="No place is on offer"):
        waiting.accept(third.account, third)
    waiting.leave(second.account, second)
    time_machine.move_to(timezone.now() + timedelta(hours=25))  # Entries have closed too.
    waiting.move_waiting_lists()
    assert line() == {"D": "offer"}
    assert "You are entered" in text_of(client_of(last.account).post(f"/waiting/{last.pk}/accept/", follow=True))
    assert (Answer.objects.get().text, Answer.objects.get().entry.account, line()) == ("D", last.account, {})


def test_nobody_else_takes_an_offered_place(club, full):
    other = Section.objects.last()
    mover = entries.enter(club.organiser, other, pupil("E"))
    entries.withdraw(club.organiser, full.entries.get())
    for letter in "CF":
        with pytest.raises(RefusalError, match="full"):
            entries.enter(club.organiser, full, pupil(letter))
    with pytest.raises(RefusalError, match="full"):
        entries.move(club.organiser, mover, full)
    coach = coach_of(club.world, new_club(club.world, "金陵棋社"))
    for status in ("added", "unchanged"):
        (row,) = enter_squad(coach, full.competition, "纪云舒 女 第1组")
        assert row.status == status and "waiting list" in row.remarks[0]
    assert not full.entries.exists() and line() == {"B": "offer", "C": 1, "D": 2, "": 3}


def test_the_line_follows_the_capacity_and_a_move(club, full):
    def set_places(places):
        full.places = places
        competitions.save_competition(club.organiser, full.competition, [full], {})

    set_places(3)
    assert line() == {"B": "offer", "C": "offer", "D": 1}
    set_places(2)
    assert line() == {"B": "offer", "C": 1, "D": 2}
    waiting.accept(club.organiser, WaitingEntry.objects.first())
    with pytest.raises(RefusalError, match="fewer places"):
        set_places(1)
    entries.move(club.organiser, Entry.objects.first(), Section.objects.last())
    assert line() == {"C": "offer", "D": 1}


@pytest.mark.slow
def test_merges_erasure_and_calling_off(club, full):
    merging.merge(club.world.admin, pupil("C"), pupil("B"), "同一人")
    entries.withdraw(club.organiser, Entry.objects.get())
    assert [each.is_skipped for each in WaitingEntry.objects.all()] == [False, True, False]
    erasure.erase(club.world.admin, pupil("B"), "家长要求")
    waiting.move_waiting_lists()
    assert line() == {"D": "offer"}
    competitions.call_off(club.organiser, full, "场地取消")
    last = WaitingEntry.objects.get()
    with pytest.raises(RefusalError, match="No place is on offer"):
        waiting.accept(last.account, last)
    assert "场地取消" in str(last.account.notices.order_by("pk").last())
    assert line() != {"D": "offer"}
    events.decide_sanction(club.officer, full.event, True, "")
    assert line() == {"D": "offer"}


def test_the_draw_closes_the_line(club):
    (section,) = club.announce(places=4, rounds=3)
    hall = Hall(club.organiser, section).enter(range(1, 5))
    place = entering.enter(club.account("A"), section, pupil("A"))
    entries.withdraw(club.organiser, Entry.objects.last())
    hall.draw()
    with pytest.raises(RefusalError, match="No place is on offer"):
        waiting.accept(place.account, place)
    assert entries.enter(club.organiser, section, pupil("B")).pk


@pytest.mark.slow
@pytest.mark.database
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("are_verified", [False, True])
def test_sixty_parents_after_five_places_get_exactly_five(club, are_verified):
    (section,), start = club.announce(places=5), Barrier(60, timeout=60)
    parents = [club.world.user(f"parent{number}") for number in range(60)]
    children = {
        each: Player.objects.create(name=each.username, sex="F", public_id=f"R{each.pk}", unit=club.world.host)
        for each in parents
    }
    Claim.objects.bulk_create(Claim(user=user, player=child) for user, child in children.items())

    def rush(parent):
        try:
            own = Section.objects.get(pk=section.pk)
            start.wait()
            return (
                entering.enter(parent, own, children[parent]) if are_verified else enter_unverified(club, parent, own)
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(60) as pool:
        places = list(pool.map(rush, parents))
    assert sum(isinstance(each, Entry) for each in places) == Entry.objects.count() == 5
    assert [each.position for each in with_positions(all_waiting())] == list(range(1, 56))


def test_those_in_line_get_the_sections_messages_but_no_reminder_to_pay(club, full):
    notice = PublishedNotice(competition=full.competition, section=full, audience=PublishedNotice.Audience.PUBLIC)
    assert {each.account for each in WaitingEntry.objects.all()} < set(accounts_reached(notice))
    notice.audience = PublishedNotice.Audience.UNPAID
    assert not accounts_reached(notice)
