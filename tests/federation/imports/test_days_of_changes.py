"""The day of a transfer or a rename that comes in a register file."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from federation.core.errors import RefusalError
from federation.register.models import FormerIdentity
from federation.register.queries.history import changes_of
from federation.register.queries.units import find_unit
from federation.register.services import players
from tests.importing import confirm, preview_of
from tests.world import load, player, round_robin, run, text_of, with_row

MOVED = "id,name,sex,unit\n00001,温柏川,M,上海"


def move(world, day, unit):
    record = player(1)
    record.unit = find_unit(unit)
    players.edit_player(world.admin, record, "来函", day, is_typo=False)


def test_a_transfer_with_no_day_is_undated_and_blocks_no_earlier_one(world, client):
    move(world, date(2023, 5, 1), "广东")
    assert "Transfers and renames with no day: 1" in " ".join(load("players", MOVED).warnings)
    assert "广东 → 上海 Day unknown" in text_of(client.get("/players/00001/"))
    with pytest.raises(RefusalError, match="last transfer"):
        move(world, date(2023, 4, 1), "江苏")
    move(world, date(2024, 2, 1), "江苏")
    assert changes_of(player(1)) == [
        (date(2024, 2, 1), False, "上海", "江苏"),
        (None, False, "广东", "上海"),
        (date(2023, 5, 1), False, "北京", "广东"),
    ]


@pytest.mark.parametrize(("reported", "unit"), [("江苏", "江苏"), ("北京", "上海")])
def test_a_report_moves_the_player_on_from_an_undated_transfer_but_not_back(world, reported, unit):
    load("players", MOVED)
    world.approve(world.event(), with_row(round_robin(range(1, 7)), 1, unit=reported))
    assert player(1).unit.name == unit


def test_a_rows_day_comes_before_the_forms(world, client_of):
    text = "编号,姓名,性别,单位,转会日期\n00001,温柏川,男,上海,2024-02-01\n"
    text += "00002,邵岱凡,男,上海,\n00003,岳峻楷,男,广东,2024-02-01"
    staff = client_of(world.admin)
    file = SimpleUploadedFile("a.csv", text.encode())
    preview = preview_of(staff, "/desk/register/players/import/", changed_on="2024-03-01", file=file)
    assert "2024-03-01" in text_of(preview)
    confirm(staff, preview)
    assert [changes_of(player(number)) for number in (1, 2, 3)] == [
        [(date(2024, 2, 1), False, "北京", "上海")],
        [(date(2024, 3, 1), True, "邵岱帆", "邵岱凡")],
        [],
    ]


@pytest.mark.parametrize(("day", "is_taken"), [("2024-02-01", True), ("2023-04-01", False), ("2999-01-01", False)])
def test_a_files_day_lies_between_the_last_change_and_today(world, tmp_path, day, is_taken):
    move(world, date(2023, 5, 1), "广东")
    (file := tmp_path / "players.csv").write_text(MOVED, "utf-8")
    assert run("import_players", file, "--changed-on", day)[1] == is_taken
    assert str(changes_of(player(1))[0].day) == (day if is_taken else "2023-05-01")


def test_the_upgrade_takes_the_import_day_off_a_files_changes_only(world):
    move(world, None, "广东")
    load("players", MOVED)
    FormerIdentity.objects.update(is_dated=True)
    import_module("federation.migrations.0019_days_of_changes").mark_imported_changes(apps, None)
    assert [change.day for change in changes_of(player(1))] == [None, timezone.localdate()]
