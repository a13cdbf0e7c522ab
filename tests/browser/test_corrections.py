from datetime import date

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen, saved, type_in
from tests.world import round_robin

pytestmark = pytest.mark.browser


@pytest.mark.smoke
def test_from_a_players_complaint_to_the_revised_list(world, visit, worker):
    world.approve(world.event(date(2024, 3, 10)), round_robin(range(1, 5)))
    world.publish("2024-07")
    world.publish("2025-01")

    phone = visit(path="/players/00004/games/", viewport=PHONE)
    phone.get_by_role("row", name="温柏川").get_by_role("link", name="有误").click()
    phone.get_by_label("哪里有错").fill("第一轮是我赢了温柏川。")
    phone.get_by_role("button", name="提交纠错反馈").click()
    expect(phone.locator("h1")).to_contain_text("已收到")

    arbiter = visit(world.chief, "/desk/")
    arbiter.get_by_role("link", name="秦朗谦").first.click()
    arbiter.get_by_role("link", name="打开赛事报告").click()
    arbiter.get_by_role("link", name="新版本").click()
    arbiter.get_by_role("textbox").fill("第一轮的胜负抄反了。")
    arbiter.locator("main button.primary").click()
    arbiter.get_by_role("link", name="录入成绩").click()
    type_in(arbiter, 1, 1, "4r0")
    saved(arbiter)
    arbiter.get_by_role("link", name="核对并签字").click()
    arbiter.get_by_role("button", name="签字确认").click()
    visit(world.host_officer, arbiter.url).get_by_role("button", name="确认并报送").click()

    officer = visit(world.rating_officer, arbiter.url)
    officer.get_by_label("我已阅读并接受").check()
    officer.get_by_role("button", name="查看影响").click()
    expect(officer.get_by_role("row", name="秦朗谦 00004 江苏 2459 2474 +15")).to_have_count(2)
    assert "2459" in visit(path="/lists/2025-01/").get_by_role("row", name="秦朗谦").inner_text()
    officer.get_by_label("第一轮是我赢了").check()
    officer.get_by_role("button", name="确认更正").click()
    expect(officer.locator(".next-step")).to_contain_text("修订后的名单已公布")

    phone.reload()
    expect(phone.locator("h1")).to_contain_text("已更正")
    phone.get_by_role("link", name="2025-01").click()
    expect(phone.locator("main")).to_contain_text("第一轮的胜负抄反了。")
    assert fits_the_screen(phone)
    phone.goto("/lists/2025-01/")
    expect(phone.get_by_role("row", name="秦朗谦")).to_contain_text("2474")
