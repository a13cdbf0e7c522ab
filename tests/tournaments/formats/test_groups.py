"""Several groups in one file, and teams."""

import pytest

from federation.core.tables.writer import write_xlsx
from tests.federation.core.tables.files import as_text, xlsx_with
from tests.tournaments.formats.samples import (
    CROSSTABLE,
    GAMES,
    LAYOUTS,
    TALLIES,
    cells,
    faults,
    read,
    rows_of,
    sound,
    tallies,
)
from tournaments.checks.groups import check_one_field
from tournaments.checks.unreadable import unreadable_result
from tournaments.crosstable.draft import Scoring, Team


def second(text):
    """Another group, with one namesake of the same unit."""
    return text.replace("祝", "陆").replace("施", "范").replace("岳", "严")


def is_only_the_second(content, **answers):
    return tallies(content, **answers) == {second(name): tally for name, tally in TALLIES.items()}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("titles", [("甲组", "乙组"), ("示例杯 男子 成绩表", "示例杯 女子 成绩表"), ("少年", "成年")])
def test_stacked_groups(layout, titles):
    text = f"{titles[0]}\n{LAYOUTS[layout]}\n{titles[1]}\n{second(LAYOUTS[layout])}裁判长：陆棠,,,编排,范舟"
    (question,) = read(text).questions
    assert question.key == "group"
    assert is_only_the_second(text, group=question.choices[1].value)


@pytest.mark.parametrize("sample", [GAMES, CROSSTABLE], ids=["games", "crosstable"])
@pytest.mark.parametrize(("heading", "stated_once"), [("组别", False), ("组别", True), ("年龄段", False)])
def test_groups_in_a_column(sample, heading, stated_once):
    rows = [[heading, *rows_of(sample)[0]]]
    for label, text in (("U10", sample), ("U12", second(sample))):
        rows += [["" if index and stated_once else label, *row] for index, row in enumerate(rows_of(text)[1:])]
    assert [choice.value for choice in read(as_text(rows)).questions[0].choices] == ["U10", "U12"]
    assert is_only_the_second(as_text(rows), group="U12")


def test_groups_side_by_side_in_each_round():
    lines = []
    for round in (1, 2, 3):
        lines.append(f"第{round}轮")
        for label, text in (("甲组", GAMES), ("乙组", second(GAMES))):
            header, *games = (line.partition(",")[2] for line in text.splitlines())
            lines += [f"组别：{label}", header, *games[2 * round - 2 : 2 * round]]
    assert is_only_the_second("\n".join(lines), group="乙组")
    assert sound("\n".join(lines), group="乙组").rounds == 3


def test_a_sheet_for_each_group_and_round():
    sheets = {}
    for round in (1, 2, 3):
        for label, text in (("甲组", GAMES), ("乙组", second(GAMES))):
            header, *games = (row[1:] for row in rows_of(text))
            sheets[f"{label}第{round}轮"] = [header, *games[2 * round - 2 : 2 * round]]
    data = write_xlsx(sheets)
    assert [choice.value for choice in read(data).questions[0].choices] == ["1", "2"]
    assert is_only_the_second(data, sheet="2")
    assert is_only_the_second(data, group="乙组")


def test_labels_within_one_event_are_not_asked_about():
    ages = zip(["组别", "U10", "U12", "U10", "U12"], rows_of(CROSSTABLE), strict=True)
    assert tallies(as_text([[label, *row] for label, row in ages])) == TALLIES
    stages = "组别,轮次,红方,结果,黑方\nA组,1,甲,2:0,乙\nB组,1,丙,2:0,丁\n决赛,2,甲,2:0,丙"
    assert tallies(stages)["甲"] == (2, 0, 0)


def test_sets_that_never_meet():
    others = second(GAMES).replace("孟", "童").partition("\n")[2]
    (finding,) = check_one_field(sound(GAMES + others))
    assert finding.args == {"count": 2, "one": "孟岚", "other": "童岚"}
    assert not list(check_one_field(sound(GAMES)))
    assert not list(check_one_field(read(GAMES + others).for_system("team").draft))


