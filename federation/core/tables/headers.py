"""Reports, registers and entry lists share these headings."""

import re
import unicodedata
from collections.abc import Sequence

from federation.core.names import name_key

HINT = re.compile(r"(?<=[^\s*])(?:\s*(?:[(\[【][^()\[\]【】]*[)\]】]|[*:]))+$")
LONGEST = 200
SPELLINGS = {  # as `header_key` gives them
    "no": "no nr num number # sno startno startnumber startingrank seed 序号 序 号 签号 抽签号 签位 赛号 号码 参赛号",
    "id": (
        "id playerid idno idnumber memberid 棋手编号 选手编号 运动员编号 注册号 注册编号 会员号 会员编号 棋手id 证号"
    ),
    "name": (
        "name names player players playername fullname "
        "姓名 棋手 选手 运动员 队员 名字 棋手姓名 选手姓名 运动员姓名 队员姓名 参赛棋手 参赛选手 参赛者"
    ),
    "unit": (
        "unit club club/city association 单位 代表单位 参赛单位 所属单位 注册单位 报名单位 单位名称 "
        "俱乐部 地区 省市 省份 协会 学校"
    ),
    "team": "team teamname 队 队名 队伍 团队 团体 代表队 参赛队 参赛队伍 代表队名称 所属队伍 队别",
    "sex": "sex gender 性别",
    "birth_date": "birthdate dateofbirth born birthday dob 出生日期 生日 出生年月日",
    "title": "title 称号 等级称号 技术等级",
    "rating": "rating rtg elo 等级分 当前等级分 现等级分",
}
COLUMNS = {spelling: column for column, spellings in SPELLINGS.items() for spelling in spellings.split()}


def header_key(text: str) -> str:
    """The result is the same for `Red_Unit`, `red unit *` and `red-unit (optional)`, and for 单位 and 單　位."""
    plain = unicodedata.normalize("NFKC", text[:LONGEST]).strip()
    return name_key(re.sub(r"[_\-]", "", HINT.sub("", plain)))


def shared_columns(header: Sequence[str]) -> dict[str, list[int]]:
    """It says where each of the shared columns stands. A team is the unit, if nothing else is."""
    found: dict[str, list[int]] = {}
    for index, text in enumerate(header):
        if column := COLUMNS.get(header_key(text)):
            found.setdefault(column, []).append(index)
    return {"unit": found["team"], **found} if "team" in found else found
