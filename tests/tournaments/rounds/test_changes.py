"""These tests change a section after its draw."""

import pytest
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.register.models import Player
from tests.club import pupil, title
from tests.forms import form_on
from tests.hall import Hall, hall_of
from tests.tournaments.competitions.helpers import approve, outcomes
from tests.world import player, text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.services import competitions, entries
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.rounds.services import results, rounds, starters

TWO_SECTIONS = [(None, "grandmaster")] * 2


def remove(hall, no):
    hall.change(no, is_withdrawn=True)
    entries.withdraw(hall.arbiter, hall.sheet.starters[no].entry)


def play_out(hall):
    for board in hall.sheet.pending():
        hall.tap(board, "1-0")
    while not rounds.obstacle_to_pairing(hall.sheet):
        hall.play_round()
    return latest_report(hall.section.event)


def change_event(hall, **details):
    event = Event.objects.get(pk=hall.section.event_id)
    vars(event).update(details)
    events.change_event(hall.arbiter, event, [], "")
    hall.section.event.refresh_from_db()


def test_a_newcomer_who_moves_after_the_draw_gets_one_whole_record(club):
    wrong, right = club.announce(*TWO_SECTIONS, rounds=1)
    outcomes(club.organiser, wrong.competition, "纪云舒 女 2015-03-09 江苏 第1组")
    hall, other = Hall(club.organiser, wrong).enter([1, 2]).draw(), Hall(club.organiser, right).enter([3])
    remove(hall, 1)
    outcomes(club.organiser, wrong.competition, "纪云舒 女 2015-03-09 江苏 第2组")
    assert [row.name for row in play_out(hall).draft.rows] == [player(1).name, player(2).name]
    play_out(other.draw())
    for section in (wrong, right):
        approve(club, section)
    assert [str(each.birth_date) for each in Player.objects.filter(name="纪云舒")] == ["2015-03-09"]


@pytest.mark.parametrize("no", [1, 5])
@pytest.mark.parametrize(("system", "planned"), [("swiss", 2), ("round-robin", None), ("knockout", None)])
def test_someone_who_leaves_a_published_round_leaves_no_row(club, client, system, planned, no):
    hall = hall_of(club, 5, system=system, rounds=planned).draw()
    hall.publish()
    remove(hall, no)
    report = play_out(hall)
    assert [row.no for row in report.draft.rows] == [each for each in range(1, 6) if each != no]
    assert [each.code for each in assess(report).findings] == []
    assert player(no).name not in text_of(client.get(f"{hall.sheet.play.get_absolute_url()}?round=1"))


def test_the_opponent_of_someone_who_leaves_keeps_the_forfeit(club):
    hall = hall_of(club, 4).draw()
    first, second = hall.publish()
    hall.tap(first, "-/+")
    hall.tap(second, "=")
    remove(hall, 1)
    assert {each.row.no: each.points for each in hall.sheet.placings} == {2: 2, 3: 1, 4: 1}
    rounds.undo(club.organiser, hall.section, hall.sheet.play.version, "重排")
    assert hall.sheet.proposed.tables == [[2, None], [4, 3]]


def test_a_team_that_loses_its_last_player_leaves_too(club):
    (section,) = club.announce(rounds=2, system="team")
    for number in range(1, 5):
        enter_squad(club.organiser, section.competition, f"{number:05}", team=f"{number}队")
    hall = Hall(club.organiser, section).set(boards=1).draw()
    hall.publish()
    remove(hall, 2)
    starters.add_late(club.organiser, entries.enter(club.organiser, section, player(5)))
    assert list(hall.sheet.names) == [1, 3, 4, 5] and not assess(play_out(hall)).errors


def test_a_section_that_is_brought_back_has_no_row_for_someone_who_went_elsewhere(club):
    first, second = club.announce(*TWO_SECTIONS)
    hall = Hall(club.organiser, first).enter([1, 2, 3]).draw()
    competitions.call_off(club.organiser, first, "人数不足")
    entries.enter(club.organiser, second, player(3))
    assert list(hall.sheet.starters) == [1, 2]


def test_a_family_removes_its_entry_after_the_last_round(club):
    hall, family = hall_of(club, 2, rounds=1), club.account("A")
    entry = entries.enter(family, hall.section, pupil("A"))
    hall.draw().change(3, is_withdrawn=True)
    hall.play_round()
    entries.withdraw(family, entry)
    assert len(latest_report(hall.section.event).draft.rows) == 2


@pytest.mark.parametrize("games", [1, 2])
def test_an_undone_knockout_round_gets_its_playoffs_back(club, games):
    hall = hall_of(club, 2, system="knockout", rounds=None).set(games=games).draw()
    hall.play_round(lambda _board: "=")
    for outcome in ("=", "0-1"):
        results.add_playoff(club.organiser, hall.section, 1)
        hall.tap(hall.sheet.boards[1][-1], outcome)
    before = hall.cells()
    rounds.undo(club.organiser, hall.section, hall.sheet.play.version, "误点")
    assert len(hall.publish()) == games + 2
    assert hall.cells() == before and hall.sheet.play.set_aside == {}


def test_published_rounds_fix_the_system_and_the_fewest_rounds(club):
    hall = hall_of(club, 4, rounds=3).draw()
    hall.play_round()
    hall.publish()
    with pytest.raises(RefusalError, match="system can't change"):
        change_event(hall, system="knockout")
    with pytest.raises(RefusalError, match="system can't change"):
        competitions.save_competition(
            club.organiser, hall.section.competition, [hall.section], {"system": "team"}, ["system"]
        )
    with pytest.raises(RefusalError, match="Round 2 is already published"):
        change_event(hall, rounds=1)
    change_event(hall, rounds=2)
    assert hall.sheet.planned_rounds == 2


def test_another_system_takes_the_pairing_and_for_teams_the_draw(club):
    hall = hall_of(club, 4).draw()
    hall.pair()
    change_event(hall, system="knockout")
    assert hall.sheet.proposed is None and len(hall.sheet.starters) == 4
    change_event(hall, system="team")
    assert not hall.sheet.starters


def test_settings_discard_only_a_pairing_that_they_change_and_never_one_made_by_hand(club, client_of):
    hall, desk = hall_of(club, 4).draw(), client_of(club.organiser)
    url = reverse("play_settings", args=[hall.section.pk])
    hall.pair()
    assert "pair it again" in text_of(desk.get(form_on(desk, url).post(first_round="fold").url))
    rounds.swap_colours(club.organiser, hall.section, hall.pair().checksum, 1)
    by_hand = hall.sheet.proposed.tables
    assert form_on(desk, url).post(tie_break_0="median", scoring="3-1-0").status_code == 302
    assert "changed by hand" in text_of(form_on(desk, url).post(first_round="halves"))
    assert hall.sheet.proposed.tables == by_hand


def test_a_withdrawn_childs_card_says_so_and_promises_no_grade(club, client):
    hall = hall_of(club, 6, rounds=5, grades_up_to=title("grade-1")).draw()
    hall.play_round()
    url = f"/live/entries/{hall.sheet.starters[1].entry_id}/"
    assert "Towards the next grade" in text_of(client.get(url))
    hall.change(1, is_withdrawn=True)
    page = text_of(client.get(url))
    assert "Has withdrawn" in page and "Towards the next grade" not in page
