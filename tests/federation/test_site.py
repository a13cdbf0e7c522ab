import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.world import load, text_of

STAFF_PAGES = [
    *("audit/", "accounts/", "accounts/invite/", "rulebook/", "register/", "register/players/new/"),
    *("register/arbiters/", "register/arbiters/new/", "register/units/", "register/units/new/", "register/titles/"),
    *("register/titles/new/", "register/players/import/", "register/arbiters/import/", "register/players.csv"),
    *("periods/", "periods/2024-07/", "periods/2024-01/", "setup/", "rulebook/new/"),
]


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + str(pattern.pattern).strip("^$")
        yield from routes(pattern.url_patterns, path) if isinstance(pattern, URLResolver) else [path]


def test_nothing_on_the_desk_opens_without_a_login(world, client):
    examples = {r"\(\?P<\w+>(\w+)\|\w+\)\\?": r"\1", r"<period:\w+>": "2024-07", r"<[\w:]+>": "1"}
    desk = [path for path in routes(get_resolver().url_patterns) if path.startswith("desk/")]
    assert len(desk) > 60
    for path in desk:
        for pattern, example in examples.items():
            path = re.sub(pattern, example, path)
        assert client.post(f"/{path}").url.startswith("/accounts/login/"), path


def test_staff_pages_are_for_staff(world, client_of):
    for user, status in ((world.admin, 200), (world.chief, 403), (world.host_officer, 403)):
        client = client_of(user)
        assert {path: client.get(f"/desk/{path}").status_code for path in STAFF_PAGES} == dict.fromkeys(
            STAFF_PAGES, status
        )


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
