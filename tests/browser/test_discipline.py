import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.world import player, run

pytestmark = pytest.mark.browser


def test_a_backdated_ban_from_the_decision_to_the_next_list(world, visit):
    world.approve(world.event())
    world.publish("2024-07")
    page = visit(world.rating_officer, f"/desk/register/players/{player(1).pk}/", PHONE)
    page.get_by_role("link", name="登记禁赛或通报批评").click()
    page.get_by_label("生效日期").fill("2024-02-01")
    page.get_by_label("处罚事由").fill("买卖棋局")
    page.get_by_role("button", name="保存").click()
    expect(page.get_by_text("二者只选其一")).to_be_visible()
    page.get_by_label("终身禁赛").check()
    page.get_by_role("button", name="保存").click()
    expect(page.get_by_role("link", name="春季赛")).to_be_visible()
    page.goto("/desk/")
    expect(page.get_by_text("温柏川的禁赛追溯到 1 项")).to_be_visible()

    world.publish("2025-01")
    public = visit(None, "/lists/2024-07/", PHONE)
    expect(public.locator("tbody tr").first).to_contain_text("温柏川")
    public.goto("/lists/2025-01/")
    expect(public.locator("tbody tr").first).to_contain_text("邵岱帆")
    public.get_by_role("link", name="处罚公告").click()
    expect(public.get_by_text("买卖棋局")).to_be_visible()
    public.get_by_role("link", name="温柏川").click()
    expect(public.get_by_text("未列入本期名单")).to_be_visible()
    assert run("verify")[1]
