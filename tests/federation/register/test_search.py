import pytest

from federation.register.models import Player
from federation.register.queries.players import find_players, search_players
from federation.register.services import players
from federation.site.permissions import operator
from tests.world import load

pytestmark = pytest.mark.database

FOUND = {
    "王长林": ["wcl", "wangchanglin", "wzl", "wangzhang"],
    "吕钦": ["luqin", "lvqin", "Lü Qin", "lyuqin"],
    "卜凤波": ["bufengbo", "bofengbo"],
    "张乐": ["zhangle", "zhangyue"],
}


@pytest.mark.parametrize("name", FOUND)
@pytest.mark.parametrize("imported", [True, False])
def test_a_name_is_found_under_every_likely_reading(db, name, imported):
    load("players", f"id,name,sex,unit\nX1,{name if imported else '许银川'},M,北京\nX2,王昌明,M,北京")
    (renamed := Player.objects.get(public_id="X1")).name = name
    if not imported:
        players.save_player(operator(), renamed)
    for text in FOUND[name]:
        assert find_players(text, 5) == list(search_players(text)) == [renamed], text
