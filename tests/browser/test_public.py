import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE
from tests.world import round_robin

pytestmark = pytest.mark.browser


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
    page.get_by_role("link", name="计算明细").first.click()
    expect(page.locator(".working")).to_contain_text("ΔR = 10 × (11 − 6.46) = +45.40")
    expect(page.locator("#closing")).to_contain_text("2555")
    page.get_by_role("link", name="2024-07 等级分名单").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").last.click()
    assert "1,00001,温柏川,M,北京,grade-1,2555,45,11" in download.value.path().read_text("utf-8-sig")
