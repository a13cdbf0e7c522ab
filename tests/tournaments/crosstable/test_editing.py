from dataclasses import replace

import pytest

from tests.tournaments.checks.helpers import draft
from tournaments.checks.consistency import check_consistency
from tournaments.crosstable.cells import shown, stored
from tournaments.crosstable.changes import AddRow, Edit, LayOut, RemoveRow, SetField
from tournaments.crosstable.draft import Scoring
from tournaments.crosstable.editing import apply_edit


def cell(row, value, was="", round=1):
    return SetField(row=row, player=f"P{row}", field=str(round), was=was, value=value)


def edited(report, *changes, scoring=Scoring.TWO, double=False):
    after, rejections = apply_edit(report, Edit(scoring=scoring, changes=list(changes)), double)
    return ["|".join(row.cells) for row in after.rows], rejections


@pytest.mark.parametrize(
    ("typed", "scoring", "kept"),
    [
        ("12r2", Scoring.TWO, "12r1"),
        ("12R1", Scoring.TWO, "12r="),
        ("12w1", Scoring.ONE, "12r1"),
        ("１２ｂ½", Scoring.ONE, "12b="),
        ("12先胜", Scoring.TWO, "12r1"),
        ("12 3", Scoring.THREE, "12:1"),
        ("轮空", Scoring.TWO, "bye"),
        ("2r2；2b0; 2r2加赛", Scoring.TWO, "2r1; 2b0; 2r1p"),
        ("121", Scoring.ONE, "121"),
    ],
)
def test_the_notation(typed, scoring, kept):
    assert stored(typed, scoring) == kept
    assert stored(shown(kept, scoring), scoring) == kept


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        (("", "", ""), cell(1, "2r2"), ["2r1", "1b0", ""]),
        (("", "", ""), cell(1, "2b+"), ["2b+", "1r-", ""]),
        (("2r", "1b", ""), cell(2, "1", "1b"), ["2r=", "1b=", ""]),
        (("2r1", "1b0", ""), cell(1, "3r2", "2r2"), ["3r1", "", "1b0"]),
        (("2r1", "1b0", ""), cell(1, "", "2r2"), ["", "", ""]),
        (("2r+", "1b-", ""), cell(1, "-", "2r+"), ["2r-", "1b-", ""]),
        (("2r?x", "1b?x", ""), cell(1, "2r0", "2r?x"), ["2r0", "1b1", ""]),
        (("", "3r1", "2b0"), cell(1, "2r2"), ["2r1", "3r1", "2b0"]),
        (("", "13r?x", ""), cell(1, "2r2"), ["2r1", "13r?x", ""]),
        (("", "", ""), cell(1, "nonsense"), ["nonsense", "", ""]),
    ],
)
def test_a_result_fills_the_opponents_cell_but_never_over_another_game(before, change, after):
    assert edited(draft(*before), change) == (after, [])


def test_a_pasted_block_that_disagrees_with_itself_is_kept_as_pasted():
    assert edited(draft("", ""), cell(1, "2r2"), cell(2, "1b2"))[0] == ["2r1", "1b1"]


def test_two_people_in_different_cells_lose_nothing_and_in_one_cell_the_later_is_told():
    cells, (rejection,) = edited(draft("2r1", "1b0", "", ""), cell(2, "1b1"), cell(3, "4r1"), cell(1, "2r2"))
    assert cells == ["2r1", "1b0", "4r=", "3b="]
    assert (rejection.index, rejection.finding.code, rejection.theirs) == (0, "edit_conflict", "1b0")


def test_a_cell_is_read_in_the_scoring_that_its_author_saw():
    assert edited(replace(draft("", ""), scoring=Scoring.TWO), cell(1, "2r1"), scoring=Scoring.ONE)[0] == ["2r1", "1b0"]


@pytest.mark.parametrize(
    "change",
    [
        SetField(row=1, player="someone else", field="rank", value="1"),
        SetField(row=1, player="P1", field="rank", value="first"),
        SetField(row=1, player="P1", field="no", value="5"),
        SetField(row=1, player="P1", field="61", value="2r1"),
        SetField(row=1, player="P1", field="name", was="P1", value="x" * 101),
        SetField(field="rounds", was="2", value="1"),
        SetField(field="remarks", was="older", value="mine"),
        AddRow(values={"name": "P1"}),
        RemoveRow(row=1, player="P1", cells=[]),
        LayOut(),
    ],
)
def test_a_change_that_cannot_be_made_is_handed_back(change):
    report = draft("|2r1", "|1b0")
    after, rejections = apply_edit(report, Edit(scoring=Scoring.TWO, changes=[change]))
    assert (after, len(rejections)) == (report, 1)


def test_removing_a_player_clears_the_opponents_cells():
    removal = RemoveRow(row=1, player="P1", cells=["2r2", "3r0"])
    assert edited(draft("2r1|3r0", "1b0|bye", "bye|1b1"), removal) == (["|bye", "bye"], [])


@pytest.mark.parametrize(("players", "double", "rounds"), [(4, False, 3), (5, False, 5), (6, True, 10)])
def test_a_round_robin_is_laid_out(players, double, rounds):
    after, _ = apply_edit(draft(*[""] * players), Edit(scoring=Scoring.TWO, changes=[LayOut()]), double)
    found = check_consistency(after)
    assert after.rounds == rounds and {finding.code for finding in found} == {"missing_result"}
    assert len(found) == players * (players - 1) // 2 * (1 + double)
    if double:
        assert sorted(after.rows[0].cells) == [f"{no}{colour}" for no in range(2, 7) for colour in "br"]
