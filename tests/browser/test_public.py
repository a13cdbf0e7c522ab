import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.world import round_robin

pytestmark = pytest.mark.browser

PUBLIC = [
    *("/", "/lists/", "/lists/2024-07/", "/lists/2024-07/?show=units&unit=北京", "/players/?q=w", "/players/00001/"),
    *("/players/00001/games/", "/players/00001/2024-07/", "/events/", "/events/E1/", "/events/E1/?show=crosstable"),
    *("/events/E1/?show=rounds", "/units/", "/units/北京/", "/rules/", "/api/v1/docs", "/guides/arbiters/"),
    *("/titles/", "/titles/standards/", "/titles/calculator/", "/accounts/login/"),
]
DESK = [
    *("", "events/", "events/new/", "events/{done}/", "events/{draft}/", "events/{draft}/grid/"),
    *("events/{draft}/uploads/", "events/entry-check/", "periods/", "periods/2024-07/", "titles/", "register/"),
    *("register/players/new/", "register/players/import/", "rulebook/", "rulebook/new/", "accounts/", "audit/"),
    *("setup/", "tokens/"),
]


@pytest.fixture
def event(world):
    event = world.event(code="E1")
    world.approve(event, round_robin(range(1, 13)))
    world.publish("2024-07")
    return event


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_from_initials_to_a_calculation_and_a_download(visit, event, viewport):
    page = visit(path="/events/", viewport=viewport)
    page.get_by_role("searchbox").press_sequentially("wbc")
    page.get_by_role("link", name="温柏川").click()
    page.get_by_role("link", name="等级分怎么算的").click()
    expect(page.locator(".working")).to_contain_text("ΔR = 10 × (11 − 6.46) = +45.40")
    expect(page.locator("#closing")).to_contain_text("2555")
    page.get_by_role("link", name="2024-07 等级分名单").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "1,00001,温柏川,M,北京,grade-1,2555,45,11" in download.value.path().read_text("utf-8-sig")


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


def test_public_pages_are_light_narrow_and_accessible(visit, event):
    page, faults = visit(viewport=PHONE), {}
    for number, path in enumerate(PUBLIC):
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        assert page.goto(path).status == 200
        sizes = "performance.getEntries().reduce((sum, each) => sum + (each.decodedBodySize || 0), 0)"
        assert page.evaluate(sizes) < 150_000, path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        faults[path] = serious_faults(page)
    assert {path: found for path, found in faults.items() if found} == {}


def test_the_desks_are_accessible(visit, world, event):
    draft = world.event()
    world.fill(draft)
    page, faults = visit(world.admin), {}
    for path in DESK:
        assert page.goto("/desk/" + path.format(done=event.pk, draft=draft.pk)).status == 200
        faults[path] = serious_faults(page)
    assert {path: found for path, found in faults.items() if found} == {}
