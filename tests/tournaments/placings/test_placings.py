"""What events hand down, and old results."""

from dataclasses import replace
from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.core.tables.writer import write_xlsx
from federation.core.wording import in_words
from federation.imports.running import import_file
from federation.register.models import Player
from ratings.rankings.queries import rankings
from tests.importing import confirm, import_through, preview_of
from tests.world import player, round_robin, run, text_of, with_row
from tournaments.corrections.services import merging, voiding
from tournaments.crosstable.draft import Draft, Row
from tournaments.events.models import Track
from tournaments.events.services import events
from tournaments.placings.importers import RanksImporter
from tournaments.placings.services import archive, levels
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import workflow


def test_points_follow_the_level_a_correction_and_a_voiding(world, circuit):
    event = world.event()
    world.approve(event)
    assert circuit.points() == {}
    levels.set_level(world.rating_officer, event, "d")
    assert circuit.points() == {1: 250, 2: 163, 3: 98, 4: 98}
    workflow.start_correction(world.chief, event, "Wrong players")
    world.approve(event, round_robin([2, 1, 3, 4]))
    assert circuit.points() == {2: 250, 1: 163, 3: 98, 4: 98}
    voiding.void_event(world.rating_officer, event, "Never played")
    assert circuit.points() == {} and rankings.level_of(event.code) == "D"
    assert run("verify")[1]


def test_only_staff_give_a_level_and_only_one_that_a_table_has(world):
    event = world.event()
    with pytest.raises(PermissionDenied):
        levels.set_level(world.chief, event, "A")
    with pytest.raises(RefusalError, match="The levels are A, B, C, D, E"):
        levels.set_level(world.rating_officer, event, "F")


def test_a_sanction_gives_the_level_and_the_page_shows_the_stakes_then_the_points(world, circuit, client, client_of):
    event = world.event(sanctioned=False)
    client_of(world.rating_officer).post(f"{event.desk_url}sanction/", {"grant": "", "level": "B"})
    assert "Ranking points at stake Level B Rank Open ranking 1 1000 2 650 3–4 390" in text_of(
        client.get(event.get_absolute_url())
    )
    event.refresh_from_db()
    world.approve(event)
    assert "Ranking points won Level B Rank Name Open ranking 1 温柏川" in text_of(client.get(event.get_absolute_url()))
    events.decide_sanction(world.rating_officer, world.event(sanctioned=False), True, "")
    assert rankings.current_events().count() == 1


def test_computed_ranks_earn_nothing(world, circuit, client):
    draft = round_robin([1, 2, 3, 4])
    event = circuit.hold("A", draft=replace(draft, rows=tuple(replace(row, rank=None) for row in draft.rows)))
    assert circuit.points() == {}
    assert "states no ranks" in text_of(client.get(event.get_absolute_url()))


def draft_of(cells, **columns):
    rows = (
        Row(no, player(no).name, player(no).public_id, player(no).unit.name, no, tuple(own.split()))
        for no, own in enumerate(cells, 1)
    )
    draft = Draft(tuple(rows), len(cells[0].split()))
    for name, values in columns.items():
        for no, value in enumerate(values, 1):
            draft = with_row(draft, no, **{name: value})
    return draft


def test_a_player_needs_a_game_over_the_board(circuit):
    circuit.hold("E", draft=draft_of(["4r+", "3r1", "2b0", "1b-"]), system="swiss", is_unrated=True)
    assert circuit.points() == {2: 65, 3: 39}


@pytest.mark.parametrize(
    ("cells", "scorers"),
    [
        (["3r1 2b1", "4r1 1r0", "1b0 4r0", "2b0 3b1"], [1, 2, 4]),
        (["3r1", "4r1", "1b0", "2b0"], [1, 2]),
        (["4r1 2b1 3r1", "3r1 1r0 4b1", "2b0 4r1 1b0", "1b0 3b0 2r0"], [1, 2, 3, 4]),
    ],
)
def test_in_a_team_swiss_only_the_top_half_of_the_teams_score(circuit, cells, scorers):
    """Teams 2 and 4 of the first case share second place; in the last, every team meets every other."""
    circuit.hold("E", draft=draft_of(cells, team="甲乙丙丁", board=[1] * 4), system="team", is_unrated=True)
    assert sorted(circuit.points()) == scorers


