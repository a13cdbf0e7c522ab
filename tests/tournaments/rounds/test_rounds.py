from decimal import Decimal

import pytest

from federation.core.errors import RefusalError
from tests.hall import Hall, hall_of
from tests.world import player, text_of
from tournaments.competitions.models import Entry
from tournaments.competitions.services import entries
from tournaments.crosstable.draft import Draft, Row
from tournaments.events.queries import latest_report
from tournaments.formats.reading import Reading
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, drafts, workflow
from tournaments.rounds import pairings
from tournaments.rounds.services import files, results, rounds, sections, starters


def test_after_the_last_result_the_report_is_ready_to_sign_and_follows_a_fix(club, client):
    hall = hall_of(club, 5).draw()
    first = hall.play_round()
    assert not latest_report(hall.section.event).draft.rows
    hall.play_round()
    assert [cells.partition("|")[0] for cells in hall.cells()] == ["2r1", "1b0", "4b1", "3r0", "bye"]
    note = hall.tap(first[0], "=", was="1-0")
    report = latest_report(hall.section.event)
    assert "Later rounds were paired from the old result" in note
    assert report.draft.rows[0].cell(1) == "2r=" and all(row.rank for row in report.draft.rows)
    assert not assess(report).findings

    workflow.sign(club.organiser, report, report.edits)
    with pytest.raises(RefusalError, match="The report is signed"):
        hall.tap(first[0], "1-0", was="=")
    approval.approve(club.officer, report, "")
    assert "Points Opponents’ points" in text_of(client.get(f"{hall.section.event.get_absolute_url()}?show=standings"))
    assert "Official results" in text_of(client.get(f"/live/sections/{hall.section.pk}/"))
    assert client.get(f"/api/v1/events/{hall.section.event.code}/standings").json()["official"]


def test_a_tap_sent_twice_is_one_and_a_second_arbiter_overwrites_nothing(club):
    hall = hall_of(club).draw()
    board, _other = hall.publish()
    hall.tap(board, "1-0")
    hall.tap(board, "1-0")
    with pytest.raises(RefusalError, match="has entered “Red won” meanwhile"):
        hall.tap(board, "0-1", by=club.officer)
    hall.tap(board, "2", was="0", field="black_fouls", by=club.officer)
    assert hall.cells()[0] == "2r1" and hall.sheet.draft.rows[1].fouls == 2
    with pytest.raises(RefusalError, match="Enter every result first"):
        hall.pair()


def test_a_change_by_hand_is_warned_of_and_only_what_was_seen_is_published(club, client):
    hall = hall_of(club).draw()
    hall.play_round()
    seen = hall.pair()
    assert seen.pairs == [(3, 1), (2, 4)] and not pairings.warnings_of(hall.sheet, seen)
    assert len(client.get(f"/api/v1/events/{hall.section.event.code}/rounds").json()["rounds"]) == 1
    rounds.swap_players(club.organiser, hall.section, seen.checksum, 3, 2)
    keys = {each.key for each in pairings.warnings_of(hall.sheet, hall.sheet.proposed)}
    assert keys == {"pairing.repeat", "pairing.scores_apart"}
    with pytest.raises(RefusalError, match="has changed"):
        rounds.publish(club.organiser, hall.section, seen.checksum)
    rounds.swap_colours(club.organiser, hall.section, hall.sheet.proposed.checksum, 2)
    assert hall.sheet.proposed.pairs == [(1, 2), (3, 4)]


def test_late_entries_withdrawals_and_a_round_sat_out(club):
    hall = hall_of(club, rounds=3).draw()
    hall.play_round()
    hall.pair()
    starters.add_late(club.organiser, entries.enter(club.organiser, hall.section, player(5)))
    assert hall.sheet.proposed is None
    hall.change(2, sits_out=[2])
    hall.play_round()
    hall.change(1, is_withdrawn=True)
    hall.play_round()
    played = [[bool(cell) for cell in cells.split("|")] for cells in hall.cells()]
    assert (played[0], played[1], played[4]) == ([True, True, False], [True, False, True], [False, True, True])
    with pytest.raises(RefusalError, match="has a start number"):
        entries.withdraw(club.organiser, hall.section.entries.first())


def test_an_undone_round_keeps_the_results_of_the_boards_that_stay(club):
    hall = hall_of(club, 6).draw()
    hall.play_round()
    rounds.undo(club.organiser, hall.section, hall.sheet.play.version, "排错")
    assert hall.cells() == [""] * 6
    rounds.swap_players(club.organiser, hall.section, hall.sheet.proposed.checksum, 3, 6)
    assert [board.outcome for board in hall.publish()] == ["1-0", "", ""]


