import pytest
from django.test import Client

from tests.world import load, text_of


@pytest.mark.parametrize(
    ("language", "heading"), [("zh-CN", "裁判员指南"), ("zh-TW", "裁判員指南"), ("en-GB", "Guide for arbiters")]
)
def test_pages_follow_the_browsers_language(world, language, heading):
    assert f"<h1>{heading}</h1>" in Client(headers={"Accept-Language": language}).get("/guides/arbiters/").text


def test_the_language_switch_returns_to_this_site_only(world, client):
    assert "等级分名单" in text_of(client.get("/language/zh-hans/?next=/lists/", follow=True))
    assert client.get("/language/en/?next=//example.org/").url == "/"


def test_a_name_stays_text_on_pages(world, client):
    load("players", "id,name,sex,unit,rating\nX1,<script>alert(1)</script>,M,<i>队</i>,2700", "2024-01")
    for path in ("/", "/players/X1/", "/players/?q=X1"):
        page = client.get(path).text
        assert "&lt;script&gt;" in page and "<script>" not in page and "<i>队" not in page


@pytest.mark.parametrize(
    ("path", "status"),
    [("/lists/2024-01/?after=x&sex=?", 200), ("/lists/2024-01/?after=" + "9" * 30, 200), ("/players/?q=%00", 400)],
)
def test_odd_addresses(world, client, path, status):
    assert client.get(path).status_code == status