def test_a_merge_joins_the_points_and_its_undoing_parts_them(world, circuit):
    circuit.load("C", [5, 6])
    event = world.event()
    world.approve(event)
    merge = merging.merge(world.rating_officer, player(1), player(5), "One person")
    levels.set_level(world.rating_officer, event, "E")
    assert circuit.points() == {5: 600, 6: 325, 2: 65, 3: 39, 4: 39}
    merging.undo(world.rating_officer, merge, "Two people")
    assert circuit.points() == {5: 500, 6: 325, 1: 100, 2: 65, 3: 39, 4: 39}
    merging.merge(world.rating_officer, player(5), player(9), "One person")
    assert circuit.points()[9] == 500 and run("verify")[1]


def test_the_youth_ranking_goes_by_the_calendar_year(circuit):
    Player.objects.filter(public_id="00002").update(birth_date=date(2006, 1, 1))
    Player.objects.filter(public_id="00003").update(birth_date=date(2005, 12, 31))
    circuit.load("E", [1, 2, 3], "2024-06-01")
    assert circuit.points("2024-12-31", "youth") == {2: 65}
    assert circuit.points("2025-01-01", "youth") == {}


def test_aliases_take_an_event_out_of_the_rankings(world, circuit):
    event = circuit.hold("A")
    type(event).objects.filter(pk=event.pk).update(track=Track.OPEN, minutes=30)
    assert circuit.points()
    events.promise_aliases(world.rating_officer, event)
    assert circuit.points() == {}


def test_old_results_from_a_workbook_are_previewed_loaded_replaced_and_removed(world, circuit, client_of):
    staff, path = client_of(world.rating_officer), "/desk/rankings/old-results/"
    rows = [["2023年成绩"], ["赛事", "日期", "级别", "名次", "姓名", "单位"]]
    rows += [
        ["个人赛", "2023年10月8日", "A级", rank, *who]
        for rank, *who in [("冠军", "温柏川", "北京"), (2, "邵岱帆", "上海")]
    ]
    preview = preview_of(staff, path, file=SimpleUploadedFile("a.xlsx", write_xlsx({"a": rows})))
    assert "温柏川 00001 Rank 1 个人赛 2023-10-08 Ranking level A" in text_of(preview) and circuit.points() == {}
    assert preview.context["outcome"].counts == {"added": 2, "left_out": 1}
    staff.post(preview.request["PATH_INFO"], {"seen": "another table's"})
    assert circuit.points() == {}
    confirm(staff, preview)
    again = preview_of(staff, path, text="赛事,日期,级别,名次,姓名,单位\n个人赛,2023-10-08,A,1,邵岱帆,上海")
    assert again.context["outcome"].counts == {"changed": 1} and "this table lacks them: 1" in text_of(again)
    assert circuit.points() == {1: 1500, 2: 975}
    event = circuit.load("B", [2, 1], "2023-10-08", "个人赛")
    assert circuit.points() == {2: 1000, 1: 650}
    assert "1 邵岱帆" in text_of(staff.get(event.get_absolute_url()))
    staff.post(f"{path}{event.code}/remove/", {"reason": "Loaded by mistake"})
    assert circuit.points() == {} and not archive.loaded()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("甲,2023-10-08,A,2,无此人,北京", "line 3 .*: 无此人 is not in the register"),
        ("甲,2023-10-08,A,2,温柏川,北京", "stands twice"),
        ("甲,2023-10-08,A,3月4日,邵岱帆,上海", "is not a rank"),
        ("甲,2023-10-08,B,2,邵岱帆,上海", "different levels"),
        ("乙,2023-10-08,Z,2,邵岱帆,上海", "No ranking has points"),
        ("乙,2999-10-08,A,2,邵岱帆,上海", "from 1950 to today"),
        ("乙,,A,2,邵岱帆,上海", "its last day"),
        ("乙,2023-10-08,A,2,,上海", "name .*can't be empty"),
        ("春季赛,2024-03-10,A,2,邵岱帆,上海", "already has this event"),
    ],
)
def test_a_fault_in_old_results_is_named_and_nothing_is_loaded(world, line, message):
    world.event()
    data = f"event,date,level,rank,name,unit\n甲,2023-10-08,A,1,温柏川,北京\n{line}".encode()
    with pytest.raises(RefusalError, match=message):
        import_file(RanksImporter(world.rating_officer), data)
    assert not archive.loaded()


