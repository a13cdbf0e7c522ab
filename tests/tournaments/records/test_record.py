from datetime import date

import pytest

from ratings.pools.services.profiles import set_hidden
from tests.club import game_list, pupil
from tests.query_counts import counts
from tests.world import text_of
from tournaments.events.models import Report, Track
from tournaments.formats.reading import Options, read_report


def timeline(client, path="/players/PA/games/"):
    return [
        (item.outing.name, item.points, [game.opponent and game.opponent.public_id for game in item.games])
        for item in client.get(path).context["timeline"]
    ]


def hold_unrated(world, played, day):
    draft = read_report(game_list(played), Options()).draft
    world.approve(world.event(day, name="省锦标赛", track=Track.UNRATED, system="swiss"), draft)


@pytest.fixture
def career(club, world):
    club.hold("E1", "A>B C=A", date(2024, 3, 10))
    hold_unrated(world, "B>A A>D", date(2024, 5, 1))
    club.hold("MASK", "A>B", date(2024, 6, 1), pseudonymous=True)
    club.start("AB")
    club.post(club.site(), "A=B B<A")


def test_one_timeline_has_every_kind_of_play_in_its_own_points(career, client):
    Report.objects.filter(event__code="E1").update(
        content=Report.objects.get(event__code="E1").content | {"scoring": "3-1-0"}
    )
    ladder, unrated, open_event = timeline(client)
    assert (ladder, open_event) == (("对弈平台", 1.5, ["PB", "PB"]), ("棋社赛E1", 4, ["PB", "PC"]))
    assert (unrated[0], unrated[2]) == ("省锦标赛", ["PB", "PD"])
    page = text_of(client.get("/players/PA/"))
    assert page.index("对弈平台") < page.index("省锦标赛") < page.index("棋社赛E1") and "All 6 3 2 1 67%" in page
    assert timeline(client, "/players/PA/games/?kind=unrated") == [unrated]


def test_head_to_head_counts_every_kind_but_gives_no_alias_away(career, club, client, client_of):
    versus, family = "/players/PA/games/?versus=PB", client_of(club.account("A"))
    for visitor, tally in ((client, "All 4 2 1 1"), (family, "All 4 2 1 1"), (client_of(club.officer), "All 5 3 1 1")):
        assert tally in text_of(visitor.get(versus))
    assert [games for name, _points, games in timeline(family) if name == "棋社赛MASK"] == [[None]]
    assert "MASK" not in client.get("/players/PA/games/").text + family.get(versus).text


def test_a_hidden_opponent_is_nameless_and_no_rival(career, club, client):
    set_hidden(club.officer, pupil("B"), True, "家长要求")
    assert [games for _name, _points, games in timeline(client)] == [[None, None], [None, "PD"], [None, "PC"]]
    assert "白思远" not in client.get("/players/PA/").text + client.get("/players/PA/games/").text
    assert client.get("/players/PA/games/?versus=PB").status_code == 404


def test_a_system_that_is_off_leaves_the_record(career, world, client, client_of):
    client_of(world.admin).post("/desk/systems/", {"grades": "on"})
    page = text_of(client.get("/players/PA/"))
    assert "棋社赛E1" in page and not any(word in page for word in ("对弈平台", "1500", "Open ratings"))


@pytest.mark.slow
def test_a_longer_career_takes_no_more_queries(career, club, world, client):
    paths = ["/players/PA/", "/players/PA/games/", "/players/PA/games/?versus=PB"]
    few = counts(client, paths)
    for day in (1, 2):
        club.hold(f"L{day}", f"A>B E>A A>{'FG'[day - 1]}", date(2024, 7, day))
        hold_unrated(world, f"A>B A={'FG'[day - 1]}", date(2024, 7, 10 + day))
    assert counts(client, paths) == few
