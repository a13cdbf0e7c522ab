"""The rulebook, an import and a list's own pages, in Chinese on a phone."""

import pytest
from playwright.sync_api import expect

from federation.core.periods import Period
from federation.rulebook.queries import rulebook_for
from ratings.national.closing.services import closing
from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen
from tests.world import load, player

pytestmark = pytest.mark.browser


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, timeout=30_000)
    assert fits_the_screen(page)


def propose(page, first_list, figures):
    page.locator("[name=first_list]").fill(first_list)
    page.locator("[name=reason]").fill("理事会决议")
    for name, value in figures.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="查看影响").click()


def commit(page):
    page.locator("button[name=seen]").click()
    expect(page.locator(".flash.success")).to_be_visible(timeout=30_000)


def test_two_officers_edit_the_rulebook(world, visit, worker):
    first, second = (visit(user, "/desk/rulebook/new/", PHONE) for user in (world.rating_officer, world.admin))
    shows(first, "只有您改动的数值")
    propose(first, "2098-01", {"k_top": "12", "report_days": "10"})
    commit(first)
    propose(second, "2098-01", {"k_top": "11", "floor_men": "2420"})
    shows(second, "已作了修改")
    propose(second, "2097-07", {})
    shows(second, "2 人退出")
    commit(second)
    rules = rulebook_for(Period.named("2098-01")).rules
    assert (rules.k_top, rules.report_days, rules.floor_men) == (12, 10, 2420)
    first.goto("/desk/rulebook/")
    shows(first, "大师: 一级棋士")
    first.goto("/rules/#versions")
    shows(first, "理事会决议")


def test_an_import_and_the_revision_that_it_makes(world, visit):
    page = visit(world.rating_officer, "/desk/register/players/import/", PHONE)
    shows(page, "最后参赛日期")
    rows = "编号,姓名,性别,单位,等级分\n00001,温柏川,男,北京,2400\n00002,邵岱帆,男,上海,\n"
    rows += ",岳峻楷,男,天津,2350\n00004,秦\ue863谦,男,江苏,"
    page.locator("[type=file]").set_input_files({"name": "名册.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    page.locator("[name=opening_list]").fill("2024-01")
    page.get_by_role("button", name="下一步").click()
    page.get_by_role("button", name="预览").click()
    shows(page, "2510 → 2400")
    page.locator("form.actions button.primary").click()
    shows(page, "已保存")

    closing.close_period(world.operator, Period.named("2024-07"))
    load("players", "id,name,sex,unit\n00005,韦松韬,M,上海")
    page.goto("/desk/periods/2024-07/")
    shows(page, "U+E863")
    page.goto(f"/desk/corrections/players/{player(5).pk}/merge/{player(6).pk}/")
    shows(page, "赛事数和局数相加")

    public = visit(None, "/lists/2024-01/?sex=M&unit=北京", PHONE)
    shows(public, "男子 · 北京")
    with public.expect_download() as download:
        public.get_by_role("link", name="CSV").first.click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 4
    public.locator("#revisions summary").click()
    public.get_by_role("link", name="第 1").click()
    shows(public, "查看最新版")
    public.get_by_role("link", name="2510").click()
    shows(public, "查看最新版")
