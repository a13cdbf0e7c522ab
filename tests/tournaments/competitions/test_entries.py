from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from federation.accounts.models import Claim
from federation.core.errors import RefusalError
from federation.site.permissions import RoleKind
from tests.club import pool, pupil, title
from tests.world import text_of
from tournaments.competitions.models import Competition, Entry
from tournaments.competitions.services import competitions, entries
from tournaments.corrections.services import merging
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow


def enter(client, section, **form):
    return text_of(
        client.post(f"/competitions/{section.competition_id}/enter/", form | {"section": section.pk}, follow=True)
    )


def test_an_organiser_announces_an_event_and_changes_it(club, client_of):
    desk, everyone = client_of(club.organiser), title("grandmaster").pk
    form = {
        "name": "秋季赛",
        "first_day": "2030-10-01",
        "last_day": "2030-10-02",
        "entries_close_at": "2030-09-25T18:00",
        "host": club.world.host.pk,
    }
    form |= {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 0}
    form |= {f"form-{n}-{name}": value for n in (0, 1) for name, value in (("system", "swiss"), ("minutes", 15))}
    form |= {"form-0-name": "甲组", "form-0-lowest": title("grade-5").pk, "form-0-highest": title("grade-6").pk}
    form |= {"form-1-name": "乙组", "form-1-highest": title("grade-6").pk}
    assert "lowest grade is above" in text_of(desk.post("/desk/competitions/new/", form))
    assert not Competition.objects.exists()
    desk.post("/desk/competitions/new/", form := form | {"form-0-highest": everyone})
    competition = Competition.objects.get()
    assert [(each.event.name, each.event.pool) for each in competition.sections.all()] == [
        ("秋季赛 · 甲组", "open-rapid"),
        ("秋季赛 · 乙组", "open-rapid"),
    ]
    form |= {f"form-{index}-id": each.pk for index, each in enumerate(competition.sections.all())}
    desk.post(
        f"{competition.desk_url}change/", form | {"form-INITIAL_FORMS": 2, "form-0-minutes": 5, "form-1-minutes": 5}
    )
    assert [each.event.pool for each in competition.sections.all()] == ["open-blitz"] * 2
    assert client_of(club.world.user("rival", RoleKind.ORGANISER)).get(competition.desk_url).status_code == 403


@pytest.mark.slow
def test_a_refusal_gives_its_reason_and_a_rating_lets_a_player_play_up(club, client_of):
    low, middle, high = club.announce((None, "grade-7"), ("grade-6", "grade-6"), ("grade-5", "grade-1"))
    phone = client_of(club.account("A"))
    assert "is above the limit" in enter(phone, low)
    assert "takes a rating of 1550 in this pool, and the rating is 1500" in enter(phone, high)
    club.hold("RAPID", "A>B A>D", minutes=15)
    assert "the rating is 1500" in enter(phone, high)
    club.hold("E1", "A>B A>D")
    assert "You are entered" in enter(phone, high) and Entry.objects.get().plays_up
    assert "Already entered" in enter(phone, middle)
    phone.post(f"/entries/{Entry.objects.get().pk}/withdraw/")
    assert "You are entered" in enter(phone, middle) and not Entry.objects.get().plays_up


def test_nobody_is_forced_down_by_a_low_rating(club):
    club.hold("E1", "B<F B<F B<F")
    (section,) = club.announce(("grade-4", "grade-1"))
    assert pool()["B"] < 1500 and not entries.enter(club.account("B"), section, pupil("B")).plays_up


def test_who_may_enter_and_until_when(club, client_of, time_machine):
    (section,), own = club.announce(places=2), club.account("A")
    assert "Who is entering?" in enter(client_of(club.world.user("stranger")), section)
    with pytest.raises(PermissionDenied):
        entries.enter(own, section, pupil("B"))
    time_machine.move_to(timezone.now() + timedelta(days=1))
    with pytest.raises(RefusalError, match="Entries closed"):
        entries.enter(own, section, pupil("A"))
    for letter in "AB":
        entries.enter(club.organiser, section, pupil(letter))
    with pytest.raises(RefusalError, match="full"):
        entries.enter(club.organiser, section, pupil("C"))


def test_a_section_that_is_called_off_frees_its_entrants(club):
    (first, second), own = club.announce(*[(None, "grade-1")] * 2), club.account("A")
    entries.enter(own, first, pupil("A"))
    competitions.call_off(club.organiser, first, "人数不足")
    assert own.notices.count() == 1
    entries.enter(own, second, pupil("A"))
    assert Entry.objects.get().section == second


def test_the_entry_list_goes_to_a_file_and_into_the_report(club, client_of):
    (section,), desk = club.announce(), client_of(club.organiser)
    for letter in "ABC":
        desk.post(f"/desk/open/sections/{section.pk}/add/", {"player": f"P{letter}"})
    merging.merge(club.officer, pupil("C"), pupil("B"), "重复")
    file = b"".join(desk.get(f"/desk/open/sections/{section.pk}/entries.csv").streaming_content)
    assert [line.split(",")[:4] + line.split(",")[-1:] for line in file.decode().splitlines()[1:]] == [
        ["1", "PB", "白思远", "上海", "1600"],
        ["2", "PA", "安小满", "江苏", "1500"],
    ]
    for _tap in range(2):
        desk.post(f"/desk/open/sections/{section.pk}/copy/")
    assert [row.id for row in latest_report(section.event).draft.rows] == ["PB", "PA"]


def test_a_report_warns_of_a_player_whom_the_section_does_not_admit(club):
    (section,) = club.announce((None, "grade-6"))
    warnings = assess(club.send(section.event, "A>B")).warnings
    assert [each.place.player for each in warnings if each.code == "not_admitted"] == ["白思远"]


@pytest.mark.slow
def test_only_a_trusted_organisers_clean_first_report_approves_itself(club, client_of):
    def send(played, **fields):
        return club.send(club.announce((None, "grade-1"), **fields)[0].event, played)

    waiting = send("C>D")
    assert waiting.state == "submitted"
    with pytest.raises(PermissionDenied):
        approval.approve(club.organiser, waiting, assess(waiting).checksum)
    client_of(club.officer).post(f"/desk/open/organisers/{club.organiser.pk}/", {"trust": ""})
    clean = send("A>B")
    assert clean.state == "approved" and pool() == {"A": 1532, "B": 1568}

    workflow.start_correction(club.organiser, clean.event, "录反了")
    Claim.objects.create(user=club.organiser, player=pupil("F"), state="confirmed")
    late = {"first_day": date(2024, 1, 1), "last_day": date(2024, 1, 1)}
    held_back = [club.send(clean.event, "A<B"), send("A>E"), send("A>C", **late), send("F>A")]
    assert [report.state for report in held_back] == ["submitted"] * 4
    assert pool() == {"A": 1532, "B": 1568}
