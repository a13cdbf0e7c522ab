"""What a section's system and options do to its pairings and its standings."""

from itertools import combinations

import pytest

from federation.core.errors import RefusalError
from tests.hall import hall_of
from tests.world import player, text_of
from tournaments.competitions.services import entries
from tournaments.crosstable.berger import berger_rounds
from tournaments.crosstable.changes import Edit, SetField
from tournaments.crosstable.draft import Scoring
from tournaments.events.queries import latest_report
from tournaments.pairing.records import Contender
from tournaments.pairing.swiss import pair_swiss
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import drafts
from tournaments.rounds import queries
from tournaments.rounds.services import rounds, sections, starters


def ranks(hall):
    return {each.row.no: each.rank for each in hall.sheet.placings}


def test_a_round_moves_no_rank_until_it_is_complete(club):
    hall = hall_of(club, 7, rounds=3).draw()
    hall.play_round()
    before = [(each.row.no, each.rank, each.points, each.values) for each in hall.sheet.placings]
    *games, _bye = hall.publish()
    for board in games:
        assert [(each.row.no, each.rank, each.points, each.values) for each in hall.sheet.placings] == before
        hall.tap(board, "0-1")
    assert sum(each.points for each in hall.sheet.placings) == 16


def test_nobody_has_a_rank_before_a_result_and_a_leaver_is_marked(club, client):
    hall = hall_of(club).draw()
    hall.publish()
    hall.change(2, is_withdrawn=True)
    assert {each.rank for each in queries.worked_out(hall.sheet.play).placings} == {0}
    assert f"{player(2).name} Has withdrawn" in text_of(client.get(f"/live/sections/{hall.section.pk}/?standings"))


@pytest.mark.parametrize("size", [6, 8, 10])
def test_a_double_round_robin_gives_nobody_one_colour_three_times(size):
    tables = berger_rounds(range(1, size + 1), double=True)
    for no in range(1, size + 1):
        colours = "".join("rb"[pair.index(no)] for pairs in tables for pair in pairs if no in pair)
        assert "rrr" not in colours and "bbb" not in colours
    assert len({pair for pairs in tables for pair in pairs}) == size * (size - 1)


def test_a_late_entry_in_a_round_robin_plays_everyone(club):
    hall = hall_of(club, 5, system="round-robin", rounds=None).draw()
    hall.play_round()
    hall.play_round()
    starters.add_late(club.organiser, entries.enter(club.organiser, hall.section, player(6)))
    hall.publish()
    assert hall.sheet.current_round == 3
    hall.play_round()
    hall.play_round()
    boards = [board for round in hall.sheet.boards.values() for board in round]
    assert sorted(tuple(sorted((b.red.no, b.black.no))) for b in boards) == list(combinations(range(1, 7), 2))
    assert not sections.is_over(hall.sheet)


def test_a_round_robin_that_is_published_ahead_shows_the_round_in_play(club, client):
    hall = hall_of(club, system="round-robin", rounds=None).draw()
    first, _second, _third = (hall.publish() for _round in range(3))
    card = f"/live/entries/{hall.sheet.starters[1].entry_id}/"
    assert "Round 1 · Table 1" in text_of(client.get(card))
    for board in first:
        hall.tap(board, "=")
    assert "Round 2 · Table" in text_of(client.get(card))
    assert client.get(f"/live/sections/{hall.section.pk}/").context["round"] == 2


def test_an_early_leavers_games_can_leave_the_standings_and_stay_in_the_report(club):
    hall = hall_of(club, system="round-robin", rounds=None).set(annuls_early_leavers=True).draw()
    hall.play_round(lambda board: "0-1")
    hall.change(4, is_withdrawn=True)
    hall.play_round()
    hall.play_round()
    assert [(each.row.no, each.points) for each in hall.sheet.placings] == [(1, 4), (3, 2), (2, 0), (4, 0)]
    assert ranks(hall)[4] == 4
    report = latest_report(hall.section.event)
    assert report.draft.rows[3].cells[0] == "1b1"
    assert not {"rank_against_points", "champion_not_top"} & {each.code for each in assess(report).findings}
    hall.change(4, is_withdrawn=False)
    assert {each.row.no: each.points for each in hall.sheet.placings}[4] == 2


