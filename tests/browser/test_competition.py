import pytest
from django.utils import timezone
from playwright.sync_api import expect

from federation.register.models import Arbiter, Player
from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen
from tests.club import title
from tests.hall import coach_of, new_club
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions
from tournaments.events.models import Report

pytestmark = pytest.mark.browser

SQUAD = "安小满\n冯乐童 河北\n纪云舒 女\n池望月 女\n蓝映川 男\n闻知远 男"


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def button(page, board, name):
    return page.locator(".board").nth(board).get_by_role("button", name=name, exact=True)


@pytest.mark.smoke
def test_from_a_coachs_paste_to_approved_reports(club, visit):
    world, today, top = club.world, timezone.localdate(), title("grandmaster")
    girls, boys = Section(name="女子组", sex="F", highest=top), Section(name="男子组", sex="M", highest=top)
    details = {"first_day": today, "last_day": today, "system": "swiss", "minutes": 20, "rounds": 1}
    arbiters = list(Arbiter.objects.filter(public_id__in=["A1", "A2"]))
    competition = Competition(name="少儿赛", entries_close_at=end_of_day(today))
    competitions.save_competition(club.organiser, competition, [girls, boys], details, arbiters=arbiters)

    squad = new_club(world, "金陵棋社")
    Player.objects.filter(name__in=["安小满", "冯乐童"]).update(club=squad)
    coach = visit(coach_of(world, squad), "/desk/", PHONE)
    coach.get_by_role("link", name="集体报名").click()
    coach.locator("textarea[name=text]").fill(SQUAD)
    press(coach, "下一步：核对各列")
    press(coach, "预览")
    expect(coach.locator("#rows .added")).to_have_count(6)
    press(coach, "确认报名")
    expect(coach.locator("#own li")).to_have_count(6)

    first, second = (visit(user, competition.desk_url, PHONE) for user in (world.chief, world.deputy))
    for page, section in ((second, 1), (first, 0)):
        page.get_by_role("link", name="编排与成绩").nth(section).click()
        page.get_by_label("序号").select_option(label="按报名顺序")
        for name in ("确定序号", "编排第1轮", "发布本轮对阵"):
            assert fits_the_screen(page)
            press(page, name)
        page.get_by_role("link", name="录入成绩").click()
    button(second, 0, "和").click()
    expect(button(second, 0, "和")).to_have_attribute("aria-pressed", "true")

    parent = visit(path=f"/live/{competition.pk}/", viewport=PHONE)
    parent.get_by_role("searchbox").fill("安小满")
    press(parent, "搜索")
    parent.get_by_role("link", name="安小满").click()
    expect(parent.locator(".now")).to_have_text("第1轮 · 第1台 · 红方 对 冯乐童")

    # Both arbiters in one section, and one of them on a dead line.
    second.goto(first.url)
    second.context.set_offline(True)
    button(second, 0, "黑胜").click()
    button(second, 1, "黑胜").click()
    expect(second.locator("#taps")).to_contain_text("尚未送达")
    button(first, 0, "红胜").click()
    expect(button(first, 0, "红胜")).to_have_attribute("aria-pressed", "true")
    second.context.set_offline(False)
    expect(second.locator("#taps")).to_contain_text("另一位裁判员已录入“红胜”", timeout=15_000)
    expect(button(first, 1, "黑胜")).to_have_attribute("aria-pressed", "true", timeout=15_000)
    expect(parent.locator(".now")).to_contain_text("冯乐童 · 胜", timeout=25_000)
    assert fits_the_screen(first) and fits_the_screen(parent)

    organiser = visit(club.organiser, competition.desk_url)
    organiser.get_by_role("link", name="办理赛事报告").click()
    press(organiser, "签字确认 · 2")
    officer = visit(club.officer, organiser.url)
    officer.get_by_role("checkbox").check()
    press(officer, "通过审核 · 2")
    expect(officer.get_by_text("已保存。")).to_be_visible()
    assert list(Report.objects.values_list("state", flat=True)) == ["approved"] * 2
    parent.reload()
    expect(parent.get_by_text("正式成绩")).to_be_visible()
