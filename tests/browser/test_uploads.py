import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tournaments.events.queries import latest_report

pytestmark = pytest.mark.browser
TWO_GROUPS = """\
组别 轮次 黑方 红方 比分
甲组 1 温柏川 邵岱帆 2:0
甲组 2 邵岱帆 温柏川 1:1
乙组 1 孟岚 祝帆 0:2
"""


def test_a_group_and_a_winner_are_asked_about_on_a_phone(world, visit):
    event = world.event(system="swiss")
    page = visit(world.chief, f"{event.desk_url}uploads/", PHONE)
    file = {"name": "对阵.txt", "mimeType": "text/plain", "buffer": TWO_GROUPS.encode("gb18030")}
    page.get_by_label("文件", exact=True).set_input_files(file)
    page.get_by_role("button", name="预览").click()

    def answer(label):
        page.get_by_label(label, exact=True).check()
        page.get_by_role("button", name="继续").click()

    answer("甲组")
    answer("邵岱帆")
    expect(page.locator("#assumptions")).to_contain_text("邵岱帆执红胜温柏川")
    page.get_by_role("link", name="换一种读法").last.click()
    answer("温柏川")
    expect(page.locator("#assumptions")).to_contain_text("温柏川执黑胜邵岱帆")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("button", name="写入草稿").click()
    page.wait_for_url("**/grid/")
    assert [row.cells for row in latest_report(event).draft.rows] == [("2r0", "2b="), ("1b1", "1r=")]


def test_the_calculator_shows_how_it_read_each_line(world, visit):
    page = visit(None, reverse("norm_calculator"), PHONE)
    page.locator("[name=field]").fill("参赛名单\n张三 男 2400\n温柏州 北京 男\n邵岱帆 上海 2000\n無, 2250 女")
    page.locator("form.card button.primary").click()
    expect(page.locator("#outcome li", has_text="张三").locator("> b")).to_have_text("2400")
    expect(page.locator("#outcome li", has_text="温柏州")).to_contain_text("温柏川")