@pytest.mark.parametrize(
    "text", ["组别,名次,编号,姓名\n甲组,1,{}\n乙组,1,{}", "名次,编号,姓名\n甲组\n1,{}\n乙组\n1,{}"]
)
def test_two_sections_are_not_loaded_as_one_event(world, text):
    data = text.format(*(f"{player(no).public_id},{player(no).name}" for no in (1, 2))).encode()
    with pytest.raises(RefusalError, match="甲组 and 乙组 are ranked apart"):
        import_file(RanksImporter(world.rating_officer, event="旧赛", last_day="2023-10-08", level="A"), data)


def test_the_command_can_leave_out_unknown_players(circuit, tmp_path):
    (file := tmp_path / "ranks.csv").write_text("名次,姓名,单位\n1,无此人,北京\n2,邵岱帆,上海", "gbk")
    options = ("import_ranks", file, "--name", "旧赛", "--end", "2024-01-07", "--level", "C")
    assert not run(*options)[1]
    assert run(*options, "--skip-unknown")[1]
    assert circuit.points() == {2: 325}


def test_a_report_replaces_loaded_ranks_until_it_is_voided(world, circuit):
    circuit.load("E", [2, 1, 5], "2024-03-10", name="春季赛")
    event = world.event(name="春季赛")
    world.approve(event)
    assert circuit.points() == {1: 100, 2: 65, 3: 39, 4: 39} and not archive.loaded()
    voiding.void_event(world.rating_officer, event, "The wrong file")
    assert circuit.points() == {2: 100, 1: 65, 5: 39}
    assert run("verify")[1]


def test_loading_again_replaces_only_the_sexes_of_the_file(circuit):
    circuit.load("E", [1, 2])
    circuit.load("E", [13])
    assert circuit.points() == {1: 100, 2: 65, 13: 100}
    circuit.load("E", [3])
    assert circuit.points() == {3: 100, 13: 100}


def test_the_page_takes_a_host_for_old_results(world, circuit, client_of):
    officer, url = client_of(world.rating_officer), reverse("old_results")
    form = {"text": "rank,id,name\n1,00001,温柏川", "event": "旧赛", "last_day": "2024-02-01", "level": "E"}
    form["host"] = world.host.pk
    import_through(officer, url, **form)
    assert archive.loaded().get().host == world.host


def test_team_ranks_alone_get_a_warning_before_the_report_is_signed(world, circuit):
    event = world.event(system="team", is_unrated=True)
    draft = draft_of(["3r1", "4r1", "1b0", "2b0"], team="甲甲乙乙", board=[1, 2, 1, 2])
    unranked, report = replace(draft, rows=tuple(replace(row, rank=None) for row in draft.rows)), world.fill(event)

    def warnings(draft):
        return " ".join(map(in_words, assess(report, draft).findings))

    assert "ranking points" not in warnings(unranked)
    levels.set_level(world.rating_officer, event, "E")
    assert "Team ranks earn no ranking points" in warnings(unranked) and "ranking points" not in warnings(draft)
