"""The live pages and the cache."""

from ratings.pools.services import profiles
from tests.hall import Hall, hall_of
from tests.world import player


def test_a_card_is_drawn_again_for_its_own_result_and_a_section_for_any(club, client):
    (section,) = club.announce()
    hall = Hall(club.organiser, section).enter(range(1, 5)).draw()
    own, other = hall.publish()
    page = hall.sheet.play.get_absolute_url()
    card = f"/live/entries/{own.red.entry_id}/"
    assert "Won" not in client.get(card).text and "2 : 0" not in client.get(page).text
    hall.tap(other, "1-0")
    assert "2 : 0" in client.get(page).text
    assert not client.get(card).templates
    hall.tap(own, "1-0")
    assert "<b>Won</b>" in client.get(card).text


def test_a_player_who_is_hidden_leaves_the_cached_pages_at_once(club, client):
    hall = hall_of(club).draw()
    hall.publish()
    page, hidden = hall.sheet.play.get_absolute_url(), player(1)
    paths = [page, f"{page}?standings", f"/live/entries/{hall.sheet.starters[1].entry_id}/"]
    assert all(hidden.name in client.get(path).text for path in paths)
    profiles.set_hidden(club.officer, hidden, True, "家长要求")
    assert not any(hidden.name in client.get(path).text for path in paths)
