import io

import pytest
from openpyxl import load_workbook

from federation.jobs.tasks import tick
from tests.world import load, text_of


def test_the_first_page_shows_the_top_of_both_lists(world, client):
    page = text_of(client.get("/"))
    assert "1 温柏川 Wen Baichuan Grade 1 北京 2510" in page and "1 孟雪岚 Meng Xuelan Grade 1 北京 2350" in page
    assert "陆明辰" not in page and "施采溪" not in page  # eleventh, and below the floor


def test_a_players_page_shows_the_change_sheet(world, client):
    world.approve(world.event())
    world.publish("2024-07")
    assert "2024-07 2510 → 2524.20 → 2524 Calculation 春季赛 3 3 2495† 1.58 10 +14.20" in text_of(
        client.get("/players/00001/")
    )


@pytest.mark.slow
def test_a_list_goes_by_stored_position(world, client, django_assert_max_num_queries):
    rows = (f"X{n},棋手{n},M,北京,{2700 + n}" for n in range(150))
    load("players", "\n".join(["id,name,sex,unit,rating", *rows]), "2024-01")
    with django_assert_max_num_queries(20) as queries:
        response = client.get("/lists/2024-01/?after=100")
    assert not any("OFFSET" in query["sql"] for query in queries)
    assert 'href="?before=101"' in response.text
    assert "100 棋手50 " in text_of(client.get("/lists/2024-01/?before=101"))
    page = text_of(response)
    assert "101 棋手49 北京 2749" in page and "棋手50 " not in page and "Next" not in page


def test_birth_dates_are_not_public(world, client):
    load("players", "id,name,sex,unit,birth_date\n00001,温柏川,M,北京,1987-06-05")
    for path in ("/", "/lists/2024-01/", "/players/00001/", "/players/?q=wbc"):
        page = text_of(client.get(path))
        assert "温柏川" in page and "1987" not in page


@pytest.mark.slow
def test_the_officer_closes_from_a_page(world, client_of, time_machine):
    time_machine.move_to("2024-06-10")
    world.approve(world.event())
    world.event(name="未交的比赛")
    client = client_of(world.rating_officer)
    assert b"<progress" in client.post("/desk/periods/2024-07/close/", follow=True).content
    tick()
    assert client.get("/desk/periods/2024-07/progress/").headers["HX-Refresh"] == "true"
    response = client.get("/desk/periods/2024-07/")
    assert "Biggest gains 温柏川 北京 +14 → 2524" in text_of(response)
    assert "Reports still missing or unapproved · 1 未交的比赛" in text_of(response)
    book = load_workbook(io.BytesIO(client.get("/desk/periods/2024-07/list.xlsx").getvalue()))
    assert [cell.value for cell in book["list"][2]][:3] == [1, "00001", "温柏川"]
    signed = client.post("/desk/periods/2024-07/sign/", {"checksum": response.context["checksum"]}, follow=True)
    assert "It goes public on 2024-07-01" in text_of(signed)
