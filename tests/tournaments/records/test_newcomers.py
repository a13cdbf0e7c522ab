import pytest

from federation.register.models import Player
from federation.register.services.players import save_player
from ratings.pools.services.profiles import set_hidden
from tests.hall import Hall
from tests.tournaments.competitions.helpers import approve
from tournaments.competitions.importers import enter_squad


def begin(club, **fields):
    (section,) = club.announce(rounds=1, **fields)
    enter_squad(club.organiser, section.competition, "纪云舒 女 2016-06-01 江苏\n安小满")
    return Hall(club.organiser, section).draw()


@pytest.mark.parametrize("typed", ["纪云", "jiyunshu", "jys"])
def test_the_search_leads_to_a_newcomers_live_card(club, client, typed):
    begin(club)
    ((name, _event, url),) = client.get("/players/", {"q": typed}).context["newcomers"]
    assert name == "纪云舒" and "纪云舒" in client.get(url, follow=True).text
    assert url in client.get("/players/", {"q": typed, "suggest": 1}).text


def test_after_the_approval_only_the_register_answers(club, client):
    hall = begin(club)
    hall.play_round()
    approve(club, hall.section)
    found = client.get("/players/?q=纪云舒").context
    assert (found["newcomers"], len(found["found"])) == ([], 1)


def test_an_alias_is_not_given_away(club, client):
    begin(club, pseudonymous=True)
    assert client.get("/players/?q=纪云舒").context["newcomers"] == []


def test_a_hidden_players_namesake_is_not_found(club, world, client):
    begin(club)
    set_hidden(
        club.officer, save_player(club.officer, Player(name="纪云舒", sex="F", unit=world.host)), True, "家长要求"
    )
    assert client.get("/players/?q=纪云舒").context["newcomers"] == []
