"""Real transactions in parallel threads. They matter on PostgreSQL, since SQLite admits one writer at a time."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from django.db import connection

from federation.core.errors import RefusalError
from federation.register.models import Player
from federation.rulebook.rules import Rulebook
from ratings.ladder.models import Game, Member, Room, Ticket
from ratings.ladder.rules import Rung, rate_game
from ratings.ladder.services import games, members, rating, rooms
from tests.club import pupil

pytestmark = [pytest.mark.database, pytest.mark.django_db(transaction=True)]


def at_once(calls):
    def run(call):
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(run, calls))


def assert_every_rating_follows_from_the_games():
    rungs = {key: Rung(start, 0) for key, start in Member.objects.values_list("pk", "start")}
    for game in Game.objects.filter(state="rated").order_by("order", "pk"):
        red, black = game.red_id, game.black_id
        rungs[red], rungs[black] = rate_game(rungs[red], rungs[black], game.score, Rulebook())
        assert (game.red_after, game.black_after) == (rungs[red].rating, rungs[black].rating)
    assert {member.pk: (member.rating, member.games) for member in Member.objects.all()} == rungs


@pytest.mark.slow
def test_nobody_is_matched_twice(club):
    players, keys = list(Player.objects.all()), [club.night().pk, club.night().pk, club.site().pk]
    for player in players:
        members.choose_start(club.world.operator, player, "amateur")

    def join(key, player):
        with suppress(RefusalError):  # already playing in another room
            rooms.join(club.world.operator, Room.objects.get(pk=key), player)

    at_once(partial(join, key, player) for player in players for key in keys * 2)
    played = list(Game.objects.all())
    seats = Counter(key for game in played for key in (game.red_id, game.black_id))
    assert set(seats.values()) == {1} and len(seats) >= len(players) - len(keys)
    assert set(Ticket.objects.exclude(game=None).values_list("member", flat=True)) == seats.keys()
    boards = [(game.room_id, game.board) for game in played if game.board]
    assert len(boards) == len(set(boards))


@pytest.mark.slow
def test_no_update_is_lost_and_a_retry_counts_once(club):
    club.start("ABCD")
    site, random, players = club.site(), Random(1), [pupil(letter) for letter in "ABCD"]
    posts = [(f"g{number}", *random.sample(players, 2), random.randrange(3)) for number in range(40)]
    answers = at_once(partial(games.post_game, club.organiser, site, *post) for post in posts for _try in range(2))
    assert sum(repeated for _game, repeated in answers) == Game.objects.count() == 40
    assert_every_rating_follows_from_the_games()


@pytest.mark.slow
def test_voiding_while_others_play(club):
    club.start("ABCD")
    site, random, players = club.site(), Random(2), [pupil(letter) for letter in "ABCD"]
    earlier = club.post(site, "A>B C>D A=C B>D " * 4)
    calls = [partial(games.settle, club.officer, game, None, "作弊") for game in earlier[::4]]
    calls += [partial(games.post_game, club.organiser, site, f"g{n}", *random.sample(players, 2), 2) for n in range(20)]
    random.shuffle(calls)
    at_once(calls)
    rating.replay.finish()
    assert Game.objects.filter(state="rated").count() == 32
    assert_every_rating_follows_from_the_games()


def test_both_players_confirm_at_once(club):
    club.start("AB")
    night, accounts = club.night(), [club.account(letter) for letter in "AB"]
    for letter in "AB":
        rooms.join(club.world.operator, night, pupil(letter))
    at_once(partial(games.report, account, night.games.get(), 2) for account in accounts * 4)
    assert sorted(Member.objects.values_list("rating", "games")) == [(940, 1), (1060, 1)]
