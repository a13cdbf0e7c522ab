"""A second tap or a reload, on a phone, concedes no game and loses nothing."""

from base64 import b32decode

import pytest
from django_otp.oath import totp
from playwright.sync_api import expect

from ratings.ladder.services import games
from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen
from tests.club import PNG
from tests.ratings.ladder.helpers import seat
from tests.titles.events import draft_application, two_events
from tests.world import PASSWORD

pytestmark = pytest.mark.browser


def test_tapping_again_where_that_is_wrong_was_concedes_nothing(club, visit):
    club.start("AB")
    seat(club, night := club.night(), "AB")
    games.report(club.account("A"), game := night.games.get(), 2)
    phone = visit(club.account("B"), night.get_absolute_url(), PHONE)
    wrong = phone.get_by_role("button", name="结果不对")
    box = wrong.bounding_box()
    wrong.click()
    expect(phone.locator("#seat")).to_contain_text("争议")
    for _tap in range(3):
        phone.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.wait_for_timeout(500)
    game.refresh_from_db()
    assert game.state == "disputed" and fits_the_screen(phone)

    phone.reload()
    phone.get_by_text("对手录入的其实没错").click()
    phone.get_by_role("button", name="确认结果").click()
    expect(phone.locator("#ladder-rating")).to_have_text("940")


def test_reloading_keeps_the_recovery_codes(world, visit):
    phone = visit(world.chief, "/accounts/two-factor/", PHONE)
    secret = phone.locator("a[href^=otpauth]").get_attribute("href").partition("secret=")[2].partition("&")[0]
    phone.locator("[name=code]").fill(f"{totp(b32decode(secret)):06}")
    phone.locator("[name=password]").fill(PASSWORD)
    phone.keyboard.press("Enter")
    codes = phone.locator("#codes").inner_text()
    phone.reload()
    assert len(codes.split()) == 10 and phone.locator("#codes").inner_text() == codes and fits_the_screen(phone)


def test_removing_an_attachment_keeps_the_remarks(world, visit, time_machine):
    time_machine.move_to("2024-05-01")
    two_events(world)
    phone = visit(world.host_officer, draft_application(world.host_officer, 4).get_absolute_url(), PHONE)
    phone.locator("[name=attachment]").set_input_files({"name": "证明.png", "mimeType": "image/png", "buffer": PNG})
    phone.get_by_role("button", name="保存草稿").click()
    expect(phone.get_by_role("link", name="证明.png")).to_be_visible()
    assert fits_the_screen(phone)
    phone.locator("[name=statement]").fill("还没保存的说明")
    phone.locator("button[name=remove]").click()
    expect(phone.get_by_role("link", name="证明.png")).to_have_count(0)
    expect(phone.locator("[name=statement]")).to_have_value("还没保存的说明")
