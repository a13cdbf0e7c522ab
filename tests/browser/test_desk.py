from dataclasses import replace

import pytest
from playwright.sync_api import expect

from federation.register.models import Player
from tests.browser.conftest import PHONE
from tests.browser.steps import cells, fits_the_screen, paste, saved, type_in
from tests.world import load, round_robin
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow

pytestmark = pytest.mark.browser

FILE = """春季公开赛成绩表
序号;姓名;单位;名次;第1轮;第2轮
1;溫柏川;北京;1;2r1;3b1
2;邵岱帆;上海;4;1b0;4r0
3;岳峻楷;广东;2;4r1;1r0
4;秦朗谦;江苏;3;3b1;2b1
5;韦　松韬;北京;5;6r=;
6;纪云舒;上海;6;5b=;
"""


@pytest.fixture
def event(world):
    """A Swiss with four players and no results."""
    event = world.event(system="swiss")
    draft = round_robin(range(1, 5))
    world.fill(event, replace(draft, rows=tuple(replace(row, cells=()) for row in draft.rows)))
    return event


@pytest.mark.smoke
def test_an_upload_with_a_namesake_a_newcomer_and_a_wrong_cell(world, visit):
    load("players", "id,name,sex,unit,rating\n00033,岳峻楷,M,广东,2333", "2024-01")
    event = world.event(system="swiss")
    page = visit(world.chief, event.desk_url)
    page.get_by_role("link", name="上传文件").click()
    page.get_by_label("文件", exact=True).set_input_files(
        {"name": "成绩.csv", "mimeType": "text/csv", "buffer": FILE.encode("gb18030")}
    )
    page.get_by_role("button", name="预览").click()
    expect(page.locator("#findings .error")).to_have_count(3)
    expect(page.locator("#findings")).to_contain_text("单元格 E5，3 号 岳峻楷，第 1 轮：双方记录不一致")
    page.get_by_role("button", name="写入草稿").click()

    page.get_by_role("button", name="岳峻楷 待确认").click()
    page.locator("#person-options li", has_text="2333").get_by_role("button", name="就是此人").click()
    page.get_by_role("button", name="纪云舒 待确认").click()
    page.get_by_label("性别").select_option("F")
    page.get_by_role("button", name="作为新棋手提交", exact=True).click()
    saved(page)
    page.get_by_role("button", name="双方记录不一致").click()
    page.keyboard.type("4r1\n")
    page.locator("#cell-4-1").fill("3b0")
    page.get_by_role("link", name="核对并签字").click()
    page.get_by_role("button", name="签字确认").click()
    expect(page.get_by_text("报告已签字。")).to_be_visible()

    report = latest_report(event)
    workflow.send(world.host_officer, report, report.edits)
    approval.approve(world.rating_officer, report, assess(report).checksum)
    assert report.entrants.get(no=3).player.public_id == "00033"
    assert report.entrants.get(no=6).player == Player.objects.get(name="纪云舒", sex="F")


def test_two_arbiters_in_one_cell(world, visit, event):
    chief, deputy = (visit(user, f"{event.desk_url}grid/") for user in (world.chief, world.deputy))
    deputy.locator("#cell-2-1").fill("1b1")
    type_in(chief, 1, 1, "2r2")
    expect(deputy.locator("#cell-1-1")).to_have_value("2r2", timeout=10_000)
    deputy.keyboard.press("Enter")
    expect(deputy.locator("#unsaved")).to_contain_text("“1b1” — 其间已有人在此填入 1b0")
    assert cells(event)[:2] == ["2r1", "1b0"]
    deputy.get_by_role("button", name="用我的").click()
    saved(deputy)
    assert cells(event)[:2] == ["2r=", "1b="]


def test_what_is_typed_without_a_connection_is_saved_when_it_returns(world, visit, event):
    page = visit(world.chief, f"{event.desk_url}grid/")
    page.context.set_offline(True)
    type_in(page, 1, 1, "2r2")
    type_in(page, 3, 1, "4r1")
    type_in(page, 1, 1, "2r0")
    expect(page.locator("#status")).to_contain_text("尚未保存")
    page.context.set_offline(False)
    saved(page)
    assert cells(event) == ["2r0", "1b1", "4r=", "3b="]


def test_pasting_a_list_and_a_block(world, visit):
    event = world.event(system="swiss")
    page = visit(world.chief, f"{event.desk_url}grid/")
    page.get_by_label("计分方式").select_option("1-0.5-0")
    paste(page, "#add", "温柏川 北京\n00002")
    paste(page, "#cell-1-rank", "1\t2r1\t3b½\r\n2\t\t4r0\r\n")
    paste(page, "#cell-2-id", "00002\n00003\t岳峻楷\t广东\t3\t4r=\t1r=\n00004\t秦朗谦\t江苏\t4\t\t2b1")
    saved(page)
    assert cells(event) == ["2r1|3b=", "1b0|4r0", "4r=|1r=", "3b=|2b1"]


def test_on_a_phone_one_round_at_a_time(world, visit, event):
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    page.get_by_role("button", name="下一轮").click()
    expect(page.locator("#cell-1-1")).to_be_hidden()
    page.locator("#cell-1-2").fill("3")
    page.get_by_role("button", name="黑", exact=True).click()
    page.get_by_role("button", name="胜", exact=True).click()
    expect(page.locator("#cell-2-2")).to_be_focused()
    saved(page)
    assert cells(event) == ["|3b1", "", "|1r0", ""]
    assert fits_the_screen(page)


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_every_kind_of_page_fits_a_phone(world, visit, language):
    done, waiting = world.event(), world.event(name="待审核")
    world.approve(done)
    world.submit(waiting, round_robin(range(1, 13)))
    world.publish("2024-07")
    page = visit(world.admin, f"/language/{language}/", PHONE)
    desk = "events/ competitions/new/ events/entry-check/ periods/ periods/2024-07/"
    desk += " register/ rulebook/ accounts/ audit/ setup/"
    public = ["/", "/lists/2024-07/", "/players/00001/", "/events/", done.get_absolute_url(), "/guides/arbiters/"]
    for path in (*public, "/desk/", waiting.desk_url, *(f"/desk/{each}" for each in desk.split())):
        assert page.goto(path).ok and fits_the_screen(page), path
