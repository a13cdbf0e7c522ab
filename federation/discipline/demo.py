"""The demo has a ban with a withdrawn title, a backdated ban, a reprimand, a suspension, a transfer, and each
status."""

from datetime import timedelta

from django.utils import timezone

from federation.demo import demo_steps
from federation.discipline import services
from federation.discipline.models import Penalty
from federation.register.models import Arbiter, Award, Player, Unit
from federation.register.services import arbiters, players, titles, units
from federation.site.permissions import operator


@demo_steps.register(order=99)
def load() -> None:
    """Most are added for the purpose, so that the demo's events and lists don't depend on them."""
    actor, today, unit = operator(), timezone.localdate(), Unit.objects.get(name="北京")
    since = today - timedelta(days=60)

    def add(name: str, home: Unit = unit) -> Player:
        return players.save_player(actor, Player(name=name, sex="M", unit=home), imported=True)

    banned, grounds = add("贾无忌"), "买卖棋局。"
    master = Award.objects.filter(title__code="master").earliest("pk").title
    award = titles.award_title(actor, banned, master, None, Award.Basis.REGISTER)
    services.save_penalty(
        actor, Penalty(player=banned, first_day=since, last_day=today + timedelta(670), grounds=grounds)
    )
    services.withdraw_title(actor, award, since, grounds)
    reprimand = Penalty(kind=Penalty.Kind.REPRIMAND, first_day=since, grounds="未按时报送比赛报告。")
    reprimand.arbiter = Arbiter.objects.latest("public_id")
    services.save_penalty(actor, reprimand)
    suspended = arbiters.save_arbiter(actor, Arbiter(name="卜守正", grade=Arbiter.Grade.NATIONAL, public_id="A007"))
    services.save_penalty(
        actor, Penalty(arbiter=suspended, first_day=since, last_day=today + timedelta(120), grounds="擅自改动对阵。")
    )
    # It has run out, so that it bars none of the reports that await review.
    backdated = Penalty(first_day=today - timedelta(500), last_day=today - timedelta(320), grounds="赛中使用软件。")
    for player in Player.objects.filter(public_id__startswith="001", claims=None).order_by("public_id"):
        backdated.player = player
        if services.events_reached(backdated):
            services.save_penalty(actor, backdated)
            break
    moved = add("闻归田", Unit.objects.get(name="上海"))
    moved.unit = unit
    players.edit_player(actor, moved, "交流注册", since - timedelta(days=400), is_typo=False)
    services.set_status(actor, moved, Player.Status.RETIRED, since, "本人申请")
    services.set_status(actor, add("岑鹤年"), Player.Status.DECEASED, since, "单位来函")
    services.set_status(
        actor, add("阮文澜", units.find_or_add_unit(actor, "越南")), Player.Status.GUEST, None, "应邀参赛"
    )
