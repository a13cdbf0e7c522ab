"""Pseudonymous events and hidden players, as a crawler of the whole public site sees them."""

import html
import re
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import pytest
from django.core.cache import cache

from federation.core.errors import RefusalError
from ratings.ladder.services import games, rooms
from tests.club import ladder, pool, pupil
from tests.world import text_of
from tournaments.competitions.services import entries
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.masking import usable_aliases
from tournaments.events.services import events
from tournaments.reports.models import Entrant
from tournaments.reports.services import workflow

ALIASES = {"A": "过河卒", "B": "卧槽马", "C": ""}
LINK = re.compile(r'(?:href|src|hx-get)="([^"]*)"|<loc>(.*?)</loc>')
# They only repeat a page: in another language, or behind the login.
REPEATS = ("/language/", "/static/", "/accounts/")


def crawl(client, event, *more):
    """Every answer that links lead to, and those of the searches and the API."""
    waiting = ["/", "/sitemap.xml", "/feed.atom", "/events.ics", "/api/v1/events?open=true", "/api/v1/players", *more]
    waiting += [f"/api/v1/events/{event.code}", "/api/v1/pools/open-standard", "/api/v1/ladder"]
    waiting += ["/api/v1/titles/awards", "/titles/?title=grade-6"]
    for player in map(pupil, "ABC"):
        waiting += [f"/players/?q={player.name}", f"/players/?q={player.public_id}&suggest=1"]
        waiting += [f"/api/v1/{kind}players/{player.public_id}" for kind in ("", "pools/open-standard/", "ladder/")]
        waiting += [f"/api/v1/players/{player.public_id}/history", f"/players/{player.public_id}/games/"]
    pages = {}
    while waiting:
        url = waiting.pop()
        if url in pages or url.startswith(REPEATS):
            continue
        cache.clear()  # the API's rate limit
        response = client.get(url, follow=True)
        assert response.status_code in (200, 404), url
        # A list's compressed files would match a short word by chance, and its CSV has the same rows.
        is_compressed = re.match(r"/lists/.*\.(pdf|xlsx)", url)
        pages[url] = "" if is_compressed else response.getvalue().decode(errors="ignore")
        for link in LINK.findall(pages[url]):
            target = urlsplit(urldefrag(urljoin(url, html.unescape("".join(link)))).url)
            if target.netloc in ("", "testserver") and len(parse_qs(target.query)) < 3:
                waiting.append(target.path + f"?{target.query}" * bool(target.query))
    return pages


def naming(pages, *words):
    pattern = re.compile("|".join(rf"(?<![A-Za-z0-9]){word}(?![A-Za-z0-9])" for word in words))
    return {url for url, text in pages.items() if pattern.search(text)}


def identities(letters):
    return [word for player in map(pupil, letters) for word in (player.name, player.public_id)]


@pytest.fixture
def masked(club):
    (section,) = club.announce(pseudonymous=True)
    for letter, alias in ALIASES.items():
        entries.enter(club.organiser, section, pupil(letter), alias)
    club.hold("NAMED", "A=D B=D")
    return club.approve(section.event, "A>B C>B A=C")


@pytest.mark.slow
def test_no_public_answer_ties_an_alias_to_a_player(masked, client):
    pages = crawl(client, masked, "/events/?q=少儿")
    assert {"/players/PA/games/", f"/events/{masked.code}/?show=rounds", "/events/NAMED/"} <= pages.keys()
    of_the_event = naming(pages, masked.code, "少儿赛", "过河卒", "卧槽马")
    assert {f"/events/{masked.code}/?show=crosstable", f"/api/v1/events/{masked.code}"} <= naming(pages, "过河卒")
    assert of_the_event & naming(pages, *identities("ABC")) == set()
    ratings = [str(rating) for rating in (1500, 1507, 1600, *pool().values())]
    assert of_the_event & naming(pages, "江苏", "上海", "浙江", *ratings) == set()
    assert "过河卒" not in text_of(client.get("/players/?q=过河卒")).replace("“过河卒”", "")
    assert naming(pages, "2014-03-09", "2013-07-21") == set()


@pytest.mark.slow
def test_the_player_and_staff_see_the_real_record(club, masked, client_of):
    for user, sees in ((club.account("A"), True), (club.officer, True), (club.account("B"), False)):
        assert (masked.name in text_of(client_of(user).get("/players/PA/"))) is sees
    assert "安小满" in text_of(client_of(club.officer).get(masked.desk_url))
    assert pool()["A"] > 1507


