from datetime import date

import pytest

from federation.core.errors import RefusalError
from titles.norms.entry_list import lines_as_read, read_field
from tournaments.reports.entry_list import read_entry_list
from tournaments.reports.matching import match_rows

DAY = date(2024, 5, 1)


def matched(text):
    return [match.player and match.player.public_id for match in match_rows(read_entry_list(text)).values()]


def test_other_columns_do_not_hide_a_player(world):
    lines = [
        "温柏川 北京 13800000000",
        "温柏川，北京，138-0000-0000，1990-05-02",
        "1\t温柏川\t男\t1990年5月2日\t北京\t象棋大师\t已缴费",
        "北京 温柏川 特级大师 2510 wen@example.org",
        "温柏川 男 12岁 北京 110101199005020011 少年组",
        "温柏川(北京) 电话：+86 138 0000 0000",
        "００００１",
        '"1","温柏川","北京","13,800,000,000"',
    ]
    assert {line: matched(line) for line in lines} == {line: ["00001"] for line in lines}


@pytest.mark.parametrize(
    "above",
    ["2024年示例杯报名名单", "示例杯 男子组", "Example Open 2024", "随便什么标题\n序号 姓 名 单位", "甲组\n------"],
)
def test_titles_are_not_players(world, above):
    assert matched(f"{above}\n温柏川 北京\n邵岱帆 上海\n合计2人\n领队：陆棠") == ["00001", "00002"]


def test_a_header_tells_the_columns(world):
    (row,) = read_entry_list("编号\t家长\t代表队\t运动员\t性别\t电话\n7\t温柏川\t东湖棋院\t温小川\t男\t61234")
    assert (row.name, row.unit, row.id, row.sex) == ("温小川", "东湖棋院", "", "M")


def test_a_wrong_id_is_kept_to_be_reported(world):
    assert [row.id for row in read_entry_list("00002 温柏川 北京\n99999999")] == ["00002", "99999999"]


def test_the_calculator_takes_a_strangers_rating(world):
    members = read_field("张三 男 2400\n李四 2300\n無, 2250 女", DAY)
    assert [(m.rating, m.woman) for m in members] == [(2400, False), (2300, False), (None, False), (2250, True)]


def test_each_line_says_how_it_was_read(world):
    title, listed, mistyped = lines_as_read("参赛名单\n邵岱帆 上海 1000\n温柏州 北京 男 2400", DAY)
    assert (title.members, listed.player.id, listed.overruled) == ((), "00002", True)
    assert (mistyped.player.rating, mistyped.overruled, mistyped.alike[0].name) == (None, True, "温柏川")
    with pytest.raises(RefusalError):
        lines_as_read("邵岱帆 上海\n温柏州 2400", DAY)


def test_a_newcomers_name_is_no_title(world):
    assert [row.name for row in read_entry_list("参赛棋手名单\n李赛 北京\n王赛男 上海")] == ["李赛", "王赛男"]


@pytest.mark.parametrize(
    "lines",
    [
        "新来者\t男\t2,450",
        "新来者，男，2,450",
        "新来者 男 2450.0",
        '姓名,性别,等级分\n新来者,男,"2,450"',
        "姓名;性别;等级分\n新来者;男;2.450",
        "2450.0",
    ],
)
def test_a_rating_as_a_spreadsheet_formats_it(world, lines):
    assert [member.rating for member in read_field(f"{lines}\n2300", DAY)] == [2450, 2300]
