"""A Latin name, a merged unit, a promoted arbiter, and a player who was erased on request."""

from datetime import timedelta

from django.utils import timezone

from federation import demo
from federation.access import operator
from federation.identity import units
from federation.models import Arbiter, Player, Unit
from federation.privacy import erasing
from federation.services import register


def load() -> None:
    actor, host = operator(), Unit.objects.get(name=demo.HOST_UNIT)
    guest = Player.objects.filter(status=Player.Status.GUEST).earliest("pk")
    guest.latin_name = "Nguyễn Văn Lan"
    register.save_player(actor, guest, "按护照填写")

    typo = register.save_unit(actor, Unit(name="广洞"))
    register.save_player(actor, Player(name="区少棠", sex="M", unit=typo), imported=True)
    units.merge(actor, typo, Unit.objects.get(name="广东"), "录入错字")

    for arbiter in Arbiter.objects.all():
        arbiter.unit = host
        if arbiter.grade == Arbiter.Grade.SECOND:
            arbiter.grade, arbiter.grade_since = Arbiter.Grade.FIRST, timezone.localdate() - timedelta(days=30)
        register.save_arbiter(actor, arbiter, "年度注册")

    # Someone who is on the lists, and has no part in the demo's other stories.
    plain = Player.objects.filter(
        public_id__startswith="0", claims=None, was_in_merge=False, awards__title__code="grade-1"
    )
    erasing.erase(actor, plain.filter(sex="M").latest("public_id"), "本人来函申请，已核对身份证件。")
