from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.html import strip_tags

from federation.accounts.models import Claim
from federation.core.errors import RefusalError
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty
from federation.jobs import services as jobs
from federation.jobs.models import Job, Notice
from ratings.ladder.models import Game, Member, Ticket
from ratings.ladder.services import games, members, rating, rooms
from tests.club import ladder, pool, pupil
from tests.ratings.ladder.helpers import seat
from tests.world import text_of
from tournaments.corrections.services import merging


def test_a_start_is_chosen_once_and_in_person(club):
    own, other = club.account("A"), club.account("B")
    with pytest.raises(PermissionDenied):
        members.choose_start(other, pupil("A"), "beginner")
    assert members.choose_start(own, pupil("A"), "beginner").rating == 400
    with pytest.raises(RefusalError, match="only once"):
        members.choose_start(own, pupil("A"), "professional")


def test_one_enters_the_result_and_the_other_confirms(club, game, client_of):
    red, black, url = client_of(club.account("A")), client_of(club.account("B")), game.room.get_absolute_url()
    assert "Board 1 帅You play Red" in text_of(red.get(url))
    assert client_of(club.account("C")).post(f"{url}games/{game.pk}/", {"result": "won"}).status_code == 403
    for _tap in range(2):
        black.post(f"{url}games/{game.pk}/", {"result": "won"})
    assert ladder() == {"A": 1000, "B": 1000}
    assert "Your opponent entered: You lost" in text_of(red.get(url))
    for _tap in range(2):
        page = text_of(red.post(f"{url}games/{game.pk}/", {"result": "lost"}, follow=True))
    assert ladder() == {"A": 940, "B": 1060} and "1 of 8" in page
    assert "白思远 Bai Siyuan 1 / 1 1060 +60" in text_of(red.get(f"{url}wall/"))
    assert pool() == {} and not Ticket.objects.exists()


def test_the_organiser_settles_a_dispute(club, game, client_of):
    games.report(club.account("A"), game, 2)
    games.report(black := club.account("B"), game, 0)
    assert game.state == "disputed" and Notice.objects.filter(user=club.organiser).count() == 1
    url = f"{game.room.desk_url}games/{game.pk}/"
    assert client_of(black).post(url, {"score": 0}).status_code == 403
    client_of(club.organiser).post(url, {"score": 0})
    assert ladder() == {"A": 940, "B": 1060}


def test_nobody_settles_their_own_game(club, game):
    Claim.objects.create(user=club.organiser, player=pupil("A"), state="confirmed")
    with pytest.raises(RefusalError, match="own game"):
        games.settle(club.organiser, game, 2)


def test_colours_alternate_and_boards_are_reused(club, game):
    club.start("CD")
    games.settle(club.organiser, game, 1)
    seat(club, game.room, "AB")
    again = game.room.games.get(state="playing")
    assert (again.red_id, again.black_id, again.board) == (game.black_id, game.red_id, 1)
    seat(club, game.room, "CD")
    assert game.room.games.latest("pk").board == 2


def test_a_wait_widens_the_gap_and_needs_a_free_board(club, time_machine):
    club.start("AB")
    club.start("CD", "professional")
    seat(club, night := club.night(boards=1), "AC")
    assert rooms.poll(night, pupil("A")).game is None
    time_machine.move_to(timezone.now() + timedelta(seconds=111))
    first = rooms.poll(night, pupil("A")).game
    seat(club, night, "BD")
    time_machine.shift(111)
    assert rooms.poll(night, pupil("B")).game is None
    games.settle(club.organiser, first, None)
    time_machine.shift(2)
    assert rooms.poll(night, pupil("B")).game.board == 1


def test_a_player_is_in_one_room_at_a_time(club, game):
    club.start("C")
    seat(club, game.room, "C")
    seat(club, other := club.night(), "C")
    assert Ticket.objects.get(member=pupil("C").pk).room == other
    with pytest.raises(RefusalError, match="another room"):
        seat(club, other, "A")
    with pytest.raises(RefusalError, match="found already"):
        rooms.leave(club.world.operator, game.room, pupil("A"))


def test_a_forgotten_night_closes_and_its_game_can_still_be_rated(club, game, time_machine):
    time_machine.move_to(timezone.now() + timedelta(hours=13))
    rooms.tidy()
    with pytest.raises(RefusalError, match="closed"):
        seat(club, game.room, "A")
    for letter in "AB":
        games.report(club.account(letter), game, 2)
    assert ladder() == {"A": 1060, "B": 940}


