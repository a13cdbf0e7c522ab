"""Names in pinyin, and the search under each likely reading."""

from importlib import import_module

import pytest
from django.apps import apps

from federation.core.names import other_spellings, romanised
from federation.register.models import OtherSpelling, Player
from tests.world import load


@pytest.mark.parametrize(
    ("name", "pinyin"),
    [
        ("王长林", "Wang Changlin"),
        ("王長林", "Wang Changlin"),
        ("卜凤波", "Bu Fengbo"),
        ("都明", "Du Ming"),
        ("薄云天", "Bo Yuntian"),
        ("阚子清", "Kan Ziqing"),
        ("长孙明", "Zhangsun Ming"),
        ("吕钦", "Lü Qin"),
    ],
)
def test_the_usual_reading(name, pinyin):
    assert romanised(name) == pinyin


def test_other_spellings():
    assert other_spellings("王长林") == {"wangzhanglin", "wzl"}
    assert other_spellings("吕钦") == {"luqin", "lüqin", "lyuqin"}
    assert {"lele", "yueyue", "leyue", "ll"} <= other_spellings("乐乐")
    assert other_spellings("许银川") == other_spellings("steve") == set()


def test_a_register_from_an_earlier_release_is_read_again(db):
    load("players", "id,name,sex,unit\nX1,王长林,M,北京")
    Player.objects.update(pinyin_key="wangzhanglin", initials_key="wzl")
    OtherSpelling.objects.all().delete()
    import_module("federation.migrations.0008_spellings").read_names_again(apps, None)
    assert Player.objects.values_list("pinyin_key", "initials_key").get() == ("wangchanglin", "wcl")
    assert set(OtherSpelling.objects.values_list("spelling", flat=True)) == {"wangzhanglin", "wzl"}
