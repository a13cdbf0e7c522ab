"""Every way into a section passes the same checks."""

from datetime import date

import pytest
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty
from federation.privacy.services import erasure
from federation.register.models import Arbiter
from tests.club import pupil, title
from tests.hall import Hall, coach_of, hall_of, new_club
from tests.tournaments.competitions.helpers import outcomes
from tests.world import player, text_of
from tournaments.competitions.models import Competition, Entry, EntryRequest, Section, end_of_day
from tournaments.competitions.services import competitions, entries, entry_requests
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.rounds.services import starters

TWO_SECTIONS = [(None, "grandmaster")] * 2


def ban(world, who):
    save_penalty(world.admin, Penalty(player=who, first_day=date(2024, 1, 1), grounds="买卖棋局"))


def erase(world, who):
    erasure.erase(world.admin, who, "本人要求")


BARS = pytest.mark.parametrize(("bar", "why"), [(ban, "banned for life"), (erase, "erased on request")])


@BARS
def test_neither_the_organiser_nor_a_squad_enters_a_barred_player(club, client_of, bar, why):
    section, _other = club.announce(*TWO_SECTIONS)
    bar(club.world, player(1))
    page = client_of(club.organiser).post(reverse("add_entry", args=[section.pk]), {"player": "00001"}, follow=True)
    assert why in text_of(page)
    assert [why in each for each in outcomes(club.organiser, section.competition, "00001\n00001 第1组")] == [True] * 2
    assert not Entry.objects.exists()


def test_neither_a_family_nor_a_request_enters_a_banned_player(club):
    (section,), family = club.announce(), club.account("A")
    coach = coach_of(club.world, new_club(club.world, "金陵棋社"))
    outcomes(coach, section.competition, "安小满")
    ban(club.world, pupil("A"))
    for door in (
        lambda: entries.enter(family, section, pupil("A")),
        lambda: entry_requests.accept(family, EntryRequest.objects.get()),
    ):
        with pytest.raises(RefusalError) as refusal:
            door()
        assert refusal.value.findings[0].code == "banned_player"
    assert "banned for life" in outcomes(coach, section.competition, "安小满")[0]


@BARS
def test_someone_barred_after_entering_is_left_out_with_the_reason(club, client_of, bar, why):
    hall, desk = hall_of(club, 4), client_of(club.organiser)
    bar(club.world, player(4))
    assert why in text_of(desk.get(reverse("section_entries", args=[hall.section.pk])))
    entries.copy_to_report(club.organiser, hall.section)
    assert len(latest_report(hall.section.event).draft.rows) == len(hall.draw().sheet.starters) == 3
    with pytest.raises(RefusalError, match="don't admit"):
        starters.add_late(club.organiser, hall.section.entries.last())
    bar(club.world, player(3))
    assert hall.pair().tables == [[1, 2]]
    assert text_of(desk.get(hall.sheet.play.desk_url)).partition("Can’t be paired")[2].count(why) == 2


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("纪云舒 女 2015-03-09 第1组", "add “new”"),
        ("纪云舒 女 2015-03-09 第2组", "add “new”"),
        ("纪云舒 女 2015-03-09 第2组 新", "new 第2组"),
        ("纪云舒 女 第2组", "add “new”"),
        ("纪云舒 女 第2组 新", "new 第2组"),
        # A wrong birth date gets the same answers as the true one, so a coach learns nothing by guessing.
        ("纪云舒 女 2016-01-01 第2组", "add “new”"),
        ("纪云舒 女 2016-01-01 第2组 新", "new 第2组"),
    ],
)
def test_two_coaches_dont_enter_one_newcomer(club, line, answer):
    competition = club.announce(*TWO_SECTIONS)[0].competition
    one, other = (coach_of(club.world, new_club(club.world, name), name) for name in ("金陵棋社", "玄武棋院"))
    assert outcomes(one, competition, "纪云舒 女 2015-03-09 第1组") == ["new 第1组"]
    assert answer in outcomes(other, competition, line)[0]
    assert Entry.objects.count() == 1 + answer.startswith("new")


def test_a_national_section_shows_its_conditions_from_the_entries_on(world, client_of):
    section, day = Section(name="甲组", highest=title("grandmaster")), date(2024, 3, 10)
    competition = Competition(name="省赛", entries_close_at=end_of_day(day), is_open=False)
    details = {"first_day": day, "last_day": day, "system": "swiss", "host": world.host}
    arbiters = list(Arbiter.objects.filter(public_id__in=["A1", "A2"]).order_by("public_id"))
    competitions.save_competition(world.chief, competition, [section], details, arbiters=arbiters)
    events.decide_sanction(world.rating_officer, section.event, True, "")
    hall, desk = Hall(world.chief, section).enter([1, 5, 9, 2]), client_of(world.chief)
    pages = [competition.desk_url, *(reverse(name, args=[section.pk]) for name in ("section_entries", "play"))]

    def warned():
        return ["can’t be approved" in text_of(desk.get(page)) for page in pages]

    assert warned() == [True] * 3
    hall.enter([3, 4, 6, 7, 8, 10]).draw()
    assert warned() == [False] * 3
    for no in (4, 5, 6, 7):
        hall.change(no, is_withdrawn=True)
    assert warned() == [True] * 3
