"""What an arbiter has typed outlasts a file, an undo and a new layout; what is no longer true does not."""

from dataclasses import replace
from decimal import Decimal

from tests.forms import form_on
from tests.world import round_robin, text_of, with_row
from tournaments.crosstable.changes import AddRow, Edit, LayOut, SetField
from tournaments.crosstable.draft import Draft, Identity, Row, Scoring
from tournaments.crosstable.editing import apply_edit
from tournaments.crosstable.reupload import refilled
from tournaments.events.queries import latest_report
from tournaments.reports.services import drafts, workflow

FILE = Draft(
    (
        Row(1, "王伟", unit="北京", cells=("2r1",), source="2"),
        Row(2, "纪云舒", unit="上海", cells=("1b0",), source="3", adjustment=Decimal(-1)),
        Row(3, "温百川", unit="北京", source="4"),
    ),
    rounds=1,
)


def edited(draft, *changes):
    return apply_edit(draft, Edit(scoring=Scoring.ONE, changes=list(changes)))


def test_a_corrected_file_keeps_who_is_who_and_the_notes():
    draft = with_row(refilled(Draft(), FILE), 1, id="00033", note="第二轮退赛")
    draft = with_row(draft, 2, identity=Identity.NEWCOMER, sex="F")
    draft = with_row(draft, 3, id="00001", name="温柏川", adjustment=Decimal(-2))
    renumbered = [replace(row, no=4 - row.no, adjustment=Decimal(0), cells=("bye",)) for row in reversed(FILE.rows)]
    typo, newcomer, namesake = refilled(draft, Draft(tuple(renumbered), 1)).rows
    assert (namesake.no, namesake.id, namesake.note, namesake.cells) == (3, "00033", "第二轮退赛", ("bye",))
    assert (newcomer.identity, newcomer.sex, newcomer.adjustment) == (Identity.NEWCOMER, "F", 0)
    assert (typo.id, typo.name, typo.adjustment) == ("00001", "温柏川", -2)


def test_a_file_wins_where_it_names_someone_else():
    draft = with_row(refilled(Draft(), FILE), 1, id="00033", note="迟到")
    for corrected in (with_row(FILE, 1, name="李伟"), with_row(FILE, 1, id="00044")):
        assert refilled(draft, corrected).rows[0] == corrected.rows[0]


def test_players_chosen_in_the_grid_stay_chosen_when_the_first_file_comes():
    typed = Draft((Row(1, "纪云舒", unit="上海", identity=Identity.NEWCOMER, sex="F"), Row(2, "王伟", "00033", "北京")))
    namesake, newcomer, _other = refilled(typed, FILE).rows
    assert (namesake.id, newcomer.sex, newcomer.adjustment) == ("00033", "F", -1)


def test_bringing_a_draft_back_asks_first_and_can_be_undone(world, client_of):
    event, chief = world.event(), client_of(world.chief)
    drafts.edit_draft(world.chief, event, Edit(scoring=Scoring.ONE, changes=[AddRow(values={"name": "手录"})]))
    world.fill(event)
    world.fill(event, round_robin(range(5, 9)))
    address = f"{event.desk_url}uploads/{event.uploads.last().pk}/"
    assert f"{address}restore/" in chief.get(event.desk_url).text
    assert "童砚屹 · Removed" in text_of(chief.get(f"{address}restore/"))

    def restore():
        form_on(chief, f"{address}restore/", f"{address}undo/").post(seen=latest_report(event).edits)
        return latest_report(event).draft.rows[0].name

    assert restore() == "手录"
    assert "Bring back the draft that was set aside" in text_of(chief.get(event.desk_url))
    assert restore() == "韦松韬"


def test_a_fixed_unit_leaves_no_remark(world):
    event = world.event()
    report = world.fill(event, replace(with_row(round_robin(range(1, 5)), 1, unit="天津"), remarks="无异常"))
    workflow.sign(world.chief, report, report.edits)
    assert report.draft.remarks == "无异常\n温柏川 (00001): 北京 → 天津"
    workflow.reopen(world.chief, report, "单位有误")
    fix = SetField(row=1, player="温柏川", field="unit", was="天津", value="北京")
    report, _rejections = drafts.edit_draft(world.chief, event, Edit(scoring=Scoring.ONE, changes=[fix]))
    workflow.sign(world.chief, report, report.edits)
    assert report.draft.remarks == "无异常"


def test_a_round_robin_is_laid_out_again_around_its_results():
    def add(name):
        return AddRow(values={"name": name})

    three, _ = edited(Draft(), add("甲"), add("乙"), add("丙"), LayOut())
    assert len(edited(three, add("丁"), add("戊"), LayOut())[0].rows[0].cells) == 5
    begun, _ = edited(three, SetField(row=2, player="乙", field="1", was="3r", value="1"))
    four, rejections = edited(begun, add("丁"), LayOut())
    assert not rejections and [row.cells[0] for row in four.rows] == ["4r", "3r1", "2b0", "1b"]
    five, (rejection,) = edited(four, add("戊"), LayOut())
    assert rejection.finding.code == "layout_moves_a_result" and five.rows[:4] == four.rows
