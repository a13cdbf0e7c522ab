"""The live pages and the cache."""

import json

import pytest
from django.core.cache import caches
from selectolax.lexbor import LexborHTMLParser

from ratings.pools.services import profiles
from tests.hall import Hall, hall_of
from tests.world import player
from tournaments.rounds import versions


@pytest.fixture(autouse=True)
def versions_last_until_cleared(monkeypatch):
    monkeypatch.setattr(versions, "LAG_SECONDS", 60)
    monkeypatch.setattr(versions, "KEPT_SECONDS", 60)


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


def poll_of(page):
    live = LexborHTMLParser(page.text).css_first("#live").attributes
    return live["hx-get"], json.loads(live["hx-headers"])


def test_a_poll_gets_a_304_without_a_query_until_its_own_board_changes(club, client_of, django_assert_num_queries):
    hall, parent = hall_of(club).draw(), client_of(club.organiser)
    own, other = hall.publish()
    search = f"{hall.section.competition.get_absolute_url()}?q={own.red.name}"
    polls = [
        poll_of(parent.get(each))
        for each in (f"/live/entries/{own.red.entry_id}/", search, hall.sheet.play.get_absolute_url())
    ]

    def answers():
        caches["pages"].clear()  # A second has passed.
        return [parent.get(url, headers=headers) for url, headers in polls]

    assert [each.status_code for each in answers()] == [304] * 3
    with django_assert_num_queries(0):
        assert not parent.get(polls[0][0], headers=polls[0][1]).templates
    hall.tap(other, "1-0")
    assert [each.status_code for each in answers()] == [304, 304, 200]
    hall.tap(own, "1-0")
    card, found, _section = answers()
    assert "<b>Won</b>" in card.text and "Won" in found.text and "<html" not in card.text
    polls[:] = [poll_of(card)]
    profiles.set_hidden(club.officer, own.black.player, True, "家长要求")
    (card,) = answers()
    assert card.status_code == 200 and own.black.name not in card.text


def test_the_phones_that_follow_one_card_share_its_next_version(club, client, client_of, django_assert_num_queries):
    hall, parent = hall_of(club).draw(), client_of(club.organiser)
    own, _other = hall.publish()
    url, headers = poll_of(client.get(f"/live/entries/{own.red.entry_id}/"))
    hall.tap(own, "1-0")
    first = client.get(url, headers=headers)
    with django_assert_num_queries(0):
        assert parent.get(url, headers=headers).text == first.text and "<b>Won</b>" in first.text


def test_a_poll_does_not_wait_while_another_asks_the_database(club, client, monkeypatch):
    hall = hall_of(club).draw()
    own, _other = hall.publish()
    url, headers = poll_of(client.get(f"/live/entries/{own.red.entry_id}/"))
    assert client.get(url, headers=headers).status_code == 304
    hall.tap(own, "1-0")
    monkeypatch.setattr(versions, "LAG_SECONDS", 0)
    with versions._refreshing:
        assert client.get(url, headers=headers).status_code == 304
    assert client.get(url, headers=headers).status_code == 200