def test_a_hidden_sheet_is_named_when_read():
    def fill(book, sheet):
        hidden = book.add_worksheet("旧")
        hidden.hide()
        for index, row in enumerate(rows_of(GAMES)):
            hidden.write_row(index, 0, row)

    assert faults(xlsx_with(fill)) == [("hidden_sheet", "")]


def test_units_as_teams_and_order_as_boards():
    reading = read(CROSSTABLE.replace("上海", "广东队").replace("河北", "北京"))
    teamed = reading.for_system("team")
    assert [(row.team, row.board) for row in teamed.draft.rows] == [("广东", 1), ("广东", 2), ("北京", 1), ("北京", 2)]
    assert [finding.key for finding in teamed.findings] == ["units_as_teams", "order_as_boards"]
    assert (teamed.for_system("team"), reading.for_system("swiss")) == (teamed, reading)


def test_a_matchs_own_line_and_table_numbers():
    text = """轮次,台次,团体,姓名,结果,姓名,团体
1,,,东,2:0,西,
1,1,东,甲,2:0,乙,西
1,2,西,丙,1:1,丁,东
1,3,南,戊,2:0,己,北
1,4,北,庚,1:1,辛,南"""
    assert [(row.team, row.board) for row in sound(text).rows][3:6] == [("东", 2), ("南", 1), ("北", 1)]
    assert {row.team for row in sound(text.replace("辛,南", "辛,东")).rows} == {""}


def test_the_team_boards_of_chess_results():
    def player(colour, name):
        return f"<td><td><table><tr><td><div class=Farbe{colour}T></div><td>{name}</table><td>2400"

    page = f"""<html><h2>Board Pairings</h2><table><tr><td colspan=9>Round 2 on 2024/05/02 at 14:00
    <tr><th>Bo.<th>1<th>East<th>Rtg<th>-<th>2<th>West<th>Rtg<th>1½: ½
    <tr><td>1.1{player("w", "Meng, Lan")}<td>-{player("s", "Zhu, Fan")}<td>½ - ½
    <tr><td>1.2{player("s", "Shi, Bo")}<td>-{player("w", "Yue, En")}<td>1 - 0</table>"""
    rows = [(row.name, row.team, row.board, row.cell(2)) for row in sound(page).rows]
    assert rows[::2] == [("Meng, Lan", "East", 1, "2r="), ("Shi, Bo", "East", 2, "4b1")]
    assert cells(page.replace("Farbe", "x"))["Yue, En"] == ("", "3:0")


def trf(*records):
    games = ["   2 w 1  0000 - U  0000 - H", "   1 b 0     3 w =  0000 - Z", "0000 - H     2 b ="]
    players = [f"001 {no:4}      {name:74}   {games[no - 1]}" for no, name in enumerate("ABC", 1)]
    return "\n".join(["012 Example", *players, *records])


def test_trf_scoring_penalties_and_an_unpaired_round():
    draft = sound(trf("162  W 3.0    D 1.0    P 1.0", "299          -1.0  002    2", "299 H         0.0"))
    assert (draft.scoring, draft.rounds, draft.rows[0].cells) == (Scoring.THREE, 2, ("2r1", "bye="))
    assert [row.adjustment for row in draft.rows][1:] == [-1, -1]
    assert faults(trf("162  W 5.0")) == [("ignored_value.points", "5")]


def test_trf_teams():
    team = f"310   1 {'East':32} EAS     2400    4.0    3.0   2     3    1"
    draft = sound(trf(team))
    assert draft.teams == (Team("East", 2),)
    assert [(row.team, row.board) for row in draft.rows] == [("East", 2), ("", None), ("East", 1)]
    assert faults(trf(team, "299    -2.0  -1.0  002    1")) == [("team_points_differ.record", "6")]


@pytest.mark.parametrize("text", ["1月1日", "Feb-00", "1-Jan", "2024-01-01", "1/1/2024"])
def test_a_date_is_quoted_and_explained(text):
    finding = unreadable_result(cells(GAMES.replace("1-0", text, 1))["孟岚"][0], None)
    assert (finding.key, finding.args) == ("unreadable_result.date", {"text": text})
