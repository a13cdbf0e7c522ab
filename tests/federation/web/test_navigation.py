from datetime import date

import pytest
from selectolax.lexbor import LexborHTMLParser

from federation.web.tables import DeskTable
from tests.world import round_robin


def links(response, within, which=""):
    return [link.attributes["href"] for link in LexborHTMLParser(response.text).css(f"{within} a{which}")]


def everything(client):
    sidebar = client.get("/desk/").context["navigation"].sidebar
    return [each.url for _heading, group in sidebar for item in group for each in item.tabs or [item]]


def test_the_header_has_five_items_and_the_footer_no_guide(world, client):
    page = client.get("/units/")
    assert links(page, ".masthead nav") == ["/events/", "/lists/", "/titles/", "/rules/"]
    assert {"/lists/", "/rankings/", "/open/", "/open/ladder/", "/figures/"} < set(links(page, "main .tabs"))
    assert "/guides/" not in page.text
    assert "/figures/" in client.get("/sitemap-pages.xml").text


@pytest.mark.slow
@pytest.mark.parametrize("who", ["admin", "rating_officer", "title_officer", "host_officer", "chief"])
def test_the_sidebar_leads_only_where_the_role_is_let_in_and_nowhere_twice(world, client_of, who):
    client = client_of(getattr(world, who))
    urls = everything(client)
    assert len(urls) == len(set(urls))
    for url in urls:
        page = client.get(url, follow=True)
        assert page.status_code == 200, url
        assert page.redirect_chain or url == "/family/" or len(links(page, ".sidebar", "[aria-current]")) == 1, url


def test_an_account_without_a_role_gets_the_desk_only_as_a_pairing_officer(world, client_of):
    person = world.user("parent")
    assert client_of(person).get("/desk/").url == "/family/"
    page = client_of(person).get("/desk/profile/")
    assert links(page, ".masthead", ".account") == ["/family/"]
    assert "sidebar" not in page.text and "/desk/tokens/" not in page.text
    world.event(pairing_officer=person)
    assert "/desk/" in links(client_of(person).get("/desk/profile/"), ".sidebar")


@pytest.mark.slow
def test_every_table_sorts_by_each_column_searches_and_exports(world, club, client_of):
    world.approve(world.event(date(2024, 3, 10)), round_robin(range(1, 13)))
    club.night()
    client, seen = client_of(world.admin), 0
    for url in everything(client):
        table = client.get(url, follow=True).context.get("table")
        if not isinstance(table, DeskTable):
            continue
        seen += 1
        for column in table.columns.iterorderable():
            assert client.get(url, {"sort": f"-{column.name}"}).context["table"].total == table.total, url
        assert not table.search_hint or client.get(url, {"q": "无此人"}).context["table"].total == 0, url
        assert client.get(url, {"export": "csv"}).getvalue().count(b"\r\n") == table.total + 1, url
    assert seen >= 15