def test_a_knockout_has_a_match_for_third_place(club, client):
    hall = hall_of(club, system="knockout", rounds=None).set(plays_for_third=True).draw()
    hall.play_round()
    hall.play_round(lambda board: "1-0" if board.red.no in (1, 4) else "0-1")
    assert ranks(hall) == {1: 1, 2: 2, 4: 3, 3: 4} and sections.is_over(hall.sheet)
    assert "Match for third place" in client.get(f"/live/sections/{hall.section.pk}/").text


def test_a_lot_settles_a_knockouts_shared_place(club):
    hall = hall_of(club, system="knockout", rounds=None).draw()
    hall.play_round()
    hall.play_round()
    assert ranks(hall) == {1: 1, 2: 2, 3: 3, 4: 3}
    hall.change(4, lot=1, note="抽签")
    assert ranks(hall) == {1: 1, 2: 2, 4: 3, 3: 4}


@pytest.fixture
def teams(club):
    hall = hall_of(club, 0, system="team", rounds=1)
    for number, team in zip(range(1, 6), "甲甲乙乙乙", strict=True):
        entry = entries.enter(club.organiser, hall.section, player(number))
        type(entry).objects.filter(pk=entry.pk).update(team=team)
    return hall


def test_a_teams_lot_moves_the_team_and_no_player(teams):
    teams.set(boards=2).draw().play_round(lambda board: "=")
    before = ranks(teams)
    teams.change(3, team_lot=1, note="抽签")
    assert [(each.row.name, each.rank) for each in teams.sheet.team_placings] == [("乙", 1), ("甲", 2)]
    assert ranks(teams) == before


def test_a_team_round_shows_its_score_and_an_empty_board(teams, client):
    teams.set(boards=3).draw().play_round()
    page = text_of(client.get(f"/live/sections/{teams.section.pk}/"))
    assert "甲 4 : 2 乙" in page and "Empty board" in page and "bye" not in page


def test_club_mates_are_kept_apart_only_where_the_scores_allow():
    def pairs(scores, apart):
        field = [
            Contender(no, score, unit=unit) for no, (score, unit) in enumerate(zip(scores, "aabb", strict=True), 1)
        ]
        return {frozenset(pair) for pair in pair_swiss(field, 2, keep_units_apart=apart)}

    mates = {frozenset({1, 2}), frozenset({3, 4})}
    assert pairs([2, 2, 2, 2], False) == mates == pairs([4, 4, 0, 0], True)
    assert not pairs([2, 2, 2, 2], True) & mates


def test_a_card_follows_its_entry_through_a_new_draw(club, client):
    hall = hall_of(club).draw()
    card = client.get(f"/live/sections/{hall.section.pk}/players/1/").url
    hall.section.entries.exclude(player=player(1)).update(checked_in=True)
    starters.draw_numbers(club.organiser, hall.section, starters.Order.ENTRY, checked_in_only=True)
    page = text_of(client.get(card))
    assert "no start number" in page and player(2).name not in page
    hall.draw("lot").publish()
    assert client.get(card).context["card"].placing.row.name == player(1).name


def test_the_grid_takes_no_result_that_the_rounds_would_overwrite(club):
    hall = hall_of(club, rounds=1).draw()
    hall.play_round()
    event = hall.section.event

    def edit(field, was, value):
        change = SetField(row=1, player=player(1).name, field=field, was=was, value=value)
        return drafts.edit_draft(club.organiser, event, Edit(scoring=Scoring.ONE, changes=[change]))

    with pytest.raises(RefusalError, match="played on the site"):
        edit("1", "2r1", "2r0")
    with pytest.raises(RefusalError, match="played on the site"):
        drafts.receive_upload(club.organiser, event, "a.csv", b"-")
    assert edit("note", "", "迟到")[0].draft.rows[0].note == "迟到"


def test_undoing_the_last_round_takes_back_the_invitation_to_sign(club, client_of):
    hall, desk = hall_of(club).draw(), client_of(club.organiser)
    hall.play_round()
    hall.play_round()
    assert "Check and sign" in desk.get(hall.sheet.play.desk_url).text
    rounds.undo(club.organiser, hall.section, hall.sheet.play.version, "编排有误")
    assert "Check and sign" not in desk.get(hall.sheet.play.desk_url).text
    assert latest_report(hall.section.event).draft.rounds == 1
    hall.publish()
    assert latest_report(hall.section.event).draft.rounds == 2
