from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from federation.core.errors import RefusalError
from federation.register.models import Player
from federation.site.permissions import RoleKind
from tests.club import pupil
from tests.hall import Hall
from tests.world import player, text_of
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.services import entries
from tournaments.events.services import events

ANY = (None, "grandmaster")


def competition_of(event):
    return Section.objects.get(event=event).competition


def test_one_calendar_has_a_row_for_each_competition(world, club, client):
    club.announce(ANY, ANY, place="苏州")
    world.event(place="南京")
    hidden = world.event(name="未立项赛", sanctioned=False)

    def found(query):
        pages = [client.get(f"/events{kind}?{query}").text for kind in ("/", ".atom")]
        (counts,) = {tuple(page.count(name) for name in ("少儿赛", "春季赛", "未立项赛")) for page in pages}
        return counts

    assert found("") == (1, 1, 0)
    assert found("q=苏州") == found("open=on") == found("kind=open") == (1, 0, 0)
    assert found("month=2024-03") == found("kind=rated") == (0, 1, 0)
    assert found("month=9999-12") == found("kind=x") == (0, 0, 0)
    assert [each["summary"] for each in Calendar.from_ical(client.get("/events.ics?open=on").content).events] == [
        "少儿赛"
    ]
    assert client.get("/feed.atom").text.count("少儿赛") == 1
    assert client.get(competition_of(hidden).get_absolute_url()).status_code == 404


def test_old_links_lead_to_the_one_page(club, client):
    competition = club.announce()[0].competition
    for old in (f"/live/{competition.pk}/", f"/open/events/{competition.pk}/"):
        answer = client.get(f"{old}?q=1")
        assert (answer.status_code, answer.url) == (301, f"{competition.get_absolute_url()}?q=1")
    assert client.get("/open/events/").url == "/events/"


def test_the_page_ends_with_the_results_and_hides_whom_it_must(club, client):
    Player.objects.filter(pk=pupil("B").pk).update(is_hidden=True)
    named, masked = club.hold("E1", "A>B A>D"), club.hold("E2", "A>D D>B", pseudonymous=True)
    named, masked = (text_of(client.get(competition_of(each).get_absolute_url())) for each in (named, masked))
    assert f"1 {pupil('A').name}" in named and pupil("B").name not in named
    assert "All results" in masked and pupil("A").name not in masked


def test_a_single_section_is_never_called_one(world, client_of):
    event = world.event(timezone.localdate() + timedelta(30))
    competition, desk = competition_of(event), client_of(world.admin)
    section = competition.sections.get()
    paths = [competition.get_absolute_url(), competition.desk_url, event.get_absolute_url(), event.desk_url]
    paths += [reverse(name, args=[competition.pk]) for name in ("competition_reports", "printouts", "squad")]
    paths += [reverse(name, args=[section.pk]) for name in ("section_entries", "play", "call_off_section")]
    assert [path for path in paths if "section" in text_of(desk.get(path)).lower()] == []


def test_a_lone_events_competition_follows_its_name(world):
    event = world.event()
    event.name = "夏季赛"
    events.change_event(world.admin, event, event.arbiters, "更名")
    assert Competition.objects.get().name == "夏季赛"


def test_entries_open_and_close_at_a_time_of_day(club, client, time_machine):
    time_machine.move_to("2030-10-01T02:00Z", tick=False)
    (section,), family, now = club.announce(), club.account("A"), timezone.now()
    Competition.objects.update(entries_open_at=now + timedelta(hours=1), entries_close_at=now + timedelta(hours=2))
    for words in ("Entries open at 2030-10-01 11:00", None, "Entries closed on 2030-10-01 12:00"):
        section = Section.objects.get()
        assert ("少儿赛" in text_of(client.get("/events/?open=on"))) is (words is None)
        if words:
            with pytest.raises(RefusalError, match=words):
                entries.enter(family, section, pupil("A"))
        else:
            entries.withdraw(family, entries.enter(family, section, pupil("A")))
        time_machine.shift(timedelta(hours=1))


def test_after_the_draw_only_the_organiser_and_the_chief_arbiter_add_a_player(world, club):
    drawn, other = club.announce(ANY, ANY)
    events.change_event(club.organiser, drawn.event, [world.chief.arbiter, world.deputy.arbiter], "")
    Hall(club.organiser, drawn).enter(range(1, 5)).draw()
    family = club.account("A")
    with pytest.raises(RefusalError, match="closed when play began"):
        entries.enter(family, drawn, pupil("A"))
    entries.enter(family, other, pupil("A"))
    entries.enter(club.organiser, drawn, player(5))
    entries.enter(world.chief, drawn, player(6))
    assert drawn.entries.count() == 6


def test_naming_a_host_gives_it_no_part_in_an_open_event(world, club, client_of):
    event = club.hold("E1", "A>B A>D", host=world.host)
    assert client_of(world.host_officer).get(event.desk_url).status_code == 403


def test_the_desk_lists_each_competition_once_with_its_next_step(world, club, client_of):
    club.announce(ANY, ANY)
    applied = competition_of(world.event(date(2099, 1, 10), sanctioned=False))
    staff, rival = client_of(world.admin), client_of(world.user("rival", RoleKind.ORGANISER))
    text = text_of(staff.get("/desk/competitions/?sort=stage"))
    assert text.count("少儿赛") == 1 and "少儿赛 Taking entries" in text and "春季赛 Awaiting approval to hold" in text
    assert "少儿赛" not in text_of(staff.get("/desk/competitions/?kind=rated&stage=applied"))
    assert "少儿赛" not in text_of(rival.get("/desk/competitions/"))
    assert "Decide the approval to hold" in text_of(staff.get(applied.desk_url))
    assert "Decide the approval to hold" not in text_of(client_of(world.chief).get(applied.desk_url))