def test_a_round_that_cannot_be_paired_says_so_and_can_be_forced(club):
    hall = hall_of(club, 2).draw()
    hall.play_round()
    with pytest.raises(RefusalError, match="can't be paired"):
        hall.pair()
    assert [each.key for each in pairings.warnings_of(hall.sheet, hall.pair(allow_repeats=True))] == ["pairing.repeat"]


def test_a_lot_settles_what_the_tie_breaks_leave_and_an_event_can_end_early(club):
    hall = hall_of(club, 2, rounds=5).set(tie_breaks=["wins"]).draw()
    hall.play_round(lambda board: "=")
    with pytest.raises(RefusalError, match="reason"):
        hall.change(2, lot=1)
    hall.change(2, lot=1, note="抽签")
    sections.finish(club.organiser, hall.section)
    assert [row.rank for row in latest_report(hall.section.event).draft.rows] == [2, 1]


def test_a_round_robin_follows_the_tables_and_the_withdrawn_forfeit(club):
    hall = hall_of(club, 3, system="round-robin", rounds=None).draw()
    hall.play_round()
    hall.change(3, is_withdrawn=True)
    hall.play_round()
    hall.play_round()
    assert hall.cells() == ["|2r1|3b+", "3r1|1b0|", "2b0||1r-"] and hall.sheet.play.fills_report


def test_a_knockout_from_byes_to_a_playoff(club, client):
    hall = hall_of(club, 3, system="knockout", rounds=None).set(games=2).draw()
    _bye, one, two = hall.publish()
    assert (one.red, one.black) == (two.black, two.red)
    for board in (one, two):
        hall.tap(board, "1-0")
    with pytest.raises(RefusalError, match="A match is level"):
        hall.pair()
    results.add_playoff(club.organiser, hall.section, 2)
    playoff = hall.sheet.boards[1][-1]
    three_wins = "1-0" if playoff.red.no == 3 else "0-1"
    hall.tap(playoff, three_wins)
    hall.play_round(lambda board: "1-0" if board.red.no == 3 else "0-1")
    with pytest.raises(RefusalError, match="who went through"):
        hall.tap(playoff, three_wins[::-1], was=three_wins)
    report = latest_report(hall.section.event)
    assert [row.rank for row in report.draft.rows] == [2, 3, 1] and not assess(report).errors
    assert "Bracket" in text_of(client.get(f"/live/sections/{hall.section.pk}/?standings"))


def test_teams_are_paired_on_match_points_with_alternating_colours(club, client):
    (section,) = club.announce(system="team", rounds=2)
    for number in range(1, 10):
        team = "甲甲甲乙乙丙丙丁丁"[number - 1]
        entries.save_entry(
            club.organiser, Entry(competition=section.competition, section=section, player=player(number), team=team)
        )
    hall = Hall(club.organiser, section).set(boards=2).draw()
    assert [(board.red.no, board.black.no) for board in hall.play_round()] == [(1, 4), (5, 2), (8, 6), (7, 9)]
    hall.change(1, sits_out=[2])
    assert {each.no for board in hall.play_round()[:2] for each in (board.red, board.black)} == {2, 3, 6, 7}
    report = latest_report(section.event)
    assert [(team.name, team.rank) for team in report.draft.teams][::3] == [("甲", 1), ("丁", 4)]
    assert not assess(report).errors and report.draft.rows[2].reserve
    workflow.sign(club.organiser, report, report.edits)
    approval.approve(club.officer, report, assess(report).checksum)
    page = client.get(section.event.get_absolute_url())
    assert (
        "Teams Rank Team Match points Game points Players Matches 1 甲 4 8" in text_of(page)
        and "podium" not in page.text
    )


def test_another_programs_file_gives_the_same_public_pages(club, client):
    hall = hall_of(club)
    cells = [("2r1", "3b"), ("1b0", "bye"), ("bye=", "1r")]
    rows = [Row(no, player(no).name, player(no).public_id, cells=own) for no, own in enumerate(cells, 1)]
    upload = drafts.receive_upload(club.organiser, hall.section.event, "第2轮.csv", b"-")
    report = drafts.use_upload(club.organiser, upload, Reading(Draft(tuple(rows), 5), (), (), "", ""))
    files.publish_draft(club.organiser, hall.section, report.edits)
    assert hall.cells() == ["|".join(own) for own in cells]
    card = text_of(client.get(f"/live/sections/{hall.section.pk}/players/1/", follow=True))
    assert "Unofficial Round 2 · Black side against 岳峻楷" in card
    assert [each.points for each in hall.sheet.placings] == [Decimal(2), 1, 0]  # round 2 is not complete
