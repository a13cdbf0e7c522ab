from datetime import date

import pytest

from federation.register.models import Player, Unit
from tests.world import load, player, round_robin, with_row
from tournaments.crosstable.draft import Identity, Row
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.entry_list import read_entry_list
from tournaments.reports.lookalikes import lookalikes
from tournaments.reports.matching import match_rows
from tournaments.reports.services import workflow

NEW = {"identity": Identity.NEWCOMER, "sex": "F"}


def matched(**fields):
    match = match_rows([Row(1, **fields)])[1]
    return match.player.public_id if match.player else match.findings[0].key


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"name": "温柏川", "id": "00001"}, "00001"),
        ({"name": "温柏川", "id": "1"}, "00001"),
        ({"name": "溫　柏川", "unit": "北京市"}, "00001"),
        ({"name": "邵岱帆", "unit": "上海"}, "00002"),
        ({"name": "邵新名", "unit": "天津"}, "00002"),
        ({"name": "温柏川"}, "ambiguous_player.elsewhere"),
        ({"name": "温柏川", "unit": "上海"}, "ambiguous_player.elsewhere"),
        ({"name": "岳峻楷", "unit": "广东"}, "ambiguous_player"),
        ({"name": "岳峻楷", "id": "X3"}, "X3"),
        ({"name": "温百川", "id": "00001"}, "name_disagrees"),
        ({"name": "温百川", "id": "00001", "identity": Identity.RENAMED}, "00001"),
        ({"name": "温柏川", "id": "99", "unit": "北京"}, "unknown_player.id"),
        ({"name": "无名氏", "unit": "北京"}, "unknown_player"),
        ({"name": "无名氏", "unit": "北京", **NEW}, "newcomer"),
        ({"name": "温百川", "unit": "北京", **NEW}, "newcomer.lookalikes"),
        ({"name": "温柏川", "unit": "北京", **NEW}, "newcomer_exists"),
        ({"name": "温柏川", "unit": "北京", "note": "同名少年棋手", **NEW}, "newcomer.lookalikes"),
        ({"name": "无名氏", **NEW}, "newcomer_incomplete"),
        ({"name": "无名氏", "unit": "北京", "id": "110101199003077777", **NEW}, "newcomer_id"),
    ],
)
def test_who_a_row_is(world, fields, outcome):
    load("players", "id,name,sex,unit\nX3,岳峻楷,M,广东\n00002,邵新名,M,天津")
    assert matched(**fields) == outcome


@pytest.mark.parametrize(
    ("name", "alike"),
    [("闻柏穿", True), ("文柏川", True), ("温柏山", True), ("温川", True), ("温柏川子", True), ("温小山", False)],
)
def test_lookalikes_sound_the_same_or_are_one_character_apart(world, name, alike):
    assert (player(1) in lookalikes(name)) is alike


def test_one_player_named_in_two_ways_is_entered_twice(world):
    matches = match_rows([Row(1, "温柏川", "00001"), Row(2, "温柏川", unit="北京")])
    assert [finding.code for finding in matches[2].findings] == ["duplicate_player"]


def test_newcomers_names_and_units_reach_the_register_on_approval_only(world):
    draft = with_row(round_robin(range(1, 11)), 10, id="", name="纪云舒", unit="邮电", **NEW)
    draft = with_row(with_row(draft, 1, name="温百川", identity=Identity.RENAMED), 2, unit="天津市")
    event = world.event()
    report = world.submit(event, draft)
    assert report.draft.remarks == "温百川 (00001): 温柏川 → 温百川\n邵岱帆 (00002): 上海 → 天津"
    assert Player.objects.count() == 16 and not Unit.objects.filter(name="邮电")

    workflow.return_report(world.rating_officer, report, "check")
    approved = world.approve(event, draft)
    newcomer = Player.objects.get(name="纪云舒")
    assert (newcomer.sex, newcomer.unit.name, player(1).name, player(2).unit.name) == ("F", "邮电", "温百川", "天津")
    assert approved.entrants.get(no=10).player == newcomer
    correction = workflow.start_correction(world.chief, event, "again")
    assert assess(correction).matches[10].player == newcomer


def test_an_older_report_does_not_undo_a_move(world):
    world.approve(world.event(date(2024, 4, 10)), with_row(round_robin(range(1, 5)), 2, unit="天津"))
    older = world.approve(world.event(date(2024, 2, 10)), round_robin([2, 1, 3, 4, 5, 6, 7, 8]))
    assert player(2).unit.name == "天津"
    stale = world.approve(world.event(date(2024, 1, 20)), with_row(round_robin([2, 1, 3, 4]), 1, unit="上海"))
    assert (player(2).unit.name, stale.entrants.get(no=1).unit.name, older.state) == ("天津", "上海", "approved")


def test_a_player_back_after_years_is_pointed_out(world):
    load("players", "id,name,sex,unit,rating,last_played\n00002,邵岱帆,M,上海,2500,2021-01-01", "2024-01")
    event = world.event()
    world.fill(event)
    found = [f.place.player for f in assess(latest_report(event)).warnings if f.code == "long_absence"]
    assert found == ["邵岱帆"]


@pytest.mark.parametrize(
    "line",
    [
        "温柏川 北京",
        "1. 北京 温　柏川 男",
        "1\t温柏川\t北京\t2510",
        "00001",
        "温柏川（北京）",
        "3，00001，温柏川",
        "1.温柏川 北京",
    ],
)
def test_an_entry_list_as_people_type_it(world, line):
    (row,) = read_entry_list(f"序号 姓名 单位\n\n{line}\n")
    assert match_rows([row])[1].player == player(1)
