"""Many sections are run from one page."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from federation.web.inbox import tasks_of
from ratings.national.engine.records import System
from tests.forms import form_on
from tests.hall import Hall
from tests.world import player, text_of
from tournaments.competitions.services import entries
from tournaments.events.models import Event
from tournaments.hall.services.check_in import check_in
from tournaments.pairing.suggestions import suggested
from tournaments.rounds.models import Round
from tournaments.rounds.progress import progress_of
from tournaments.rounds.services.rounds import undo


@pytest.fixture
def halls(club):
    sections = club.announce(*[(None, "grandmaster")] * 2, rounds=2)
    return [
        Hall(club.organiser, each).enter(numbers)
        for each, numbers in zip(sections, (range(1, 6), range(6, 10)), strict=True)
    ]


@pytest.fixture
def room(halls, club, client_of):
    return client_of(club.organiser), reverse("control_room", args=[halls[0].section.competition_id])


def press(room, button):
    form_on(*room).post(**{button: ""})
    return text_of(room[0].get(room[1]))


def tables(hall):
    return hall.sheet.rounds[-1].hall_tables


def test_all_sections_are_drawn_paired_and_published_with_tables_that_run_on(halls, room):
    press(room, "draw")
    assert "The round is public: 第1组, 第2组." in press(room, "publish")
    assert [tables(each) for each in halls] == [[1, 2, None], [3, 4]]
    first, second = halls[1].sheet.boards[1]
    halls[1].tap(first, "1-0")
    states = progress_of(halls[0].arbiter, halls[0].section.competition)
    assert [[table for _board, table in each.missing_tables] for each in states] == [[1, 2], [4]]
    halls[1].tap(second, "1-0")
    press(room, "publish")
    assert [len(each.sheet.rounds) for each in halls] == [1, 2] and tables(halls[1]) == [3, 4]


def test_a_later_section_that_begins_first_leaves_room_for_the_earlier(halls):
    for hall in reversed(halls):
        hall.draw().publish()
    assert [tables(each) for each in halls] == [[1, 2, None], [3, 4]]


def test_a_latecomer_joins_and_a_further_table_comes_after_the_hall(halls, room, club):
    for hall in halls:
        hall.draw().play_round()
    late = entries.enter(club.organiser, halls[0].section, player(10))
    check_in(club.organiser, halls[0].section.competition, [late.pk], True)
    assert f"{player(10).name} has joined as a late entry." in press(room, "publish")
    assert [tables(each) for each in halls] == [[1, 2, 5], [3, 4]]


def test_a_section_in_another_room_has_its_own_first_table(halls):
    halls[1].set(first_table=101).draw().publish()
    assert tables(halls[1]) == [101, 102]


def test_a_section_that_changed_is_left_alone_and_the_others_go_on(halls, room):
    press(room, "draw")
    opened = form_on(*room)
    halls[0].draw()
    opened.post(publish="")
    assert "Something has changed" in text_of(room[0].get(room[1]))
    assert [len(each.sheet.rounds) for each in halls] == [0, 1]


def test_only_those_who_have_checked_in_are_drawn(halls, room, club):
    section = halls[0].section
    check_in(club.organiser, section.competition, list(section.entries.values_list("pk", flat=True)[:4]), True)
    press(room, "draw")
    assert [len(each.sheet.starters) for each in halls] == [4, 0]


def test_a_round_that_outlasts_the_clocks_is_late(halls, room):
    halls[0].draw().publish()
    assert "Running late" not in room[0].get(room[1]).text
    Round.objects.update(published_at=timezone.now() - timedelta(hours=9))
    assert "Running late" in room[0].get(room[1]).text


def test_an_arbiters_desk_leads_to_the_boards(halls, club):
    boards = halls[0].draw().publish()
    assert tasks_of(club.organiser)[0].url == reverse("boards", args=[halls[0].section.pk, 1])
    for board in boards[:2]:
        halls[0].tap(board, "1-0")
    assert "Enter results" not in [task.text for task in tasks_of(club.organiser)]


@pytest.mark.parametrize(
    ("players", "system", "rounds", "expected"),
    [
        (6, "swiss", 7, ("round-robin", 5)), (8, "swiss", 7, ("round-robin", 7)), (9, "swiss", 7, None),
        (33, "swiss", None, ("swiss", 8)), (200, "swiss", 7, ("swiss", 10)), (30, "round-robin", 7, ("swiss", 7)),
        (12, "round-robin", None, None), (6, "knockout", None, None), (1, "swiss", 7, None),
    ],
)  # fmt: skip
def test_a_system_is_suggested_for_the_field(players, system, rounds, expected):
    assert suggested(players, System(system), rounds) == expected


def test_a_suggestion_is_taken_with_one_click(halls, room):
    assert "For 5 players, we suggest: Swiss, 4 rounds." in text_of(room[0].get(room[1]))
    form_on(*room).post(suggestion=halls[0].section.pk)
    halls[0].section.event.refresh_from_db()
    assert halls[0].section.event.rounds == 4


@pytest.mark.parametrize("system", ["round-robin", "knockout"])
def test_a_section_whose_rounds_depend_on_its_field_begins_with_the_draw(club, system):
    (section,) = club.announce(system=system)
    Hall(club.organiser, section).enter(range(1, 6))
    (state,) = progress_of(club.organiser, section.competition)
    assert (state.step, state.sheet.planned_rounds) == ("draw", 0)


def test_the_overview_leads_back_to_the_hall_when_the_last_round_is_undone(club, client_of):
    (section,) = club.announce(rounds=1)
    Event.objects.update(first_day=timezone.localdate())
    hall, desk = Hall(club.organiser, section).enter([1, 2]).draw(), client_of(club.organiser)
    hall.play_round()
    assert desk.get(section.competition.desk_url).context["step"][1] == "Go to the report"
    undo(club.organiser, section, hall.sheet.play.version, "录错")
    assert desk.get(section.competition.desk_url).context["step"][1] == "Control room"
