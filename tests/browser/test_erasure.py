import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.world import player, run

pytestmark = pytest.mark.browser


def test_an_erasure_from_the_request_to_the_public_pages(world, visit):
    world.approve(world.event(code="E1"))
    world.publish("2024-07")
    public = visit(None, "/lists/2024-07/", PHONE)
    expect(public.locator("tbody tr").first).to_contain_text("温柏川")
    rating = public.locator("tbody tr b").nth(1).inner_text()

    page = visit(world.admin, f"/desk/register/players/{player(1).pk}/", PHONE)
    page.get_by_role("link", name="个人信息：下载或删除").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="全部下载").click()
    assert download.value.suggested_filename == "00001.xlsx"
    page.get_by_role("link", name="删除此人的个人信息").click()
    page.get_by_label("申请人").fill("温柏川本人来函")
    page.get_by_label("请输入此人的编号").fill("00002")
    page.get_by_role("button", name="永久删除").click()
    expect(page.get_by_text("没有删除任何内容")).to_be_visible()
    page.get_by_label("请输入此人的编号").fill("00001")
    page.get_by_role("button", name="永久删除").click()
    expect(page.get_by_text("档案 00001 的个人信息已删除")).to_be_visible()
    page.goto("/desk/audit/")
    expect(page.get_by_text("已删除本人来函")).to_be_visible()
    assert "温柏川" not in page.content()

    for path in ("/events/E1/", "/lists/2024-07/?sex=M"):
        public.goto(path)
        assert "已删除" in public.content() and "温柏川" not in public.content()
    assert public.locator("tbody tr b").nth(1).inner_text() == rating
    public.goto("/players/?q=wenbaichuan")
    expect(public.locator(".people a")).to_have_count(0)
    assert run("verify")[1]
