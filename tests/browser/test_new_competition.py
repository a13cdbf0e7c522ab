from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from federation.core.models import User
from federation.site.permissions import RoleKind
from tests.browser.conftest import PHONE
from tests.world import PASSWORD
from tournaments.competitions.models import Section


@pytest.fixture
def world(db):
    """An empty site, with only its administrator."""
    admin = User(username="admin", name="林若溪")
    admin.set_password(PASSWORD)
    admin.save()
    admin.roles.create(kind=RoleKind.ADMINISTRATOR)
    return SimpleNamespace(admin=admin)


def test_twelve_sections_are_made_on_a_phone_and_found_from_the_home_page(world, visit):
    admin = visit(world.admin, "/desk/competitions/", PHONE)
    admin.get_by_role("link", name="新建赛事").last.click()
    expect(admin.locator(".kinds [aria-current]")).to_have_text("大众赛事")  # No arbiter could run a rated one yet.
    admin.get_by_role("link", name="等级赛", exact=True).last.click()
    admin.get_by_label("赛事名称").fill("省少儿等级赛")
    admin.locator("[name=first_day]").fill(str(timezone.localdate() + timedelta(30)))
    admin.locator("[name=grades_up_to]").select_option(label="一级棋士")
    admin.get_by_label("轮数").fill("7")
    admin.locator("[name=form-0-minutes]").fill("20")
    admin.get_by_text("按年龄、性别或等级分组").click()
    admin.get_by_label("出生年份从").fill("2013")
    admin.locator("#preset-to").fill("2019")
    admin.get_by_role("button", name="按年龄生成").click()
    for name in ("2013年男子组", "2013年女子组"):
        admin.get_by_text(name).click()
        admin.get_by_role("button", name="移除").click()
    admin.get_by_text("2019年女子组").click()
    admin.locator("[name=form-11-rounds]").fill("5")
    assert admin.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    admin.get_by_role("button", name="保存").click()
    expect(admin.locator(".next-step")).to_contain_text("报名已开放")
    assert [each.event.rounds for each in Section.objects.all()] == [7] * 11 + [5]

    parent = visit(viewport=PHONE)
    parent.locator("section", has_text="正在报名").get_by_role("link", name="省少儿等级赛").click()
    expect(parent.locator(".offer")).to_have_count(12)
    expect(parent.locator(".offer").first).to_contain_text("2014年出生")
    expect(parent.get_by_role("link", name="立即报名")).to_be_visible()


def test_sections_by_grade_share_the_clock_that_is_typed_afterwards(world, visit):
    admin = visit(world.admin, "/desk/competitions/new/")
    admin.get_by_label("赛事名称").fill("棋社赛")
    admin.locator("[name=first_day]").fill(str(timezone.localdate() + timedelta(30)))
    admin.get_by_text("按年龄、性别或等级分组").click()
    admin.get_by_label("男女分开").uncheck()
    admin.get_by_label("每组几个等级").select_option("6")
    admin.get_by_role("button", name="按等级生成").click()
    admin.locator("[name=form-0-minutes]").fill("15")
    admin.get_by_role("button", name="保存").click()
    expect(admin.locator(".next-step")).to_contain_text("报名已开放")
    assert [
        (each.lowest and each.lowest.code, each.highest.code, each.event.minutes) for each in Section.objects.all()
    ] == [
        (None, "grade-12", 15),
        ("grade-11", "grade-6", 15),
        ("grade-5", "grade-1", 15),
    ]
