import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from federation.register.models import Player
from tests.browser.conftest import PHONE
from tests.browser.steps import fits_the_screen, saved, type_in
from tests.club import PNG, pupil
from tests.world import PASSWORD
from tournaments.competitions.models import Section
from tournaments.competitions.services import entries

pytestmark = pytest.mark.browser


def choose(page, name, label):
    page.locator(f"[name={name}]").select_option(label=label)


def test_from_a_certificate_through_an_entry_to_a_new_rating(world, club, visit):
    today = timezone.localdate()
    organiser = visit(club.organiser, "/desk/competitions/new/")
    form = {
        "name": "少儿赛",
        "first_day": today - timedelta(1),
        "last_day": today,
        "entries_close_at": f"{today}T23:59",
    }
    for name, value in {**form, "form-0-minutes": 20, "form-0-rounds": 1}.items():
        organiser.locator(f"[name={name}]").fill(str(value))
    organiser.locator("[name=host]").select_option(label="江苏")
    organiser.get_by_text("按年龄、性别或等级分组").click()
    organiser.get_by_role("button", name="手动添加一组").click()
    for number, name in enumerate(("提高组", "精英组")):
        organiser.locator(f"[name=form-{number}-name]").fill(name)
        organiser.get_by_text("年龄、性别、等级、人数上限等").nth(number).click()
    choose(organiser, "form-0-highest", "四级棋士")
    choose(organiser, "form-1-lowest", "三级棋士")
    organiser.get_by_role("button", name="保存").click()

    phone = visit(path="/open/join/", viewport=PHONE)
    form = {"username": "xiaoyu", "password1": PASSWORD, "password2": PASSWORD, "name": "江小雨"}
    phone.get_by_text("更多信息").click()
    for name, value in {**form, "email": "xiaoyu@example.org", "birth_date": "2015-05-21"}.items():
        phone.locator(f"[name={name}]").fill(value)
    for name, label in {"sex": "女", "unit": "江苏", "grade": "六级棋士"}.items():
        choose(phone, name, label)
    phone.locator("[name=file]").set_input_files({"name": "证书.png", "mimeType": "image/png", "buffer": PNG})
    phone.get_by_label("监护人姓名").fill("江建华")
    phone.get_by_label("我是棋手的父母").check()
    phone.get_by_role("button", name="提交认证").click()

    officer = visit(club.officer, "/desk/grades/")
    officer.get_by_role("link", name="江小雨").click()
    officer.get_by_role("button", name="通过认证").click()

    phone.goto("/open/events/")
    phone.get_by_role("link", name="少儿赛").first.click()
    expect(phone.locator("section", has_text="精英组").locator(".caution")).to_contain_text("1650")
    phone.get_by_role("link", name="立即报名").click()
    phone.get_by_role("button", name="确认报名").click()
    expect(phone.locator("main")).to_contain_text("您已报名")
    entries.enter(club.organiser, Section.objects.get(name="提高组"), pupil("B"))

    organiser.reload()
    organiser.get_by_role("link", name=re.compile(r"报名.* 2")).click()
    with organiser.expect_download() as download:
        organiser.get_by_role("link", name="CSV").click()
    assert "江小雨,江苏,女,六级棋士,1500" in download.value.path().read_text("utf-8-sig")
    organiser.get_by_role("button", name="填入赛事报告").click()
    organiser.get_by_role("link", name="录入成绩").click()
    type_in(organiser, 2, 1, "1r2")
    saved(organiser)
    organiser.get_by_role("link", name="核对并签字").click()
    organiser.get_by_role("button", name="签字并报送").click()
    officer.goto(organiser.url)
    for box in officer.get_by_label("我已阅读并接受").all():
        box.check()
    officer.get_by_role("button", name="通过审核").click()

    phone.goto(Player.objects.get(name="江小雨").get_absolute_url())
    expect(phone.locator("#open-rating")).to_have_text("1532")
    expect(phone.get_by_role("row", name="白思远")).to_contain_text("+32.00")
    assert fits_the_screen(phone)


def test_two_phones_play_a_ladder_game(club, visit):
    room = club.night().get_absolute_url()
    red, black = (visit(club.account(letter), room, PHONE) for letter in "AB")
    wall = visit(path=room + "wall/")
    for phone in (red, black):
        phone.get_by_label("业余").check()
        phone.get_by_role("button", name="从这里开始").click()
        phone.get_by_role("button", name="找对手").click()
    expect(red.locator("#seat")).to_contain_text("您执红先行")
    expect(black.locator("#seat")).to_contain_text("您执黑")
    expect(wall.locator("main")).to_contain_text("白思远", timeout=15_000)

    black.get_by_role("button", name="我赢了").click()
    red.get_by_role("button", name="确认结果").click()
    expect(red.locator("#ladder-rating")).to_have_text("940")
    expect(black.locator("#ladder-rating")).to_have_text("1060")
    expect(black.locator(".stats")).to_contain_text(re.compile(r"1 ?/ ?8"))
    assert fits_the_screen(black)
