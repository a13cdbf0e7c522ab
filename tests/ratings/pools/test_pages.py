from datetime import date

import pytest
from django.core.cache import cache

from ratings.ladder.services import games, rooms
from tests.club import pupil
from tests.query_counts import counts
from tests.world import load, text_of
from tournaments.competitions.models import Section
from tournaments.competitions.services import competitions
from tournaments.events.models import Event

PUBLIC = {
    "/open/": 6,
    "/open/?unit=江苏&grade=grade-6": 10,
    "/open/ladder/": 7,
    "/events/": 4,
    "/competitions/{competition}/": 10,
    "/open/join/": 6,
    "/players/PA/": 60,  # every app adds a panel
    "/events/E0/": 19,
    "/events/E0/?show=crosstable": 13,
    "/events/MASK/": 15,
    "/rooms/{room}/": 3,
    "/rooms/{room}/wall/": 8,
    "/api/v1/events?open=true": 2,
    "/api/v1/pools/open-standard": 1,
    "/api/v1/pools/open-standard/players/PA": 8,
    "/api/v1/ladder": 1,
    "/api/v1/ladder/players/PA": 7,
}


def test_a_players_history_has_each_round_with_both_ratings(club, client):
    club.hold("E1", "A>B C=A")
    club.hold("E2", "A<B", minutes=5)
    response = client.get("/players/PA/")
    page = text_of(response)
    assert "Standard 1532" in page and "Blitz 1482" in page and "1500 → 1532" in page
    assert "1 r 白思远 Bai Siyuan 1500 : 1600 1 +32.00 2 b 曹一鸣 Cao Yiming 1500 : 1500 0.5 0.00" in page
    assert 'href="/events/E1/"' in response.text and "<svg" in response.text
    assert "1500 → 1482" in text_of(client.get("/players/PA/?pool=open-blitz"))
    assert "2014" not in page
    (event,) = client.get("/api/v1/pools/open-standard/players/PA").json()["events"]
    assert event["rounds"][0] == {"round": 1, "opponent": "PB", "opponent_rating": 1600, "score": "1", "change": "32"}


def test_a_leaderboard_shares_ranks_across_its_pages_and_filters(club, client):
    club.hold("E1", "A=C B=D E>F")
    cache.clear()
    seen, cursor = [], ""
    while cursor is not None:
        page = client.get("/api/v1/pools/open-standard", {"limit": 2, "cursor": cursor}).json()
        seen, cursor = [*seen, *((each["rank"], each["id"]) for each in page["items"])], page["next"]
    assert seen == [(1, "PE"), (2, "PB"), (2, "PD"), (4, "PA"), (4, "PC"), (6, "PF")]

    def names(**query):
        return [place.row.player.name for place in client.get("/open/", query).context["board"].places]

    assert names(unit="上海") == ["白思远"]
    assert names(grade="grade-6") == ["安小满", "曹一鸣"]
    assert names(unit="无") == []
    assert client.get("/open/?after=x").status_code == client.get("/open/ratings/x/").status_code == 404


@pytest.mark.slow
def test_query_counts_are_fixed(club, client):
    def play_night(letters):
        club.start(letters)
        for letter in letters:
            rooms.join(club.world.operator, night, pupil(letter))

    (section,), site, night = club.announce(), club.site(), club.night()
    club.hold("E0", "A>B")
    club.hold("MASK", "A>C", pseudonymous=True)
    play_night("AB")
    games.settle(club.organiser, night.games.get(), 2)
    play_night("CD")
    club.post(site, "A>B " * 8)
    expected = {
        path.format(competition=section.competition_id, room=night.code): count for path, count in PUBLIC.items()
    }
    few = counts(client, expected)

    load("players", "\n".join(["id,name,sex,unit,title", *(f"P{n},王{n},M,江苏,grade-6" for n in range(10))]))
    everyone = " ".join(f"A>{n}" for n in range(10))
    for code in ("E0", "MASK"):
        club.correct(Event.objects.get(code=code), everyone)
    for number in range(1, 7):
        club.hold(f"E{number}", f"A={number} C>D", date(2024, 4, number))
    sections = [section, *(Section(name=name, highest=section.highest) for name in "乙丙")]
    details = {name: getattr(section.event, name) for name in ("first_day", "last_day", "system", "minutes")}
    competitions.save_competition(club.organiser, section.competition, sections, details)
    club.announce()
    play_night("0123456789")
    for game in night.games.filter(state="playing")[:3]:
        games.settle(club.organiser, game, 1)
    club.post(site, "A>1 2=3 " * 8)
    assert counts(client, expected) == few
    assert {path: count for path, count in few.items() if count > expected[path]} == {}
