from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen
from tests.world import run

pytestmark = pytest.mark.browser


def test_from_a_sanction_with_a_level_to_the_explained_ranking(world, visit):
    last_day = timezone.localdate() - timedelta(3)
    event = world.event(last_day, sanctioned=False)
    staff = visit(world.rating_officer, f"{event.desk_url}sanction/", PHONE)
    staff.get_by_label("积分级别").select_option("B")
    staff.locator("button[name=grant]").click()
    public = visit(None, "/rankings/", PHONE)
    expect(public.get_by_text("尚未公开积分排名")).to_be_visible()

    staff.locator(".sidebar summary").click()
    staff.get_by_label("工作台").get_by_role("link", name="积分排名").click()
    staff.get_by_role("link", name="竞赛积分排名").click()
    expect(staff.get_by_text("由 Dengji 自拟")).to_be_visible()
    staff.get_by_role("button", name="确认积分表并公开").click()
    expect(staff.get_by_text("排名已公开")).to_be_visible()
    public.goto(event.get_absolute_url())
    expect(public.locator("#points")).to_contain_text("各名次可获排名积分 B 级")

    event.refresh_from_db()
    world.approve(event)
    public.reload()
    expect(public.locator("#points tbody tr").nth(1)).to_have_text("2邵岱帆 650")

    staff.get_by_role("link", name="修改或导入积分表").click()
    staff.locator("[name=file]").set_input_files(
        {"name": "积分表.csv", "mimeType": "text/csv", "buffer": "名次,B级\n1,900\n2,600\n3-4,300".encode("gbk")}
    )
    staff.get_by_role("button", name="查看影响").click()
    expect(staff.locator("#effect")).to_contain_text("650 → 600")
    assert fits_the_screen(staff)
    staff.get_by_role("button", name="保存此表").click()
    staff.get_by_role("link", name="发布一期排名").click()
    staff.get_by_role("button", name="发布截至").click()
    expect(staff.get_by_role("heading", level=1)).to_have_text("竞赛积分排名第 1 期")

    public.get_by_role("link", name="榜单").click()
    public.get_by_role("link", name="积分排名", exact=True).click()
    assert fits_the_screen(public)
    public.get_by_role("link", name="600").click()
    result = public.locator("#open tbody tr")
    expect(result).to_contain_text("春季赛")
    expect(result).to_contain_text(f"600计入 {last_day + timedelta(364)}")
    assert fits_the_screen(public) and run("verify")[1]
