"""The demo is an invented federation, made through the real services. The higher apps add their own steps."""

import io
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.accounts.models import Invitation
from federation.accounts.services import accounts
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.core.registry import Registry
from federation.core.tables.writer import write_csv
from federation.imports.importer import kinds
from federation.imports.running import import_file
from federation.register.models import Arbiter, Player, Unit
from federation.site import services as site
from federation.site.models import Federation
from federation.site.permissions import RoleKind, operator

PASSWORD = "dengji-demo"
HOST_UNIT = "江苏"
PLAYER_LOGIN = "player"  # made by claiming an entry of the register, so it has no role
COACH_LOGIN = "coach"
PARENT_LOGIN = "parent"  # of two children with grades
CLUB_LOGINS = ("pupil", "pupil2")  # verified players of a club
LOADING = "演示数据仍在载入，其他页面需稍候。The rest of the demo is loading, and other pages wait for it."
PLAYERS = 320
PERIODS = 8
UNITS = "北京 上海 广东 江苏 浙江 湖北 河北 四川 黑龙江 山东 河南 辽宁 深圳 厦门 火车头 煤矿"
SURNAMES = "温邵岳秦韦童祝骆严范陆尹孟俞施柯舒纪项梅盛霍裴曾单岑阮蓝晏闻"
GIVEN = {"M": "柏川岱帆峻楷朗谦松韬砚屹铮舟泽钧弈恒", "F": "岚茗棠溪蔚霁若芷菡绮婉漪筠晴瑶荻苓萱"}


demo_steps: Registry[Callable[[], None]] = Registry()


class DemoAccount(NamedTuple):
    name: str
    role: RoleKind


ACCOUNTS = {
    "arbiter": DemoAccount("沈观澜", RoleKind.ARBITER),
    "unit": DemoAccount("顾清和", RoleKind.UNIT_OFFICER),
    "rating": DemoAccount("程知远", RoleKind.RATING_OFFICER),
    "title": DemoAccount("宋嘉禾", RoleKind.TITLE_OFFICER),
    "organiser": DemoAccount("许砚秋", RoleKind.ORGANISER),
    "admin": DemoAccount("林若溪", RoleKind.ADMINISTRATOR),
}


def opening_period() -> Period:
    """It returns four years before the list in force."""
    return Period(Period.first_after(timezone.localdate()).index - 1 - PERIODS)


@transaction.atomic
def ensure_loaded() -> None:
    if begin():
        finish()


@transaction.atomic
def begin() -> bool:
    """It loads enough for the first page. Returns whether the rest is still to come."""
    site.lock()
    federation = Federation.objects.get()
    if federation.is_demo:
        return federation.notice == LOADING
    if Player.objects.exists() or Arbiter.objects.exists() or User.objects.filter(is_operator=False).exists():
        raise RefusalError(_("This database holds a real federation. Give the demo another DENGJI_HOME."))
    federation.name, federation.is_demo = "示例象棋协会", True
    site.save_federation(operator(), federation)
    Federation.objects.update(notice=LOADING)
    demo_steps.all()[0]()
    return True


@transaction.atomic
def finish() -> None:
    site.lock()
    if Federation.objects.filter(notice=LOADING).update(notice=""):
        for step in demo_steps.all()[1:]:
            step()


@demo_steps.register(order=0)
def load() -> None:
    import_rows("players", _players(Random(1)), opening_period().name)
    names = [ACCOUNTS["arbiter"].name, "卫明钧", "柳承宇", "方秋实", "郑云帆", "何静姝"]
    grades = ["international", "national", "national", "national", "first", "second"]
    valid_until = timezone.localdate() + timedelta(days=700)
    rows = [(f"A{n:03}", *person, valid_until) for n, person in enumerate(zip(names, grades, strict=True), 1)]
    import_rows("arbiters", iter([("id", "name", "grade", "valid_until"), *rows]))

    password = make_password(PASSWORD)
    for username, (name, role) in ACCOUNTS.items():
        invitation = Invitation(name=name, kind=role)
        invitation.unit = Unit.objects.get(name=HOST_UNIT) if role == RoleKind.UNIT_OFFICER else None
        invitation.arbiter = Arbiter.objects.get(name=name) if role == RoleKind.ARBITER else None
        accounts.invite(operator(), invitation)
        accounts.accept_invitation(invitation, User(username=username, name=name, password=password))


def import_rows(kind: str, rows: Iterator[tuple[object, ...]], opening_list: str = "") -> None:
    text = io.StringIO()
    write_csv(rows, text)
    opening = Period.named(opening_list) if opening_list else None
    import_file(
        kinds()[kind](operator(), filename=f"{kind}.csv", opening_list=opening), text.getvalue().encode(), "utf-8"
    )


def _players(random: Random) -> Iterator[tuple[object, ...]]:
    yield "id", "name", "sex", "unit", "birth_date", "title", "rating", "last_played"
    opening, units, taken = opening_period(), UNITS.split(), set()
    for number in range(1, PLAYERS + 1):
        sex, unit = "F" if random.random() < 0.3 else "M", units[number % len(units)]
        name = ""
        while not name or (name, unit) in taken:
            name = random.choice(SURNAMES) + "".join(random.sample(GIVEN[sex], random.choice((1, 2, 2))))
        taken.add((name, unit))
        # Women's figures, and the floors of their titles, lie 200 lower.
        strength = round(random.gauss(2420, 85))
        prefix, rating = ("woman-", strength - 200) if sex == "F" else ("", strength)
        title = f"{prefix}grandmaster" if strength > 2560 else f"{prefix}master" if strength > 2460 else "grade-1"
        born = date(opening.takes_effect.year - random.randint(14, 50), random.randint(1, 12), random.randint(1, 28))
        played = opening.last_day - timedelta(days=random.choice((20, 20, 20, 200, 400)))
        is_rated = number % 9 != 0
        yield f"{number:05}", name, sex, unit, born, *((title, rating, played) if is_rated else ("grade-1", None, None))
