"""A weekend is run from check-in to the results book. WEEKEND_CHILDREN=400 runs it with 12 sections of 7 rounds."""

import io
import os
from random import Random

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from federation.demo import GIVEN, SURNAMES
from federation.register.models import Arbiter
from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen
from tests.hall import hall_of, new_club
from tournaments.competitions.importers import enter_squad
from tournaments.hall.services.appointments import appoint
from tournaments.rounds.models import Board
from tournaments.rounds.services import results

pytestmark = pytest.mark.browser

CHILDREN = int(os.environ.get("WEEKEND_CHILDREN", 30))
SECTIONS, ROUNDS = (12, 7) if CHILDREN > 100 else (3, 3)
CLUBS = ("金陵棋社", "姑苏棋院", "太湖少年宫", "彭城棋校", "广陵棋社")


@pytest.fixture
def competition(club, world):
    sections = club.announce(*[(None, "grandmaster")] * SECTIONS, rounds=ROUNDS)
    found = sections[0].competition
    names = Random(3).sample([f"{a}{b}{c}" for a in SURNAMES for b in "子小乐嘉" for c in GIVEN["M"]], CHILDREN)
    lines = [f"{name},{'男男女'[n // 7 % 3]},{sections[n % SECTIONS].name}" for n, name in enumerate(names)]
    for number, name in enumerate(CLUBS):
        enter_squad(club.organiser, found, "\n".join(["姓名,性别,组别", *lines[number::5]]), club=new_club(world, name))
    appoint(club.organiser, found, [Arbiter.objects.get(user=world.chief)], "chief", sections)
    return found


def text_of_download(page, control, folder, name):
    with page.expect_download(timeout=120_000) as download:
        control.click()
    download.value.save_as(folder / name)
    return "".join(
        "".join(each.extract_text().split()) for each in PdfReader(io.BytesIO((folder / name).read_bytes())).pages
    )


def test_a_weekend_takes_few_clicks(competition, world, visit, worker, tmp_path):
    random, chief, clicks = Random(5), visit(world.chief, competition.desk_url), []
    chief.expose_function("counted", lambda: clicks.append(1))
    chief.add_init_script("addEventListener('click', () => counted(), true)")
    chief.reload()
    chief.get_by_role("navigation", name="赛事", exact=True).get_by_role("link", name="比赛日").click()
    first = competition.entries.first()
    chief.get_by_placeholder("扫描参赛证").fill(f"#{first.pk}")
    chief.keyboard.press("Enter")
    expect(chief.get_by_text(f"已报到：{first.name}")).to_be_visible()
    chief.get_by_role("button", name=f"这 {CHILDREN - 1} 人全部报到").click()
    chief.get_by_role("link", name="赛场总控 →").click()
    chief.get_by_role("button", name=f"抽签 · {SECTIONS} 项就绪").click()

    for round in range(1, ROUNDS + 1):
        chief.get_by_role("button", name=f"编排并发布下一轮 · {SECTIONS} 项就绪").click()
        expect(chief.locator(".control tbody tr", has_text=f"第{round}轮")).to_have_count(SECTIONS)
        sheets = text_of_download(chief, chief.get_by_role("link", name="对阵表", exact=True), tmp_path, "pairings.pdf")
        assert all(f"{each.name}第{round}轮" in sheets for each in competition.sections.all())
        boards = list(Board.objects.filter(outcome="").select_related("round__play__section__event"))
        tables = sorted(board.round.hall_table(board.table) for board in boards)
        assert tables == list(range(1, len(boards) + 1))
        for board in boards[1:]:
            results.enter(world.chief, board.round.play.section, board.pk, "outcome", "", random.choice(Board.PLAYED))
        chief.reload()
        expect(chief.locator(".control .late .missing a")).to_have_text(
            str(boards[0].round.hall_table(boards[0].table))
        )
        phone = visit(world.chief, "/desk/", PHONE)
        phone.get_by_role("link", name="录入成绩").click()
        phone.locator(f"#board-{boards[0].pk}").get_by_role("button", name="红胜").click()
        expect(phone.locator("#missing")).to_have_text("0")
        phone.goto(chief.url)
        assert fits_the_screen(phone)
        phone.close()
        chief.reload()

    expect(chief.get_by_role("link", name="核对并签字").first).to_be_visible()
    link, is_long = chief.get_by_role("link", name="成绩册"), CHILDREN > 100
    if is_long:  # A job makes it.
        link.click()
        (link := chief.get_by_role("link", name="下载")).wait_for(timeout=120_000)
    book = text_of_download(chief, link, tmp_path, "book.pdf")
    assert "获奖名单" in book and "团体总分" in book and first.name in book
    # Five lead to the draw and one to the book. Each round has one to pair and publish, and one to print.
    assert len(clicks) == 2 * ROUNDS + 6 + is_long < 40


def test_a_tap_is_sent_from_any_page_and_a_conflict_stays_in_view(club, visit):
    hall = hall_of(club).draw()
    first, second = hall.publish()
    page = visit(club.organiser, f"{hall.sheet.play.desk_url}1/", PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.route("**/*?json", lambda route: route.abort())
    for board in (first, second):
        page.locator(f"#board-{board.pk}").get_by_role("button", name="黑胜").click()
    expect(page.locator("#taps")).to_contain_text("尚未送达")
    hall.tap(first, "1-0")
    page.goto("/desk/")
    page.unroute("**/*?json")
    expect(page.locator("#taps")).to_contain_text("另一位裁判员已录入“红胜”", timeout=15_000)
    page.goto("/desk/competitions/")
    expect(page.locator("#taps li")).to_be_in_viewport()
    page.get_by_role("button", name="以我的为准").click()
    for _each in range(50):
        if [each.outcome for each in hall.sheet.boards[1]] == ["0-1", "0-1"]:
            break
        page.wait_for_timeout(200)
    assert [each.outcome for each in hall.sheet.boards[1]] == ["0-1", "0-1"]
    expect(page.locator("#taps")).to_be_hidden()


def test_a_parents_page_keeps_its_place_and_says_when_it_is_stale(club, visit):
    hall = hall_of(club, 12).draw()
    hall.play_round()
    page = visit(None, "/", PHONE)
    page.clock.install()
    page.goto(f"{hall.sheet.play.get_absolute_url()}?standings")
    place = "() => [scrollY, document.querySelector('.scroll').scrollLeft]"
    page.evaluate("scrollTo(0, 150); document.querySelector('.scroll').scrollLeft = 30")
    before = page.evaluate(place)
    hall.play_round()
    page.clock.run_for(11_000)
    expect(page.locator("#live h2")).to_contain_text("2")
    assert page.evaluate(place) == before and before[0] == 150
    page.context.set_offline(True)
    page.clock.run_for(40_000)
    expect(page.locator("#stale")).to_be_in_viewport()
    page.context.set_offline(False)
    page.clock.run_for(11_000)
    expect(page.locator("#stale")).to_be_hidden()