def test_after_eight_games_come_the_band_and_the_leaderboard(club, client):
    club.start("AB")
    club.post(site := club.site(), "A=B " * 7)
    assert "7 of 8" in text_of(client.get("/players/PA/")) and "安小满" not in client.get("/open/ladder/").text
    club.post(site, "A>B")
    assert "1060 Band Grade 6 player 40 more to Grade 5 player" in text_of(client.get("/players/PA/"))
    assert "1 安小满 An Xiaoman 江苏 Grade 6 player 1060 2 白思远" in text_of(client.get("/open/ladder/"))
    assert "白思远" not in text_of(client.get("/open/ladder/?grade=grade-6"))
    assert "安小满" in text_of(client.get("/open/ladder/?grade=grade-6"))


@pytest.mark.slow
@pytest.mark.parametrize(("score", "right"), [(None, ""), (0, "E<F")], ids=["voided", "corrected"])
def test_a_changed_game_replays_what_follows(club, score, right):
    club.start("ABCEFG")
    wrong, *_later = club.post(site := club.site(), "A>B " + "B>C A=C C>B " * 3)
    club.post(site, f"{right} " + "F>G E=G G>F " * 3)
    with pytest.raises(RefusalError, match="reason"):
        games.settle(club.officer, wrong, score)
    games.settle(club.officer, wrong, score, "录错了")
    figures = [Member.objects.values_list("rating", "games", "is_placed").get(player=pupil(each)) for each in "ABCEFG"]
    assert figures[:3] == figures[3:]


def test_a_long_replay_is_a_job_and_play_goes_on_meanwhile(club, monkeypatch):
    monkeypatch.setattr(rating.replay, "at_once", 2)
    club.start("ABEF")
    wrong, *_later = club.post(site := club.site(), "A>B " * 6)
    games.settle(club.officer, wrong, None, "录错了")
    club.post(site, "A<B " + "E>F " * 5 + "E<F")
    jobs.run(Job.objects.get(kind="replay-ladder").pk)
    found = ladder()
    assert (found["A"], found["B"]) == (found["E"], found["F"])


def test_a_merge_joins_two_histories_and_its_undoing_parts_them(club):
    club.start("BDAEGF")
    club.start("C", "professional")
    club.post(club.site(), "B>A C>D B=D E>F E>G E=G")
    apart = ladder()
    with pytest.raises(RefusalError, match="two people"):
        merging.merge(club.officer, pupil("B"), pupil("D"), "重复")
    record = merging.merge(club.officer, pupil("B"), pupil("C"), "重复")
    rating.replay.finish()
    joint = ladder()
    # The start that was chosen first counts.
    assert [joint[each] for each in "CAD"] == [joint[each] for each in "EFG"]
    merging.undo(club.officer, record, "弄错了")
    rating.replay.finish()
    assert ladder() == apart and not Game.objects.filter(is_stale=True).exists()


def test_siblings_on_one_account_each_keep_their_own_phone(club, game, client_of):
    Claim.objects.create(user=(parent := club.account("A")), player=pupil("B"), state="confirmed")
    red, black, url = client_of(parent), client_of(parent), game.room.get_absolute_url()
    assert "Tap the name" in text_of(red.get(url))
    red.get(url, {"player": "PA"})
    black.get(url, {"player": "PB"})
    assert "You play Red" in text_of(red.get(url)) and "You play Black" in text_of(black.get(url))
    assert 'name="player" value="PA"' in red.get(url).text
    assert red.post(f"{url}games/{game.pk}/", {"result": "won"}).status_code == 404
    red.get(url, {"player": "PB"})  # in another tab
    assert "You entered: You won" in text_of(
        red.post(f"{url}games/{game.pk}/", {"result": "won", "player": "PA"}, follow=True)
    )
    black.post(f"{url}games/{game.pk}/", {"result": "lost", "player": "PB"})
    assert ladder() == {"A": 1060, "B": 940}


def test_nobody_settles_their_second_childs_game(club, game):
    for letter in "CA":
        Claim.objects.create(user=club.organiser, player=pupil(letter), state="confirmed")
    with pytest.raises(RefusalError, match="own game"):
        games.settle(club.organiser, game, 2)


def test_an_open_page_follows_a_corrected_result(club, game, client_of):
    games.settle(club.organiser, game, 2)
    red, url = client_of(club.account("A")), game.room.get_absolute_url()
    page = red.get(url)
    poll = {"player": "PA", "version": page.context["version"]}
    assert "You won 1060" in text_of(page) and "hx-get" in page.text and red.get(url, poll).status_code == 204
    games.settle(club.organiser, game, 0, "录入有误")
    assert "You lost 940" in " ".join(strip_tags(red.get(url, poll).text.replace("<", " <")).split())


def test_a_player_who_is_banned_while_waiting_is_not_paired(club):
    club.start("AB")
    seat(club, night := club.night(), "A")
    save_penalty(club.officer, Penalty(player=pupil("A"), kind="ban", first_day=timezone.localdate(), grounds="违纪"))
    seat(club, night, "B")
    assert not night.games.exists() and [each.pk for each in night.tickets.all()] == [pupil("B").pk]
