import pytest
from playwright.sync_api import expect

from tests.browser.steps import add_player, saved

pytestmark = pytest.mark.browser


@pytest.mark.smoke
def test_from_a_round_robin_typed_with_the_keyboard_to_the_public_list(world, visit, worker):
    arbiter = visit(world.chief, "/desk/")
    arbiter.get_by_role("link", name="新建赛事").click()
    form = {"赛事名称": "春季循环赛", "开始日期": "2024-03-01", "结束日期": "2024-03-05", "地点": "南京", "轮数": "3"}
    for label, value in {**form, "每方用时": "60"}.items():
        arbiter.get_by_label(label).fill(value)
    arbiter.get_by_label("主办单位").select_option(label="江苏")
    arbiter.get_by_label("赛制").select_option(label="循环赛")
    arbiter.locator("[name=arbiter_1]").select_option(label="卫明钧 · 国际级 · A2")
    arbiter.get_by_role("button", name="保存").click()
    event_page = arbiter.url
    arbiter.get_by_role("link", name="录入成绩").click()

    keys = arbiter.keyboard
    while not arbiter.evaluate("document.activeElement.id === 'add'"):
        keys.press("Tab")
    for count, query in enumerate(["wbc", "shaodai", "00003", "秦朗谦"], 1):
        add_player(arbiter, query, count)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(arbiter.locator("#cell-1-1")).to_be_focused()
    # The rounds are 1-4 2-3, 4-3 1-2 and 2-4 3-1. Only the upper player's points are typed, with no pause.
    keys.type("2\n1\n2\n0\n2\n1\n")
    saved(arbiter)
    expect(arbiter.locator("td.points")).to_have_text(["6", "2", "1", "3"])
    expect(arbiter.locator("#cell-4-1")).to_have_value("1b0")
    expect(arbiter.locator("#findings .error")).to_have_count(0)

    arbiter.get_by_role("link", name="核对并签字").click()
    arbiter.get_by_role("button", name="签字确认").click()
    host = visit(world.host_officer, "/desk/")
    host.get_by_role("link", name="确认并报送赛事报告").click()
    host.get_by_role("button", name="确认并报送").click()

    officer = visit(world.rating_officer, event_page)
    officer.get_by_role("link", name="审批立项").click()
    officer.get_by_role("button", name="批准立项").click()
    expect(officer.locator("#projection")).to_contain_text("+14.20")
    officer.get_by_label("我已阅读并接受").check()
    officer.get_by_role("button", name="通过审核").click()
    officer.get_by_role("link", name="等级分发布").click()
    officer.get_by_role("link", name="准备等级分名单").click()
    officer.get_by_role("button", name="计算名单").click()
    officer.get_by_role("button", name="签发", exact=True).click()

    public = visit()
    expect(public.get_by_role("row", name="温柏川")).to_contain_text("2524")
    public.get_by_role("link", name="温柏川").click()
    expect(public.get_by_role("row", name="春季循环赛")).to_contain_text("+14.20")
