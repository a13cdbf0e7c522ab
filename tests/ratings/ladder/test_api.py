import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from federation.accounts.services import tokens
from tests.club import ladder

GAME = {"key": "g1", "red": "PA", "black": "PB", "result": "1-0"}


@pytest.fixture
def site(club):
    return club.site()


@pytest.fixture
def call(club, site, client):
    secret = tokens.create_token(club.organiser, "site")

    def request(method, path, body=None, token=secret, code=site.code):
        headers = {"Authorization": f"Bearer {token}"}
        return getattr(client, method)(
            f"/api/v1/ladder/sites/{code}/{path}", body, content_type="application/json", headers=headers
        )

    return request


def test_from_the_queue_to_a_rated_game(call):
    assert call("put", "queue/PA").status_code == 409
    for player in ("PA", "PB"):
        assert call("put", f"players/{player}", {"start": "amateur"}).json()["rating"] == 1000
    assert call("put", "players/PA", {"start": "beginner"}).status_code == 409
    assert call("put", "queue/PA").json()["state"] == "waiting"
    assert call("delete", "queue/PA").json()["state"] == call("get", "queue/PA").json()["state"] == "idle"
    call("put", "queue/PA")
    match = call("put", "queue/PB").json()["match"]
    assert call("get", "queue/PA").json()["match"] == call("put", "queue/PA").json()["match"] == match
    assert (match["red"]["id"], match["black"]["id"]) == ("PA", "PB")

    result = f"games/{match['game']}/result"
    first, retry = (call("post", result, {"result": "0-1"}).json() for _try in range(2))
    assert retry == first | {"repeated": True} and first["black"] == {"id": "PB", "before": 1000, "after": 1060}
    assert call("post", result, {"result": "1-0"}).status_code == 409
    assert ladder() == {"A": 940, "B": 1060}
    assert call("post", f"games/{match['game']}/void", {"reason": "cheating"}).json()["state"] == "void"
    assert ladder() == {"A": 1000, "B": 1000}


def test_a_game_that_the_site_paired_counts_once(club, call, client):
    club.start("ABC")
    with CaptureQueriesContext(connection) as queries:
        assert call("post", "games", GAME).json()["repeated"] is False
    assert len(queries) <= 13
    assert call("post", "games", GAME).json()["repeated"] is True
    for change, status in (({"black": "PC"}, 409), ({"black": "PA"}, 409), ({"black": "X"}, 404), ({"key": ""}, 422)):
        assert call("post", "games", GAME | change).status_code == status
    found = client.get("/api/v1/ladder/players/PA").json()
    assert (found["rating"], found["games"], found["provisional"], found["band"]) == (1060, 1, True, None)
    assert found["history"][0]["opponent"] == "PB"


def test_only_an_admitted_sites_own_token_acts(club, site, call, client_of):
    club.start("AB")
    assert call("post", "games", GAME, token="wrong").status_code == 401
    assert call("post", "games", GAME, token=tokens.create_token(club.account("A"), "mine")).status_code == 404
    assert call("post", "games", GAME, code=club.night().code).status_code == 404
    assert client_of(club.organiser).get("/desk/ladder/new-site/").status_code == 403
    client_of(club.officer).post(f"{site.desk_url}close/")
    assert call("post", "games", GAME).status_code == 409
    assert ladder() == {"A": 1000, "B": 1000}
