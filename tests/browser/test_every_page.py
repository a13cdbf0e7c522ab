"""Each page of the route table on a phone, half of them in the dark theme."""

from datetime import UTC, datetime, time

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.access import cast
from tests.access.routes import RULES, Person
from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen

pytestmark = pytest.mark.browser

VIEWS = ["/lists/2024-07/?show=units&unit=北京", "/events/E1/?show=crosstable", "/events/E1/?show=rounds"]
PAGES = [
    *((rule.path, rule.who.split(",")[0]) for rule in RULES if rule.method == "GET" and rule.who != "nobody"),
    *((path, "anyone") for path in VIEWS),
    ("/rooms/{night_code}/", "player"),
    ("/players/00004/?pool=open-rapid", "player"),
]
WEIGHT = "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize || 0), 0)"


def faults_of(page, is_public):
    for found in Axe().run(page).response["violations"]:
        if found["impact"] in ("serious", "critical"):
            yield found["id"], found["nodes"][0]["html"]
    if not fits_the_screen(page):
        yield "too wide"
    if is_public and page.evaluate(WEIGHT) >= 150_000:
        yield "too heavy"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_are_accessible_narrow_and_light(world, visit, time_machine, scheme):
    time_machine.move_to(datetime.combine(cast.TODAY, time(4), UTC))
    users = cast.people(world)
    people = {name: Person(user) for name, user in users.items()}
    keys = cast.objects(world, users)
    page, faults, seen = visit(viewport=PHONE), {}, 0
    page.emulate_media(color_scheme=scheme)
    site = page.url
    for path, who in PAGES[scheme == "dark" :: 2]:
        name = "admin" if who == "accounts" else max(cast.GROUPS.get(who, [who]))
        person, address = people.get(name) or Person(), path.format_map(keys)
        if b"<!doctype html>" not in person.ask("GET", address, "").getvalue()[:100].lower():
            continue  # a file, a redirect, or a part of a page
        page.context.clear_cookies()
        if session := person.cookies.get(settings.SESSION_COOKIE_NAME):
            page.context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": site}])
        page.goto(address)
        faults[path], seen = list(faults_of(page, who == "anyone")), seen + 1
    assert seen > 50
    assert {path: found for path, found in faults.items() if found} == {}
