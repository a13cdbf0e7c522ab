"""An entry list's columns and odd lines are read without a database."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.names import name_key, read_name, unit_key
from federation.core.tables.dates import read_date
from federation.imports.columns import DATE_LIKE, ID_LIKE, NAME_LIKE, SEX_LIKE, SEXES, Column
from federation.imports.importer import NOT_READ, TableResource
from federation.imports.rows import Row
from federation.imports.widgets import one_of
from tournaments.reports.entry_list import CAPTION, NOT_A_NAME, NUMBERING

OFFICIAL = (
    r"(副|总|主|助理)?(领队|教练员?|裁判[员长]?|队医|家长|监护人|联系人|工作人员|(随队|陪同|带队)\w*|(指导)?[老教]师)"
    r"|coach|trainer|(team)?(manager|leader)|official|parent|arbiter"
)
OFFICIALS = rf"({OFFICIAL})([兼/、]({OFFICIAL}))*"
PLAYER = r".*(运动员|棋手|选手|队员|队长|学生|学员|替补|player|athlete|captain|reserve).*"
NEWCOMER = r"新|新棋手|new|newcomer"
SECTION_LIKE = r".+组|u\d\d?[男女]?子?"
CLUB_LIKE = r".+(小学|中学|学校|附[小中]|幼儿园|少年宫|.中心|俱乐部|棋[院社校馆]|school|club)"
UNIT_LIKE = (
    r"北京|天津|上海|重庆|河北|山西|辽宁|吉林|黑龙江|江苏|浙江|安徽|福建|江西|山东|河南|湖北|湖南|广东|海南|四川|贵州|云南"
    r"|陕西|甘肃|青海|台湾|内蒙古|广西|西藏|宁夏|新疆|香港|澳门|..+([省市区县队]|协会)"
)
# These are a serial number or a rating, a telephone or identity card's number, an age, mail, or a labelled aside.
UNNEEDED = re.compile(r"\d{1,4}|\+?[\d-]{9,}x?|\d+岁|\S+@\S+|\D+:.*", re.IGNORECASE)
WORD = re.compile(r"\d\d? [A-Za-z]{3,9} \d{4}|[^\s,;|()、【】\[\]]+")
SERIAL_DAYS = range(25_569, 73_051)  # A spreadsheet counts these for 1970 to 2099.
SERIAL_ZERO = date(1899, 12, 30)


def _is(pattern: str, text: str) -> bool:
    return bool(re.fullmatch(pattern, name_key(text)))


def read_birth_date(text: str) -> date:
    """A cell that lost its format shows the spreadsheet's count of days."""
    is_serial = re.fullmatch(r"[0-9]{5}", text) and int(text) in SERIAL_DAYS
    day = SERIAL_ZERO + timedelta(int(text)) if is_serial else read_date(text)
    if day > timezone.localdate():
        raise ValueError(_("The birth date is in the future."))
    return day


def read_one_name(text: str) -> str:
    if re.search(r"\w\s*[、；;/／]\s*\w", text):
        raise ValueError(_("“%s” looks like several names. Give each player a row.") % text)
    return read_name(text)


def read_role(text: str) -> str:
    if not (_is(PLAYER, text) or _is(OFFICIALS, text)):
        raise ValueError(_("“%s” is neither a player nor an official. Write one of those.") % text)
    return text


