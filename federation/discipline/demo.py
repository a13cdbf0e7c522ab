"""A ban with a withdrawn title, a reprimand, a transfer, and a player in each status."""

from datetime import timedelta

from django.utils import timezone

from federation.access import operator
from federation.discipline import services
from federation.models import Arbiter, Award, Penalty, Player, Unit
from federation.services import register


def load() -> None:
    """They are added for the purpose, so that the demo's events and lists don't depend on them."""
    actor, today, unit = operator(), timezone.localdate(), Unit.objects.get(name="北京")
    since = today - timedelta(days=60)

    def add(name: str, home: Unit = unit) -> Player:
        return register.save_player(actor, Player(name=name, sex="M", unit=home), imported=True)

    banned, grounds = add("贾无忌"), "买卖棋局。"
    master = Award.objects.filter(title__code="master").earliest("pk").title
    award = register.award_title(actor, banned, master, None, Award.Basis.REGISTER)
    services.save_penalty(
        actor, Penalty(player=banned, first_day=since, last_day=today + timedelta(670), grounds=grounds)
    )
    services.withdraw_title(actor, award, since, grounds)
    reprimand = Penalty(kind=Penalty.Kind.REPRIMAND, first_day=since, grounds="未按时报送比赛报告。")
    reprimand.arbiter = Arbiter.objects.latest("public_id")
    services.save_penalty(actor, reprimand)
    moved = add("闻归田", Unit.objects.get(name="上海"))
    moved.unit = unit
    register.edit_player(actor, moved, "交流注册", since - timedelta(days=400), is_typo=False)
    services.set_status(actor, moved, Player.Status.RETIRED, since, "本人申请")
    services.set_status(actor, add("岑鹤年"), Player.Status.DECEASED, since, "单位来函")
    services.set_status(
        actor, add("阮文澜", register.find_or_add_unit(actor, "越南")), Player.Status.GUEST, None, "应邀参赛"
    )
