"""From two title events to a verified certificate, in Chinese."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect
from pypdf import PdfReader

from federation.site.models import Federation
from tests.browser.conftest import PHONE
from tests.titles.events import MEN, title_event, with_draws
from tests.world import PASSWORD, round_robin

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_two_title_events_to_a_verified_certificate(world, visit, time_machine):
    Federation.objects.update(public_url="https://xiangqi.example.org")  # Without one, a certificate has no link.
    now = timezone.now()
    time_machine.move_to(now - timedelta(days=60))
    today = timezone.localdate()
    events = [
        title_event(world, today + timedelta(days), name=name, announced_on=None)
        for days, name in ((20, "春季大师赛"), (40, "夏季大师赛"))
    ]
    for event in events:
        arbiter = visit(world.chief, event.desk_url)
        follow(arbiter, "公布比赛等级")
        arbiter.get_by_label("名单").fill("\n".join(f"{number:05}" for number in MEN))
        press(arbiter, "计算")
        expect(arbiter.locator("#outcome")).to_contain_text("Ra 2455")
        press(arbiter, "公布比赛等级")
        expect(arbiter.locator(".lead")).to_contain_text(today.isoformat())

    time_machine.move_to(now)
    for event, draws in zip(events, ((), ((11, 12),)), strict=True):
        event.refresh_from_db()
        world.approve(event, round_robin(MEN, with_draws(*draws)))

    player = visit(path="/players/00004/", viewport=PHONE)
    expect(player.get_by_text("局数：22 / 18")).to_be_visible()
    follow(player, "这是我")
    player.get_by_label("用户名").fill("qin")
    for field in player.locator("[type=password]").all():
        field.fill(PASSWORD)
    player.get_by_label("出生日期").fill("1990-05-01")
    press(player, "提交认证")
    expect(player.get_by_text("待认证")).to_be_visible()

    unit = visit(world.host_officer, "/desk/", PHONE)
    follow(unit, "审核注册申请")
    follow(unit, "秦朗谦")
    unit.get_by_role("radio").first.check()
    press(unit, "通过认证")
    expect(unit.get_by_text("已保存")).to_be_visible()

    player.reload()
    follow(player, "申请称号")
    send, norm = player.get_by_role("button", name="提交申请"), player.get_by_role("checkbox").first
    norm.uncheck()
    expect(player.locator("#checklist")).to_contain_text("共 11 局")
    expect(send).to_be_disabled()
    norm.check()
    expect(send).to_be_enabled()
    scan = {"name": "盖章.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"}
    player.get_by_label("添加附件").set_input_files(scan)
    assert fits(player)
    send.click()
    expect(player.get_by_text("申请已提交。")).to_be_visible()

    officer = visit(world.title_officer, "/desk/", PHONE)
    follow(officer, "审批称号申请")
    expect(officer.get_by_role("link", name="盖章.pdf")).to_be_visible()
    officer.get_by_label("秦朗谦").check()
    assert fits(officer)
    press(officer, "立即授予")
    expect(officer.get_by_text("已授予 1 个等级称号。")).to_be_visible()

    player.reload()
    with player.expect_download() as download:
        press(player, "等级称号证书 PDF")
    text = PdfReader(download.value.path()).pages[0].extract_text()
    public = visit(path=re.search(r"/titles/certificates/[\w-]+/", text)[0], viewport=PHONE)
    expect(public.get_by_text("本证书真实有效。")).to_be_visible()
    expect(public.get_by_role("heading", name="秦朗谦 · 大师")).to_be_visible()
