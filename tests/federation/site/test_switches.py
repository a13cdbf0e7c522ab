from datetime import date, timedelta

from django.utils import timezone

from ratings.rankings.models import Ranking
from ratings.rankings.services import tables
from tests.world import text_of

ALL = ("national", "open", "ladder", "grades", "rankings")


def use(staff, *systems):
    assert staff.post("/desk/systems/", dict.fromkeys(systems, "on")).status_code == 302


def menus(client):
    found = client.get("/desk/").context["navigation"]
    items = [*found.public, *found.home, *(item for _heading, group in found.sidebar for item in group)]
    return {each.url for item in items for each in item.tabs or [item]}


def test_each_system_leaves_the_menus_and_comes_back(world, client_of):
    staff = client_of(world.admin)
    everything = menus(staff)
    for system, addresses in {
        "national": {"/lists/", "/desk/periods/", "/desk/old-lists/", "/desk/titles/", "/desk/titles/applications/"},
        "open": {"/open/"},
        "ladder": {"/open/ladder/", "/desk/ladder/"},
        "grades": {"/titles/grades/", "/desk/titles/grades/", "/guides/grades/"},
        "rankings": {"/rankings/", "/desk/rankings/", "/guides/rankings/"},
    }.items():
        use(staff, *(each for each in ALL if each != system))
        assert everything - menus(staff) == addresses
        assert all(staff.get(address).status_code == 200 for address in addresses)
    use(staff, *ALL)
    assert menus(staff) == everything


def test_the_first_page_speaks_of_ratings_only_once_there_is_a_list(db, client):
    page = text_of(client.get("/"))
    assert "Players and competitions" in page and "Xiangqi ratings" not in page and "No list" not in page


def test_the_first_page_shows_what_is_on_and_what_is_in_play(world, client, client_of):
    staff = client_of(world.admin)
    tables.set_public(world.admin, Ranking.objects.get(code="open"), True, seen=1)
    world.event(timezone.localdate() + timedelta(1), name="今日赛")
    world.event(date(2024, 3, 10), name="往日赛")
    page = text_of(client.get("/"))
    assert (
        "In play now Calendar 今日赛" in page and "往日赛" not in page and "温柏川" in page and "Open ranking" in page
    )
    use(staff, "rankings")
    page = text_of(client.get("/"))
    assert "今日赛" in page and "Open ranking" in page
    assert not any(words in page for words in ("温柏川", "2024-01", "Open ratings", "Ladder"))
    assert "2510" not in text_of(client.get("/players/00001/"))


def test_the_holders_page_offers_grades_only_while_they_are_on(world, client_of):
    staff = client_of(world.admin)
    assert 'value="grade-6"' in staff.get("/titles/").text
    use(staff, "rankings")
    page = staff.get("/titles/").text
    assert 'value="grade-6"' not in page and 'value="master"' in page
