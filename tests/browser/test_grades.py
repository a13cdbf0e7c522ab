import io
from urllib.parse import urlsplit

import pytest
import typst
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from federation.register.models import Player
from federation.site.public_url.services import set_public_url
from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen
from tests.club import pupil
from tests.hall import Hall
from tests.pictures import photo
from tests.world import PASSWORD
from tournaments.competitions.services import entries

pytestmark = pytest.mark.browser

PHOTO = {"name": "证书.jpg", "mimeType": "image/jpeg", "buffer": photo()}


def press(page, name):
    assert fits_the_screen(page)
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    assert fits_the_screen(page)
    page.get_by_role("link", name=name).first.click()


def describe(page, name, born, grade):
    page.get_by_label("棋手真实姓名").fill(name)
    page.get_by_label("出生日期").fill(born)
    for field, label in {"sex": "女", "unit": "江苏", "grade": grade}.items():
        page.locator(f"[name={field}]").select_option(label=label)
    page.get_by_label("监护人姓名").fill("江建华")


def scan(download, folder, page=1):
    """The path in the QR code of a page, as a camera sees it."""
    download.save_as(folder / "printed.pdf")
    (source := folder / "scan.typ").write_text(f'#set page(width: auto)\n#image("printed.pdf", page: {page})')
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(typst.compile(str(source), format="png", ppi=120))))
    return urlsplit(code.text).path


@pytest.mark.smoke
def test_from_a_parent_of_two_to_a_scanned_certificate(club, world, visit, worker, tmp_path):
    set_public_url(world.admin, "https://ratings.example.org")
    (section,) = club.announce(rounds=5, system="round-robin")
    parent = visit(path="/open/join/", viewport=PHONE)
    for name, value in {"username": "jiang", "password1": PASSWORD, "password2": PASSWORD}.items():
        parent.locator(f"[name={name}]").fill(value)
    describe(parent, "江小鱼", "2016-05-21", "九级棋士")
    parent.locator("[name=file]").set_input_files(PHOTO)
    press(parent, "提交认证")
    expect(parent.get_by_role("alert")).to_contain_text("勾选同意")
    expect(parent.get_by_text("已保留您上传的文件")).to_be_visible()
    parent.get_by_label("我是棋手的父母").check()
    press(parent, "提交认证")
    follow(parent, "添加孩子或本人")
    describe(parent, "江小荷", "2019-02-03", "无等级")
    parent.get_by_label("我是棋手的父母").check()
    press(parent, "提交认证")
    expect(parent.locator("main .rows li")).to_have_count(2)

    officer = visit(world.title_officer, "/desk/grades/", PHONE)
    assert officer.locator(".thumbnail").evaluate("photo => photo.decode().then(() => photo.naturalHeight)") == 64
    follow(officer, "全选")
    press(officer, "认证所选")
    expect(officer.get_by_text("已认证 2 人")).to_be_visible()
    officer.goto("/desk/titles/grades/?q=少儿赛")
    follow(officer, "批准为等级赛")
    officer.get_by_label("最高可授予").select_option(label="一级棋士")
    press(officer, "保存")

    parent.goto(section.competition.get_absolute_url())
    expect(parent.get_by_text("最高可授予 一级棋士")).to_be_visible()
    for name in ("江小鱼", "江小荷"):
        parent.goto(section.competition.get_absolute_url())
        follow(parent, "立即报名")
        follow(parent, name)
        press(parent, "确认报名")
        expect(parent.locator("main")).to_contain_text("您已报名")
    for letter in "ABCD":
        entries.enter(club.organiser, section, pupil(letter))

    section.event.refresh_from_db()
    hall = Hall(club.organiser, section).draw()
    for _round in range(2):
        hall.play_round()
    parent.goto(f"/live/sections/{section.pk}/players/1/")
    expect(parent.locator("#next-grade")).to_contain_text("已达到八级棋士的标准")
    expect(parent.locator("#next-grade")).to_contain_text("再得 2 分可晋升七级棋士")
    for _round in range(3):
        hall.play_round()

    organiser = visit(club.organiser, section.competition.desk_url)
    follow(organiser, "办理赛事报告")
    press(organiser, "签字并报送")
    rater = visit(club.officer, organiser.url)
    for box in rater.get_by_role("checkbox").all():
        box.check()
    press(rater, "通过审核")
    expect(rater.get_by_text("报告已通过审核。")).to_be_visible()

    officer.goto("/desk/")
    follow(officer, "有 3 人晋级")
    expect(officer.locator("li", has_text="江小荷")).to_contain_text("得分率 80%；十级棋士须达到 80%")
    press(officer, "全部授予 · 3")
    follow(officer, "打印证书")
    press(officer, "生成 PDF")
    with officer.expect_download(timeout=30_000) as printed:
        follow(officer, "下载证书（3 张）")
    in_the_batch = {scan(printed.value, tmp_path, page) for page in range(1, 4)}

    parent.goto("/desk/")
    expect(parent.locator("main h2")).to_contain_text(["江小鱼 六级棋士", "江小荷 十级棋士"])
    with parent.expect_download() as own:
        parent.get_by_role("button", name="证书 PDF").last.click()
    path = scan(own.value, tmp_path)
    assert path in in_the_batch and len(in_the_batch) == 3
    stranger = visit(path=path, viewport=PHONE)
    expect(stranger.locator("main .flash.success")).to_be_visible()
    expect(stranger.locator("main .card")).to_contain_text(["江小荷 · 十级棋士"])
    follow(stranger, "江小荷")
    assert stranger.url.endswith(Player.objects.get(name="江小荷").get_absolute_url())
    expect(stranger.locator("main .tag.gold").first).to_contain_text("十级棋士")
