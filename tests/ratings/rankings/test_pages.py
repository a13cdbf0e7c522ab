from datetime import date

import pytest

from federation.core.tables.reader import read_sheets
from federation.register.models import Player
from ratings.pools.services.profiles import set_hidden
from ratings.rankings.queries import rankings
from tests.world import player, text_of
from tournaments.corrections.services import merging

ON = "/rankings/open/?on=2024-04-01"


@pytest.fixture
def season(circuit):
    circuit.load("B", [1, 2, 3, 13], "2024-01-10", "一月赛")
    circuit.load("A", [3, 5], "2024-03-20", "三月赛")
    return circuit


def names(response):
    return [line.player.name for line in response.context["lines"]]


def test_a_days_ranking_with_its_movement_and_filters(season, client):
    page = client.get(ON)
    assert [(line.rank, line.points, line.places_gained) for line in page.context["lines"]] == [
        (1, 1890, 2),
        (2, 1000, -1),
        (3, 975, None),
        (4, 650, -2),
    ]
    assert "1▲2 岳峻楷" in text_of(page) and "2▼1 温柏川" in text_of(page) and "since 2024-03-04" in text_of(page)
    Player.objects.filter(public_id="00002").update(birth_date=date(2012, 5, 17))
    assert names(client.get(ON + "&unit=北京")) == ["温柏川", "韦松韬"]
    assert names(client.get(ON + "&sex=F")) == ["孟雪岚"]
    assert names(client.get(ON + "&q=wen")) == ["温柏川"]
    juniors = client.get(ON + "&age=u12")
    assert names(juniors) == ["邵岱帆"] and "2012" not in juniors.text
    sheet = read_sheets(b"".join(client.get("/rankings/open/rows.xlsx?on=2024-04-01&unit=上海").streaming_content))[0]
    assert sheet.rows[1:] == [["4", "00002", "邵岱帆", "上海", "650", "1", "650"]]


@pytest.mark.parametrize(
    "asked", ["on=0001-01-01", "on=soon", "since=9999-12-31", "age=3", "unit=x", "sex=x", "page=99"]
)
def test_a_wrong_address_still_gives_a_page(season, client, asked):
    assert client.get(f"/rankings/open/?{asked}").status_code == 200


def test_a_players_results_count_are_dropped_or_have_expired(circuit, client, time_machine):
    time_machine.move_to("2025-03-01")
    circuit.load("A", [1], "2024-01-10", "过期赛")
    circuit.load("E", [2, 1], "2024-06-01", "小赛")
    for month in range(3, 13):
        circuit.load("E", [1], f"2024-{month:02}-15", f"{month}月赛")
    page = text_of(client.get("/players/00001/"))
    assert "Rank 1 · Ranking points 1000" in page and "过期赛" not in page
    assert "2024-03-15 1 100 Counts 2025-03-14" in page and "2024-06-01 2 65 Dropped 2025-05-31" in page
    later = text_of(client.get("/players/00001/points/?on=2025-03-14"))
    assert "Ranking points 965" in later and "2 65 Counts" in later and "1 1500 Expired 2025-01-08" in later
    found = client.get("/api/v1/rankings/open/players/00001?on=2025-03-01").json()
    assert (found["rank"], found["points"]) == (1, 1000)
    assert [each["fate"] for each in found["results"]] == ["counts"] * 10 + ["dropped", "expired"]


def test_the_api_pages_a_ranking_and_a_list(season, client):
    season.publish()
    for path in ("/api/v1/rankings/open?on=2024-04-01&limit=3", "/api/v1/rankings/open/lists/1?limit=3"):
        first = client.get(path).json()
        best = {"rank": 1, "id": "00003", "name": "岳峻楷", "unit": "广东", "points": 1890, "events": 2, "best": 1500}
        assert first["items"][0] == best
        rest = client.get(f"{path}&cursor={first['next']}").json()
        assert ([row["id"] for row in rest["items"]], rest["next"]) == (["00002"], None)
    [ranking] = client.get("/api/v1/rankings").json()
    assert ranking["is_invented"] and ranking["bands"][2]["points"]["D"] == 98


def test_a_hidden_player_keeps_the_place_and_is_named_nowhere(world, season, client):
    season.publish()
    merging.merge(world.admin, player(3), player(9), "One person")
    set_hidden(world.admin, player(3), True, "Asked for")
    event = rankings.current_events().get(name="三月赛")
    for path in [
        *(ON, ON + "&unit=广东", ON + "&q=00003", "/rankings/open/lists/1/", event.get_absolute_url()),
        *("/rankings/open/rows.csv?on=2024-04-01", "/rankings/open/lists/1.csv", "/figures/number-ones/"),
        *("/api/v1/rankings/open?on=2024-04-01", "/api/v1/rankings/open/lists/1"),
    ]:
        response = client.get(path)
        assert response.status_code == 200
        assert "岳峻楷" not in response.getvalue().decode() and "\\u5cb3" not in str(response.getvalue())
    assert "Hidden player 1890" in text_of(client.get(ON)) and not client.get(ON + "&unit=广东").context["lines"]
    assert client.get("/players/00003/points/").status_code == 404
    assert client.get("/api/v1/rankings/open/players/00003").status_code == 404


def test_what_pages_remember_follows_a_new_result_at_once(season, client):
    assert names(client.get(ON))[0] == "岳峻楷"
    season.load("A", [1], "2024-03-25")
    assert names(client.get(ON))[0] == "温柏川"
