"""The grid and the forms as they are used on a phone: by touch, out of order, and twice."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from federation.register.models import Arbiter, Unit
from tests.browser.conftest import PHONE
from tests.browser.steps import cells, fits_the_screen, saved
from tests.world import load, player, round_robin
from tournaments.events.queries import latest_report
from tournaments.reports.services import workflow

pytestmark = pytest.mark.browser


def entered(world, players=12, rounds=7, **fields):
    event = world.event(**{"system": "swiss"} | fields)
    draft = round_robin(range(1, players + 1))
    world.fill(event, replace(draft, rounds=rounds, rows=tuple(replace(r, cells=(), rank=None) for r in draft.rows)))
    return event


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click(delay=320)


def board(page, red, black, round=1):
    page.locator(f"#cell-{red}-{round}").click()
    page.keyboard.type(str(black))
    press(page, "红", "胜")


def test_a_round_in_board_order_stays_in_its_round(world, visit):
    event = entered(world, players=6)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    expect(page.locator("#cell-1-unit")).to_be_visible()
    board(page, 1, 4)
    board(page, 6, 5)
    expect(page.locator("#cell-2-1")).to_be_focused()
    board(page, 3, 2)
    expect(page.locator("#pairing")).to_have_text("本轮已全部录完。")
    expect(page.locator("#round-name")).to_have_text("第1轮")
    saved(page)
    assert cells(event) == ["4r1", "3b0", "2r1", "1b0", "6b0", "5r1"] and fits_the_screen(page)
    page.reload()
    expect(page.locator("#round-name")).to_have_text("第2轮")


def test_a_button_never_reaches_a_round_that_is_not_shown(world, visit):
    event = entered(world, players=4)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    board(page, 1, 2)
    page.locator("#cell-1-1").click()
    press(page, "下一轮", "轮空")
    expect(page.locator("#pairing")).to_have_text("请先点选本轮的一个格子。")
    saved(page)
    assert cells(event)[0] == "2r1"


def test_a_double_tap_enters_one_result(world, visit):
    event = entered(world, players=4, rounds=3, system="round-robin")
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    press(page, "生成对阵")
    expect(page.locator("#cell-1-1")).to_be_focused()
    page.get_by_role("button", name="胜", exact=True).dblclick()
    saved(page)
    assert [row.partition("|")[0] for row in cells(event)] == ["4r1", "3r", "2b", "1b0"]


def test_a_knockouts_second_game_and_playoff(world, visit):
    event = entered(world, players=4, rounds=2, system="knockout")
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    board(page, 1, 4)
    for more, result in (("再加一局", "负"), ("加赛一局", "胜")):
        page.locator("#cell-1-1").click()
        press(page, more, result)
    saved(page)
    assert cells(event)[0] == "4r1; 4b0; 4r1p" and fits_the_screen(page)


def test_half_a_cell_is_never_called_saved_and_an_input_methods_enter_is_no_enter(world, visit):
    event = entered(world)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    board(page, 1, 7)
    page.keyboard.type("12")
    page.locator("#cell-2-1").evaluate(
        "cell => cell.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', keyCode: 229, bubbles: true}))"
    )
    expect(page.locator("#cell-7-1")).to_have_value("1b0")
    expect(page.locator("#cell-2-1")).to_be_focused()
    expect(page.locator("#status")).to_have_text("正在输入…")
    press(page, "下一轮")
    expect(page.locator("#status")).to_have_text("有格子尚未填完整")


def test_a_namesake_brings_his_own_unit_and_a_newcomer_is_taken_as_typed(world, visit):
    load("players", "id,name,sex,unit\n00033,温柏川,M,浙江\n00034,闻砚泽,M,浙江")
    event = entered(world, players=2)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    page.get_by_role("button", name="温柏川 详情").click()
    page.locator("#person-options li", has_text="00033").get_by_role("button", name="就是此人").click()
    page.locator("#add").fill("闻砚")
    page.keyboard.press("Enter")
    expect(page.locator("#grid tbody tr")).to_have_count(3)
    saved(page)
    first, _second, third = latest_report(event).draft.rows
    assert (first.id, first.unit, third.name, third.id) == ("00033", "浙江", "闻砚", "")


def test_the_grid_shows_the_reviewers_words_and_warns_an_officer(world, visit):
    event = world.event()
    report = world.submit(event)
    workflow.add_comment(world.rating_officer, report, 2, "第一轮结果存疑")
    workflow.return_report(world.rating_officer, report, "请核对记分单")
    page = visit(world.rating_officer, f"{event.desk_url}grid/", PHONE)
    for text in ("请核对记分单", "第一轮结果存疑", "必须由另一位工作人员审核"):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.locator("#editor")).to_have_js_property("inert", True)
    press(page, "仍要修改")
    page.locator("#cell-1-rank").click()


def test_a_double_tap_on_a_slow_line_adds_one_arbiter(world, visit):
    page = visit(world.admin, "/desk/register/arbiters/new/", PHONE)
    page.get_by_label("姓名").fill("孔令仪")
    page.locator("[name=grade]").select_option("first")
    line = page.context.new_cdp_session(page)
    speeds = {"offline": False, "latency": 800, "downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.enable")
    line.send("Network.emulateNetworkConditions", speeds)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.get_by_role("button", name="保存").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 400) }"
    )
    expect(page.get_by_text("已保存。")).to_be_visible()
    assert (len(posts), Arbiter.objects.filter(name="孔令仪").count()) == (2, 1)


def test_two_people_in_one_players_form(world, visit):
    path = f"/desk/register/players/{player(1).pk}/"
    mine, theirs = (visit(user, path, PHONE) for user in (world.admin, world.rating_officer))
    theirs.get_by_label("单位").select_option(label="上海")
    for page, name in ((theirs, "温百川"), (mine, "温伯川")):
        page.get_by_label("姓名").first.fill(name)
        page.locator("[name=reason]").fill("更正")
        page.get_by_role("button", name="保存").click()
    expect(mine.get_by_text("其间已有人将此项改为“温百川”")).to_be_visible()
    mine.get_by_role("button", name="保存").click()
    expect(mine.get_by_text("已保存。")).to_be_visible()
    assert (player(1).name, player(1).unit) == ("温伯川", Unit.objects.get(name="上海"))


def holding_saves(page):
    """Each save waits in the list, until the test lets it go."""
    held = []
    page.route("**/grid/state/*", lambda route: held.append(route) if route.request.post_data else route.continue_())
    return held


def let_go(page, held):
    while held:
        with page.expect_response("**/grid/state/*"):
            held.pop().continue_()
        page.wait_for_timeout(300)


@pytest.mark.parametrize(
    ("boards", "expected"),
    [
        ([(1, 2), (1, 3), (2, 4)], ["3r1", "4r1", "1b0", "2b0"]),
        ([(1, 2), (2, 1)], ["2b0", "1r1", "", ""]),
    ],
)
def test_a_correction_on_a_slow_line_does_not_clash_with_ones_own_game(world, visit, boards, expected):
    event = entered(world, players=4)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    held = holding_saves(page)
    for red, black in boards:
        board(page, red, black)
    let_go(page, held)
    saved(page)
    assert cells(event) == expected


def test_a_game_that_has_not_shown_yet_is_not_overwritten(world, visit):
    event = entered(world, players=4)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    held = holding_saves(page)
    board(page, 1, 2)
    board(page, 2, 4)
    let_go(page, held)
    expect(page.locator("#status")).to_have_text("未保存")
    assert cells(event) == ["2r1", "1b0", "", ""]


def test_a_lost_answer_reports_no_failure(world, visit):
    event = entered(world, players=2)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    page.locator("#add").fill("闻砚")
    page.route("**/grid/state/*", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.press("Enter")
    expect(page.locator("#grid tbody tr")).to_have_count(3, timeout=15_000)
    saved(page)


def test_a_large_draft_saves_row_by_row_and_is_checked_in_a_pause(world, visit, monkeypatch):
    monkeypatch.setattr("tournaments.reports.views.grid.LARGE", 3)
    event = entered(world, players=4)
    page = visit(world.chief, f"{event.desk_url}grid/", PHONE)
    board(page, 1, 4)
    expect(page.locator("#status")).to_have_text("已保存，停止输入后检查")
    expect(page.locator("#cell-4-1")).to_have_value("1b0")
    saved(page)
    assert cells(event) == ["4r1", "", "", "1b0"]
