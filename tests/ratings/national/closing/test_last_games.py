"""Renaming the opening list gives the idle counts that importing it under the right name would have given."""

from importlib import import_module

import pytest
from django.apps import apps

from federation.core.periods import Period
from ratings.national.closing.services import opening
from ratings.national.queries import current_revisions, published
from tests import old_models
from tests.forms import form_on
from tests.world import load, player, players_file, run, table, text_of
from tournaments.corrections.services import merging

FILE = """id,name,sex,unit,rating,last_played
00001,温柏川,M,北京,2510,2023-10-01
00002,邵岱帆,M,上海,2500,2023-03-01
00003,岳峻楷,M,广东,2490,2023-11-30
00004,秦朗谦,M,江苏,2480,2024-02-01
00005,韦松韬,M,北京,2470,"""


def idle():
    return [opening.opening_standing(player(number)).idle for number in range(1, 6)]


def rename(world, name):
    opening.rename_opening_list(world.admin, current_revisions().get().period, Period.named(name), "期次有误")


@pytest.fixture(autouse=True)
def imported(world, time_machine):
    time_machine.move_to("2026-02-01", tick=True)
    load("players", FILE, "2024-01")


@pytest.mark.parametrize("names", [["2025-01"], ["2022-07", "2025-01"]])
def test_a_renamed_list_is_the_list_imported_under_that_name(world, names):
    for name in names:
        rename(world, name)
    assert idle() == [2, 3, 2, 1, 0]
    renamed = published(Period.named("2025-01")).content_digest
    load("players", FILE, "2025-01")
    assert published(Period.named("2025-01")).content_digest == renamed
    world.publish("2025-07")
    world.publish("2026-01")
    assert [(row["id"], row["change"]) for row in table("export_changes", "2026-01")] == [
        ("00001", "-20"),
        ("00003", "-20"),
    ]
    assert run("verify")[1]


def test_a_list_of_an_earlier_version_asks_for_its_file_again(world, client_of):
    apps.get_model("ratings", "LastGame").objects.all().delete()
    import_module("ratings.migrations.0008_last_games").mark_days_as_unknown(old_models, None)
    form = form_on(client_of(world.rating_officer), "/desk/periods/2024-01/rename/")
    assert "import the list's file again as 2024-01" in text_of(form.post(name="2025-01", reason="期次有误"))
    assert idle() == [0, 1, 0, 0, 0] and current_revisions().get().list_name == "2024-01"
    load(
        "players",
        FILE + "\n" + "\n".join(f"{row.replace('grade-1,', '')}," for row in players_file().split()[6:]),
        "2024-01",
    )
    assert form.post(name="2025-01", reason="期次有误").status_code == 302 and idle() == [2, 3, 2, 1, 0]


def test_a_corrected_count_overrules_the_day(world):
    opening.amend_opening(world.admin, player(1), opening.opening_standing(player(1))._replace(idle=4), "核实")
    rename(world, "2025-01")
    assert idle()[0] == 6


def test_a_withdrawn_list_leaves_no_days_behind(world):
    opening.withdraw_opening_list(world.admin, Period.named("2024-01"), "文件有误")
    load("players", players_file(), "2024-01")
    rename(world, "2025-01")
    assert idle() == [0] * 5


def test_a_merge_and_its_undoing_follow_a_rename(world):
    record = merging.merge(world.admin, player(4), player(2), "重复")
    rename(world, "2025-01")
    assert idle()[1] == 1
    merging.undo(world.admin, record, "不是同一人")
    assert idle() == [2, 3, 2, 1, 0]
