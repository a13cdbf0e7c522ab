import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from import_export.fields import Field

from federation.core.names import tidy
from federation.core.tables.headers import header_key
from federation.imports.widgets import Cell, spelled
from federation.site.switches import System

SEXES = {
    "M": ("男", "男子", "male", "man", "男生", "男孩"),
    "F": ("女", "女子", "female", "woman", "W", "女生", "女孩"),
}

# These shapes tell the columns of a table that has no header.
SEX_LIKE = r"[男女][生孩]?|m|f|male|female"
DATE_LIKE = (
    r"\d{1,4}[-/.年]\d{1,2}([-/.月]\d{1,4}日?|月)?( ?00:00(:00)?)?|(19|20)\d\d[01]\d[0-3]\d"
    r"|\d\d?[ -][a-z]{3,9}[ -]\d{4}|[〇零一二三四五六七八九]{4}年.*"
)
ID_LIKE = r"\d{5,8}|[a-z]{1,3}\d{2,}"
NAME_LIKE = r"[^\W\d_]([^\W\d_]|[ ·•.'’-])+"

# An online form numbers its questions, and words them politely.
QUESTION_NUMBER = re.compile(r"^\s*q?\d{1,2}\s*[.、):_]\s*", re.IGNORECASE)
POLITE = re.compile(r"^(请(输入|填写|选择))?((您|你|孩子|学生|学员|参赛者|参赛选手|选手|棋手|运动员)的?)?")


class Column(Field):
    """`spellings` are its headings besides its name, and the first is the Chinese one that an example file has."""

    def __init__(
        self,
        label: object,
        spellings: Sequence[str],
        read: Callable[[str], Any] = tidy,
        *,
        required: bool = False,
        looks_like: str = "",
        system: System | None = None,
    ) -> None:
        super().__init__(widget=Cell(read, required))
        self.label, self.spellings, self.required = label, spellings, required
        self.system = system
        self.shape = re.compile(looks_like or "(?!)", re.IGNORECASE)

    @property
    def heading(self) -> str:
        return spelled(self.column_name, self.spellings[0])


def heading_keys(text: str) -> list[str]:
    """It returns the keys to look a heading up by: 姓名 is found in "1、请输入您的姓名"."""
    key = header_key(QUESTION_NUMBER.sub("", unicodedata.normalize("NFKC", text)).rstrip("? "))
    return [key, POLITE.sub("", key)]
