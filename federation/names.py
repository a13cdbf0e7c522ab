"""Keys under which differently written names compare equal. And names in pinyin."""

import re
import unicodedata
from functools import cache, lru_cache

from opencc import OpenCC

# As surnames, these are read differently from the everyday word.
SURNAMES = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "朴": "piao", "查": "zha", "盖": "ge",
    "乐": "yue", "缪": "miao", "覃": "qin", "翟": "zhai", "召": "shao", "种": "chong", "尉迟": "yu chi",
}  # fmt: skip
DOUBLE_SURNAMES = {
    "欧阳", "司马", "上官", "诸葛", "东方", "皇甫", "尉迟", "公孙", "慕容", "令狐", "夏侯", "司徒", "宇文", "端木",
}  # fmt: skip
HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]+")
UNIT_SUFFIX = re.compile(r"(?<=..)(省|市|(壮族|回族|维吾尔)?自治区)?(象棋队|代表队|队)?$")


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """The same for Traditional and Simplified characters, any letter case, and padding (许　银川)."""
    letters = re.sub(r"[\s\u200b-\u200d\ufeff·•・.,]", "", unicodedata.normalize("NFKC", name))
    return str(_simplifier().convert(letters)).casefold()


def unit_key(name: str) -> str:
    """The same for 广东, 廣東省 and 广东队."""
    return UNIT_SUFFIX.sub("", name_key(name), count=1)


def tidy(name: str) -> str:
    """A name as it is stored: no padding between Chinese characters, single spaces elsewhere."""
    return re.sub(r"(?<=[\u2e80-\U0003ffff]) (?=[\u2e80-\U0003ffff])", "", " ".join(name.split()))


def romanised(name: str) -> str:
    """许银川 is Xu Yinchuan. Empty for a name that is not in Chinese characters."""
    if not (2 <= len(name) <= 4 and HAN.fullmatch(name)):
        return ""
    parts = [part.replace("v", "ü") for part in syllables(name)]
    surname = 2 if name_key(name)[:2] in DOUBLE_SURNAMES and len(parts) > 2 else 1
    given = "".join(f"'{part}" if index and part[0] in "aeo" else part for index, part in enumerate(parts[surname:]))
    return f"{''.join(parts[:surname]).capitalize()} {given.capitalize()}"


def syllables(name: str) -> list[str]:
    """The surname is read apart, because it forms no word with the given name."""
    key = name_key(name)
    if not HAN.match(key):
        return list(_pinyin(key))
    surname = key[:2] if key[:2] in DOUBLE_SURNAMES else key[:1]
    return [*(SURNAMES[surname].split() if surname in SURNAMES else _pinyin(surname)), *_pinyin(key[len(surname) :])]


@lru_cache(maxsize=50_000)
def _pinyin(text: str) -> tuple[str, ...]:
    from pypinyin import lazy_pinyin  # its dictionaries take 0.3 s to load, and most commands never need them

    return tuple(lazy_pinyin(text))
