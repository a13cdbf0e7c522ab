from datetime import date

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings

from federation.accounts.services import tokens
from tests.world import text_of
from tournaments.events.queries import latest_report

GAMES = "round,red,red_unit,black,black_unit,result\n1,温柏川,北京,邵岱帆,上海,1-0\n1,岳峻楷,广东,秦朗谦,江苏,0-1\n"


@pytest.fixture(autouse=True)
def fresh_rate_limit():
    cache.clear()


@pytest.fixture
def season(world, time_machine):
    time_machine.move_to("2024-07-10")
    world.approve(world.event(code="SPRING"))
    world.publish("2024-07")
    return world


def bearer(user):
    return {"Authorization": f"Bearer {tokens.create_token(user, 'pairing program')}"}


def test_cursor_pages_cover_a_list_once(season, client):
    seen, cursor = [], ""
    while cursor is not None:
        page = client.get("/api/v1/lists/2024-07/entries", {"limit": 5, "cursor": cursor}).json()
        seen, cursor = [*seen, *page["items"]], page["next"]
    assert len({entry["id"] for entry in seen}) == len(seen) == 12
    assert (seen[0]["id"], seen[0]["rating"], seen[0]["change"]) == ("00001", 2524, 14)


def test_a_players_history_calculation_and_rating_in_force(season, client):
    assert [row["rating"] for row in client.get("/api/v1/players/00001/history").json()] == [2510, 2524]
    found = client.get("/api/v1/players/00001/calculations/2024-07").json()
    assert (found["lines"][0]["change"], len(found["games"]), found["rating"]) == ("14.2", 3, 2524)
    for day, expected in (("2024-06-30", ["2024-01", 2510, 10]), ("2024-07-01", ["2024-07", 2524, 10])):
        assert list(client.get("/api/v1/players/00001/rating", {"on": day}).json().values()) == expected
    event = client.get("/api/v1/events/SPRING").json()
    assert (event["official"], len(event["games"]), event["players"][0]["line"]["change"]) == (True, 6, "14.2")


@pytest.mark.slow
def test_etags_one_error_format_and_the_rate_limit(world, client, time_machine):
    time_machine.move_to("2025-01-10", tick=False)
    cache.clear()
    tag = client.get("/api/v1/titles")["ETag"]
    assert client.get("/api/v1/titles", headers={"If-None-Match": tag}).status_code == 304
    errors = [client.get("/api/v1/nothing"), client.get("/api/v1/lists?limit=0"), client.post("/api/v1/lists")]
    assert [each.json()["error"]["code"] for each in errors] == ["not_found", "invalid", "method_not_allowed"]
    last = [client.get("/api/v1/lists/x") for _ in range(300)][-1]
    assert (last.status_code, last.json()["error"]["code"], last["Retry-After"]) == (429, "rate_limited", "60")


def test_a_program_looks_up_an_entry_list_until_its_token_is_revoked(world, client, client_of):
    desk = client_of(world.chief)
    secret = desk.post("/desk/tokens/", {"name": "编排软件"}, follow=True).context["secret"]
    entries = {"players": [{"id": "00002"}, {"name": "溫柏川", "unit": "北京"}, {"name": "无此人", "unit": "北京"}]}

    def look_up():
        headers = {"Authorization": f"Bearer {secret}"}
        return client.post("/api/v1/entry-lists/lookup", entries, "application/json", headers=headers)

    assert [(each["rating"], each["k"]) for each in look_up().json()] == [(2500, 10), (2510, 10), (None, None)]
    assert secret not in text_of(desk.get("/desk/tokens/"))
    desk.post(f"/desk/tokens/{world.chief.tokens.get().pk}/revoke/")
    assert look_up().status_code == 401


def test_a_retried_draft_is_filed_once(world, client):
    event = world.event(date(2024, 3, 10), code="E1", system="swiss")

    def file_as(user):
        file = SimpleUploadedFile("games.csv", GAMES.encode())
        return client.post("/api/v1/events/E1/draft", {"file": file}, headers=bearer(user))

    assert file_as(world.other_arbiter).status_code == 404
    assert [file_as(world.chief).json()["repeated"] for _ in range(2)] == [False, True]
    assert (event.uploads.count(), len(latest_report(event).draft.rows)) == (1, 4)


@pytest.fixture
def schema(season):
    import schemathesis  # it takes seconds, which the quick tests are spared

    # As Django's own test client does: a request must not close the test's connection.
    signals = (request_started, request_finished)
    for signal in signals:
        signal.disconnect(close_old_connections)
    found = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    yield found
    for signal in signals:
        signal.connect(close_old_connections)


def has_its_file(case):
    """The WSGI transport sends an empty file as a text field, which is rightly refused."""
    return "multipart" not in str(case.media_type) or case.body["file"].data


@pytest.mark.slow
def test_the_api_keeps_to_its_schema(schema, season):
    headers = bearer(season.chief)
    real = {"id": "00001", "name": "2024-07", "code": "SPRING"}

    def call(case):
        cache.clear()
        case.call_and_validate(headers=headers)
        case.path_parameters = {name: real.get(name, value) for name, value in (case.path_parameters or {}).items()}
        case.call_and_validate(headers=headers)

    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 12
    for operation in operations:
        quick = settings(max_examples=8, derandomize=True, suppress_health_check=list(HealthCheck))
        given(operation.as_strategy().filter(has_its_file))(quick(lambda case: call(case)))()
