"""A new parent goes from a competition's page to a held place, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen
from tests.pictures import photo
from tests.tournaments.entering.helpers import PASSWORD, ask
from tournaments.competitions.models import Entry
from tournaments.entering.models import Answer

pytestmark = pytest.mark.browser


def state_child(page, club, name):
    page.get_by_label("真实姓名").fill(name)
    page.get_by_label("性别").select_option("F")
    page.get_by_label("出生日期").fill("2018-05-01")
    page.locator("#id_unit").select_option(str(club.world.host.pk))
    page.locator("#id_guardian").fill("江建华")
    page.locator("#id_consents").check()


def test_a_new_parent_enters_one_child_and_the_next_waits(club, visit):
    low, _high = club.announce((None, "grade-7"), ("grade-6", "grade-1"), places=1)
    ask(club, low, "安全承诺", "declaration", details="家长负责接送。", is_required=True)
    ask(club, low, "参赛证照片", "portrait")
    page = visit(None, low.competition.get_absolute_url(), PHONE)
    page.get_by_role("link", name="立即报名").click()
    state_child(page, club, "江小鱼")
    page.get_by_label("手机号").fill("13900001111")
    page.get_by_label("设置密码").fill(PASSWORD)
    assert fits_the_screen(page)
    page.get_by_role("button", name="下一步").click()
    expect(page.get_by_role("radio")).to_be_checked()
    page.get_by_label("安全承诺").check()
    page.get_by_label("参赛证照片").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo("PNG", (1500, 2000))}
    )
    page.get_by_role("button", name="确认报名").click()
    expect(page.locator("main")).to_contain_text("已占名额")
    assert fits_the_screen(page) and Entry.objects.get().name == "江小鱼" and Answer.objects.count() == 2

    page.get_by_role("link", name="再为一个孩子报名").click()
    page.locator("main nav a").last.click()
    state_child(page, club, "江小虾")
    page.get_by_role("button", name="下一步").click()
    page.get_by_label("安全承诺").check()
    page.get_by_role("button", name="确认报名").click()
    expect(page.locator("main")).to_contain_text("候补第 1 位")
