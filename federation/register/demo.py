"""The demo has names and units that changed, private data, a promoted arbiter, a hidden child and an erased player."""

from datetime import timedelta

from django.utils import timezone

from federation.accounts.services import accounts
from federation.core.models import User
from federation.demo import COACH_LOGIN, HOST_UNIT, PARENT_LOGIN, demo_steps
from federation.privacy.services import erasure
from federation.register.models import Arbiter, Player, Unit
from federation.register.services import arbiters, players, units
from federation.site.permissions import operator

PHONE = "10000000000"  # no network has it


@demo_steps.register(order=100)
def load() -> None:
    actor, host = operator(), Unit.objects.get(name=HOST_UNIT)
    guest = Player.objects.filter(status=Player.Status.GUEST).earliest("pk")
    guest.latin_name = "Nguyễn Văn Lan"
    players.save_player(actor, guest, "按护照填写")

    typo = units.save_unit(actor, Unit(name="广洞"))
    players.save_player(actor, Player(name="区少棠", sex="M", unit=typo), imported=True)
    units.merge(actor, typo, Unit.objects.get(name="广东"), "录入错字")

    city = units.save_unit(actor, Unit(name="襄樊", kind=Unit.Kind.PREFECTURE))
    renamed = players.save_player(actor, Player(name="乐小川", sex="M", unit=city), imported=True)
    city.name, renamed.name = "襄阳", "乐行川"
    units.save_unit(actor, city, "更名")
    players.edit_player(actor, renamed, "户籍改名", timezone.localdate() - timedelta(days=200), is_typo=False)

    parent, coach = (User.objects.get(username=name) for name in (PARENT_LOGIN, COACH_LOGIN))
    parent.phone = PHONE
    accounts.save_profile(parent)
    for child in Player.objects.filter(claims__user=parent):
        child.phone, child.coach = PHONE, coach.name
        players.save_player(actor, child, "家长登记")
    born = timezone.localdate() - timedelta(days=3000)
    hidden = Player(name="安小满", sex="F", unit=host, birth_date=born, guardian="安平", is_hidden=True)
    players.save_player(actor, hidden, "家长要求不公开", imported=True)

    for arbiter in Arbiter.objects.all():
        arbiter.unit = host
        if arbiter.grade == Arbiter.Grade.SECOND:
            arbiter.grade, arbiter.grade_since = Arbiter.Grade.FIRST, timezone.localdate() - timedelta(days=30)
        arbiters.save_arbiter(actor, arbiter, "年度注册")

    # Someone who is on the lists, and has no part in the demo's other stories.
    plain = Player.objects.filter(
        public_id__startswith="0", claims=None, was_in_merge=False, awards__title__code="grade-1"
    )
    erasure.erase(actor, plain.filter(sex="M").latest("public_id"), "本人来函申请，已核对身份证件。")
