"""Chromium stands in for an old browser: it loses the newer APIs, or is sent a script that it can't run."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import saved
from tests.hall import Hall
from tournaments.events.queries import latest_report
from tournaments.rounds import versions

pytestmark = pytest.mark.browser

OLD_BROWSER = """
delete Array.prototype.findLast; delete Array.prototype.at; delete Object.fromEntries; delete AbortSignal.timeout;
delete Element.prototype.replaceChildren; delete Element.prototype.ariaPressed; delete SubmitEvent.prototype.submitter;
delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { value: null })"
FAULTS = {
    "at the start": "delete Object.values",
    "in a tap": "addEventListener('click', () => { delete Object.values; }, true)",
    "while sending": "addEventListener('click', () => { delete window.fetch; }, true)",
}


@pytest.fixture
def hall(club):
    (section,) = club.announce(rounds=2)
    hall = Hall(club.organiser, section).enter(range(1, 5)).draw()
    hall.publish()
    return hall


def open_with(script, page):
    page.add_init_script(script)
    page.reload()
    return page


def boards(visit, hall):
    page = visit(hall.arbiter, hall.sheet.play.desk_url, PHONE)
    page.get_by_role("link", name="录入成绩").click()
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def tap(page, name):
    button = page.locator(".board").first.get_by_role("button", name=name, exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


@pytest.mark.smoke
@pytest.mark.parametrize("script", [OLD_BROWSER, NO_STORAGE], ids=["old", "no storage"])
def test_a_tap_is_sent_in_the_background(visit, hall, script):
    page = open_with(script, boards(visit, hall))
    tap(page, "红胜")
    assert hall.sheet.boards[1][0].outcome == "1-0" and "#board" not in page.url


@pytest.mark.parametrize("fault", FAULTS)
def test_the_plain_form_takes_over_when_the_script_fails(visit, hall, fault):
    page = open_with(FAULTS[fault], boards(visit, hall))
    for name, outcome in (("红胜", "1-0"), ("黑胜", "0-1")):
        tap(page, name)
        assert hall.sheet.boards[1][0].outcome == outcome and "#board" in page.url


def test_the_plain_form_knows_what_the_script_had_sent(visit, hall):
    page = boards(visit, hall)
    tap(page, "红胜")
    with page.expect_console_message():
        page.evaluate("delete window.fetch; dispatchEvent(new Event('online'))")
    tap(page, "黑胜")
    assert hall.sheet.boards[1][0].outcome == "0-1"


def test_a_live_page_follows_the_round_without_htmx(visit, hall, monkeypatch):
    monkeypatch.setattr(versions, "LAG_SECONDS", 0)  # Only the browser's clock runs ahead.
    page = visit(viewport=PHONE)
    page.clock.install()
    page.route("**/django_htmx/**", lambda route: route.abort())
    page.goto(hall.sheet.play.get_absolute_url())
    for board in hall.sheet.boards[1]:
        before = page.locator("#live").inner_text()
        hall.tap(board, "1-0")
        page.clock.run_for(10_000)
        expect(page.locator("#live")).not_to_have_text(before, use_inner_text=True)


def test_the_grid_works_in_an_old_browser(world, visit):
    world.fill(event := world.event())
    page = open_with(OLD_BROWSER, visit(world.chief, f"{event.desk_url}grid/", PHONE))
    page.locator("#grid .details button").first.click()
    page.locator("#person-note").fill("迟到")
    page.locator("#person").get_by_role("button", name="保存").click()
    expect(page.locator("#person")).to_be_hidden()
    saved(page)
    assert latest_report(event).draft.rows[0].note == "迟到"
    assert page.locator("#no-grid").get_attribute("hidden") is not None


def test_a_grid_that_does_not_start_says_so(world, visit):
    page = visit(world.chief, "/desk/", PHONE)
    page.route("**/grid/table.js", lambda route: route.abort())
    page.goto(f"{world.event().desk_url}grid/")
    expect(page.locator("#no-grid")).to_be_visible()
