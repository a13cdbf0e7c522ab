from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from federation.register.matching import STRICT, Outcome, PlayerMatcher, Strictness, Wanted
from federation.register.models import Player
from tests.world import load


@pytest.fixture
def register(world):
    load("players", "id,name,sex,unit\n00701,甄一鸣,M,北京\n00702,甄一鸣,F,上海\n00703,钮小禾,F,广东")
    here, moved, renamed = Player.objects.filter(public_id__in=["00701", "00702", "00703"]).order_by("public_id")
    moved.former_identities.create(name="甄一鸣", name_key="甄一鸣", unit=here.unit, until=date(2020, 1, 1))
    renamed.former_identities.create(name="钮禾", name_key="钮禾", unit=here.unit, until=date(2020, 1, 1))


@pytest.mark.parametrize(
    ("row", "strictness", "outcome", "public_id"),
    [
        (("00702", "甄一鳴", ""), STRICT, Outcome.BY_ID, "00702"),
        (("702", "甄一鸣", ""), STRICT, Outcome.BY_ID, "00702"),
        (("00703", "钮禾", ""), STRICT, Outcome.BY_ID, "00703"),
        (("00703", "甄一鸣", "上海"), STRICT, Outcome.NAME_DISAGREES, None),
        (("00703", "甄一鸣", "上海"), Strictness(id_outweighs_name=True), Outcome.BY_ID, "00703"),
        (("00703", "甄一鸣", "上海"), Strictness(ignores_wrong_id=True), Outcome.BY_UNIT, "00702"),
        (("X9", "甄一鸣", "上海"), STRICT, Outcome.UNKNOWN_ID, None),
        (("", "钮禾", "北京市"), STRICT, Outcome.BY_UNIT, "00703"),
        (("", "甄一鸣", "北京"), STRICT, Outcome.BY_UNIT, "00701"),
        (("", "甄一鸣", "北京"), Strictness(prefers_current_unit=False), Outcome.AMBIGUOUS, None),
        (("", "钮小禾", ""), STRICT, Outcome.ELSEWHERE, None),
        (("", "钮小禾", ""), Strictness(name_is_enough=True), Outcome.BY_NAME, "00703"),
        (("", "甄一鸣", ""), Strictness(name_is_enough=True), Outcome.ELSEWHERE, None),
        (("", "查无此人", "北京"), STRICT, Outcome.UNKNOWN_NAME, None),
    ],
)
def test_the_caller_chooses_how_strict_to_be(register, row, strictness, outcome, public_id):
    found = PlayerMatcher([Wanted(*row)]).find(Wanted(*row), strictness)
    assert (found.outcome, found.player and found.player.public_id) == (outcome, public_id)


def test_a_player_outside_the_askers_part_of_the_register_is_not_found(register):
    rows = [Wanted("00703", "钮小禾"), Wanted("", "钮小禾", "广东"), Wanted("", "钮禾", "北京")]
    matcher = PlayerMatcher(rows, Player.objects.exclude(public_id="00703"))
    assert [matcher.find(row)[1:] for row in rows] == [(None, ()), (None, []), (None, [])]


def test_the_queries_do_not_grow_with_the_rows(register):
    def queries(players):
        rows = [row for p in players for row in (Wanted(p.public_id, p.name), Wanted("", p.name, p.unit.name))]
        rows.append(Wanted("", "钮禾", "北京"))
        with CaptureQueriesContext(connection) as captured:
            matcher = PlayerMatcher(rows)
            units = [found.player.unit.name for row in rows if (found := matcher.find(row)).player]
        assert len(units) > len(players)
        return len(captured)

    everyone = list(Player.objects.select_related("unit"))
    assert len(everyone) > 10 and queries(everyone[:1]) >= queries(everyone)