def test_an_alias_gives_nobody_away_and_is_unique(club):
    (section,) = club.announce(pseudonymous=True)
    entries.enter(club.organiser, section, pupil("B"), "卧槽马")
    for alias in ("我是安小滿", "AnXiaoman", "pa", "臥槽馬"):
        with pytest.raises(RefusalError, match="alias"):
            entries.enter(club.organiser, section, pupil("A"), alias)


def test_an_event_can_become_pseudonymous_and_never_go_back(club, client):
    workflow.start_correction(club.organiser, event := club.hold("E1", "A>B"), "应为半实名")
    event.pseudonymous = True
    events.change_event(club.officer, event, [], "应为半实名")
    assert event.name not in client.get("/players/PA/").text and "安小满" not in client.get("/events/E1/").text
    event.pseudonymous = False
    with pytest.raises(RefusalError, match="stays pseudonymous"):
        events.change_event(club.officer, event, [], "")


@pytest.mark.slow
def test_a_hidden_player_is_on_no_public_page_and_no_rating_moves(club, client, client_of):
    event, night, staff = club.hold("E1", "A>B C>A"), club.night(), client_of(club.officer)
    club.start("AB")
    club.post(club.site(), "A=B " * 8)
    for is_over in (True, False):
        for letter in "AB":
            rooms.join(club.world.operator, night, pupil(letter))
        if is_over:
            games.settle(club.organiser, night.games.get(), 1)
    before, hide = (pool(), ladder()), f"/desk/register/players/{pupil('A').pk}/hide/"
    assert client_of(club.organiser).post(hide, {"reason": "家长要求"}).status_code == 403
    staff.post(hide, {"reason": "家长要求"})

    pages = crawl(client, event, night.get_absolute_url())
    assert f"{night.get_absolute_url()}wall/" in naming(pages, "白思远")
    # A search repeats what was typed, and every page its own address.
    asked = {url for url in pages if "PA" in url or "安小满" in url}
    assert naming(pages, *identities("A"), "An Xiaoman") <= asked
    assert {url for url in naming(pages, "安小满", "An Xiaoman") if "安小满" not in url} == set()
    assert "/players/PA/" not in pages["/players/?q=安小满"] and "/players/PB/" in pages["/players/?q=白思远"]
    for url in ("/players/PA/", "/players/PA/games/", "/api/v1/players/PA", "/api/v1/players/PA/history"):
        assert client.get(url).status_code == client_of(club.organiser).get(url).status_code == 404
    assert "/players/PA/" in staff.get("/players/?q=anxiaoman").text
    assert "Hidden from the public" in text_of(client_of(club.account("A")).get("/players/PA/"))
    assert (pool(), ladder()) == before
    staff.post(hide.replace("hide", "show"), {"reason": "家长同意"})
    assert "安小满" in client.get("/open/").text


def test_an_entrants_own_page_names_no_opponent(club, masked, client_of):
    def rounds(user):
        page = client_of(user).get("/players/PA/").text
        return page[page.index(masked.name) :].partition("</table>")[0]

    own, staffs = rounds(club.account("A")), rounds(club.officer)
    assert own.count("Under an alias") == 2
    assert [word for word in (*identities("BC"), "1600") if word in own] == []
    assert "白思远" in staffs and "曹一鸣" in staffs


@pytest.mark.parametrize("alias", ["棋手 1", "棋手２", "Player 3", "7号", "白思远", "我不是白思遠", "Bai Siyuan", "pb"])
def test_an_alias_is_neither_a_number_nor_another_players_name(club, alias):
    (section,) = club.announce(pseudonymous=True)
    with pytest.raises(RefusalError, match="alias"):
        entries.enter(club.organiser, section, pupil("A"), alias)


def test_a_stored_alias_that_misleads_is_not_used():
    draft = Draft(tuple(Row(no, name) for no, name in enumerate(["安小满", "白思远", "曹一鸣", "丁子墨", "高明"], 1)))
    chosen = {1: "棋手 2", 2: "高明来了", 3: "过河卒", 4: "過河卒", 5: "卧槽马"}
    assert usable_aliases(draft, chosen) == {1: "", 2: "", 3: "", 4: "", 5: "卧槽马"}


def test_two_players_never_share_a_public_name(club, masked, client):
    Entrant.of_every_pool.filter(alias="卧槽马").update(alias="Player 1")
    names = [each["name"] for each in client.get(f"/api/v1/events/{masked.code}").json()["players"]]
    assert len(set(names)) == 3