class EntryList(TableResource):
    name = Column(gettext_lazy("Name"), ("姓名", "棋手", "选手", "运动员", "参赛人", "名字"), read_one_name)
    id = Column(gettext_lazy("ID"), ("棋手编号", "编号"), str)
    sex = Column(gettext_lazy("Sex"), ("性别",), one_of(SEXES), looks_like=SEX_LIKE)
    birth_date = Column(
        gettext_lazy("Birth date"),
        ("出生日期", "出生年月日", "出生年月", "生日", "出生时间"),
        read_birth_date,
        looks_like=DATE_LIKE,
    )
    unit = Column(gettext_lazy("Unit"), ("单位", "代表单位", "参赛单位", "地市"))
    club = Column(
        gettext_lazy("Club or school"),
        (
            "俱乐部或学校",
            "俱乐部",
            "学校",
            "所在学校",
            "就读学校",
            "学校名称",
            "棋校",
            "培训机构",
            "school",
            "club or school",
        ),
    )
    section = Column(gettext_lazy("Section"), ("组别", "参赛组别", "报名组别", "分组", "年龄组", "group", "category"))
    team = Column(gettext_lazy("Team"), ("队名",))
    role = Column(gettext_lazy("Player or official"), ("职务", "身份", "角色", "人员类别", "function"), read_role)
    remarks = Column(gettext_lazy("Remarks, such as “new”"), ("备注", "note", "notes"))

    one_of = ("name", "id")
    example = (
        {
            "name": "纪云舒",
            "sex": "女",
            "birth_date": "2017-03-09",
            "unit": "江苏",
            "club": "玄武实验小学",
            "role": "运动员",
        },
        {"name": "裴知远", "sex": "男", "birth_date": "2015-11-23", "unit": "江苏", "role": "运动员", "remarks": "新"},
        {"name": "娄建平", "sex": "男", "unit": "江苏", "role": "领队"},
    )

    def is_section(self, text: str) -> bool:
        return _is(SECTION_LIKE, text)

    def is_club(self, text: str) -> bool:
        return _is(CLUB_LIKE, text)

    def is_unit(self, text: str) -> bool:
        return _is(UNIT_LIKE, text) or _is(UNIT_LIKE, unit_key(text))

    def guess(self, text: str) -> str | None:
        plain = unicodedata.normalize("NFKC", text)
        tests = (
            ("remarks", _is(NEWCOMER, plain)),
            ("section", self.is_section(plain)),
            ("role", _is(OFFICIALS, plain) or _is(PLAYER, plain)),
            (NOT_READ, ":" in plain and UNNEEDED.fullmatch(plain)),
            ("club", self.is_club(plain)),
            ("unit", self.is_unit(plain)),
            (shaped := super().guess(plain), shaped),
            ("id", re.fullmatch(ID_LIKE, plain, re.IGNORECASE)),
            (NOT_READ, UNNEEDED.fullmatch(plain) or NOT_A_NAME.fullmatch(name_key(plain))),
            ("name", re.fullmatch(NAME_LIKE, plain) or (len(plain) == 1 and plain.isalpha())),
        )
        return next((name for name, holds in tests if holds), None)

    def sort_words(self, line: str) -> list[tuple[str | None, str]]:
        words = WORD.findall(NUMBERING.sub("", unicodedata.normalize("NFKC", line)))
        if len(words) == 1 and words[0].isdigit():
            return [("id", words[0])]
        found: list[tuple[str | None, str]] = []
        for word in words:
            name, (last_name, last) = self.guess(word), found[-1] if found else (None, "")
            has_name = any(each == "name" for each, _word in found)
            if name == last_name == "name" and ((last + word).isascii() or len(last.split()[-1]) == 1):
                found[-1] = (
                    "name",
                    f"{last} {word}",
                )  # A name may be padded, or have several words.
            elif name == "name" and has_name and _is(rf"({OFFICIALS}):?", last):
                found[-1] = (NOT_READ, f"{last} {word}")  # This is the player's coach or parent.
            else:
                found.append((name, word))
        return found

    def read_title(self, text: str) -> Mapping[str, str]:
        text = text.rstrip(":： ")
        if self.is_section(text) and not re.search(r"[\s:：赛]", text):
            return {"section": text}
        return {"club": text} if self.is_club(text) and not re.search(r"[\s:：]", text) else {}

    def reason_to_leave_out(self, filled: Sequence[str]) -> str:
        if _is(rf"({OFFICIALS})(:.*)?", filled[0]):
            return _("Officials are not entered.")
        is_caption = len(filled) == 1 and CAPTION.search(name_key(filled[0])) and " " not in filled[0]
        return _("It was taken for a title.") if is_caption else ""

    def prepare(self, rows: Sequence[Row]) -> None:
        """Officials go before the values are read, since a form often leaves their other cells unfinished."""
        for row in rows:
            if any(_is(OFFICIALS, row.cells.get(name, "")) for name in ("role", "section", "remarks")):
                if not _is(PLAYER, row.cells.get("role", "")):
                    row.leave_out(_("Officials are not entered."))
            elif not (row.cells.get("name") or row.cells.get("id")):
                row.refuse(_("This line has no name that can be read."))


def says_new(row: Row) -> bool:
    """Such a row is a newcomer, whatever namesakes the register has."""
    return _is(NEWCOMER, row.values["remarks"] or "")
