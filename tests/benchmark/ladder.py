"""A playing site posts games."""

import json
import random
from itertools import count

from federation.accounts.services import tokens
from federation.core.models import User
from federation.register.models import Player
from ratings.ladder.models import Game, Room
from ratings.ladder.services import members, rooms
from tests.benchmark import servers
from tests.benchmark.load import measure
from tests.benchmark.report import row, say

LADDER_MEMBERS = 2000


def post_games(site):
    say("Posting ladder games")
    host = User.objects.create(username="playing-site", name="弈站")
    room = rooms.open_room(site.operator, Room(name="弈站", is_site=True, organiser=host))
    ids = [person[0] for person in site.field(LADDER_MEMBERS)]
    for player in Player.objects.filter(public_id__in=ids):
        members.choose_start(host, player, "amateur", room)
    headers = {"Authorization": f"Bearer {tokens.create_token(host, 'bench')}", "Content-Type": "application/json"}
    rng, keys = random.Random(3), count()

    def game():
        red, black = rng.sample(ids, 2)
        body = {"key": str(next(keys)), "red": red, "black": black, "result": rng.choice(["1-0", "1/2-1/2", "0-1"])}
        return f"/api/v1/ladder/sites/{room.code}/games", json.dumps(body), headers

    with servers.gunicorn() as port:
        posts = measure(port, game, site.load_seconds)
    assert Game.objects.filter(state=Game.State.RATED).count() == next(keys)
    row("posting ladder games", f"{posts.rate:.0f} a second; {posts.errors} errors")
