"""Names that are written differently compare equal by their keys, or by their pinyin."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, product

from opencc import OpenCC

from federation.core.findings import UnreadableError, error
from federation.core.tables.controls import without_controls

# As surnames, these are read differently from the everyday word.
SURNAMES = {
    "曾": "zeng", "单": "shan", "解": "xie", "仇": "qiu", "区": "ou", "朴": "piao", "查": "zha", "盖": "ge",
    "乐": "yue", "缪": "miao", "覃": "qin", "翟": "zhai", "召": "shao", "种": "chong", "卜": "bu", "都": "du",
    "薄": "bo", "阚": "kan", "长": "chang", "重": "chong", "秘": "bi", "折": "she", "员": "yun", "句": "gou",
    "能": "nai", "粘": "nian", "乜": "nie", "祭": "zhai", "佴": "nai", "藏": "zang", "郇": "xun", "隗": "wei",
    "尉迟": "yu chi", "长孙": "zhang sun", "万俟": "mo qi", "澹台": "tan tai", "单于": "chan yu",
}  # fmt: skip
DOUBLE_SURNAMES = {
    "欧阳", "司马", "上官", "诸葛", "东方", "皇甫", "尉迟", "公孙", "慕容", "令狐", "夏侯", "司徒", "宇文", "端木",
    "长孙", "万俟", "澹台", "单于",
}  # fmt: skip
# And these in a given name.
GIVEN_NAMES = {
    "长": "chang", "曾": "zeng", "都": "du", "晟": "sheng", "率": "shuai", "泊": "bo", "珩": "heng", "还": "huan",
    "了": "liao", "仔": "zi", "薄": "bo", "卜": "bu",
}  # fmt: skip
# Only the bearer knows which of these is meant, so a search tries them all.
LIKELY_READINGS = {
    "长": "chang zhang", "乐": "le yue", "朝": "chao zhao", "重": "zhong chong", "行": "xing hang", "茜": "qian xi",
    "蔚": "wei yu", "柏": "bai bo", "晟": "sheng cheng", "莘": "shen xin", "隽": "jun juan", "劲": "jin jing",
    "传": "chuan zhuan", "盛": "sheng cheng", "娜": "na nuo", "纶": "lun guan", "栎": "li yue", "炅": "jiong gui",
    "盖": "ge gai", "区": "ou qu", "缪": "miao mou", "尉": "wei yu", "牟": "mou mu", "谌": "chen shen",
    "宓": "mi fu", "郗": "xi chi", "黑": "hei he", "繁": "fan po", "召": "shao zhao", "单": "shan dan",
    "沉": "shen chen", "干": "gan qian",
}  # fmt: skip
SEVERAL_READINGS = re.compile("[{}]".format("".join([*SURNAMES, *GIVEN_NAMES, *LIKELY_READINGS])))
# A key takes these for Traditional forms of 干 and 沉, which in a name they are not. The variants have no pinyin.
READ_AS = str.maketrans({"乾": "钱", "沈": "审", "𠮷": "吉", "𡈽": "土"})
# Letters that Unicode doesn't take apart into a plain one and an accent.
PLAIN_LETTERS = str.maketrans({"đ": "d", "ø": "o", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe"} | dict.fromkeys("-'’"))
MAX_READINGS = 32
HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]+")
# These are Chinese characters and punctuation. Korean and kana names keep their spaces.
CHINESE = r"[\u2e80-\u303f\u30fb\u3400-\u9fff\ue000-\ufaff\uff01-\uff20\U00020000-\U0003ffff]"
PADDING = re.compile(f"(?<={CHINESE}) (?={CHINESE})")
WRAPPED = re.compile(
    r"(\*{1,3}|_{1,3}|`|'{2,3})(?P<stressed>[^*]*[^\W_][^*]*?)\1|\[(?P<linked>[^\[\]]+)\]\(\S*\)|\[\[(?P<wiki>[^\[\]|]+)\]\]"
)
LONGEST_WRAPPED = 300
SCHOOL_WORDS = re.compile(r"小学|中学|学校|幼儿园|[附实][小中]|[一二三四五六七八九十][小中]$|school|kindergarten")
MARKUP = re.compile(r"~~|\*\*\w[^*]*\*\*|\]\(|\[\[|</?(?:a|b|i|u|s|br|del|em|strong|span|font|sup)\b[^<>]*>|&#?\w+;")
UNIT_SUFFIX = re.compile(r"(?<=..)(省|市|(壮族|回族|维吾尔)?自治区)?(象棋队|代表队|队)?$")


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """The result is the same for Traditional and Simplified characters, any letter case, and padding (许　银川)."""
    letters = re.sub(r"[\s\u200b-\u200d\ufeff·•・.,]", "", unicodedata.normalize("NFKC", name))
    return str(_simplifier().convert(letters)).casefold()


def latin_key(name: str) -> str:
    """The result is the same for Nguyễn and Nguyen."""
    if name.isascii() and name.isalpha():  # as nearly all pinyin is
        return name.lower()
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def unit_key(name: str) -> str:
    """The result is the same for 广东, 廣東省 and 广东队."""
    return UNIT_SUFFIX.sub("", name_key(name), count=1)


def tidy(name: str) -> str:
    """It returns a name as it is stored: no padding between Chinese characters, single spaces elsewhere, and no
    emphasis or link around it."""
    name = " ".join(without_controls(name).split())
    while len(name) < LONGEST_WRAPPED and (wrapped := WRAPPED.fullmatch(name)):
        name = (wrapped["stressed"] or wrapped["linked"] or wrapped["wiki"]).strip()
    return PADDING.sub("", name)


def has_markup(name: str) -> bool:
    """It finds the marks that `tidy` leaves, since they may mean something: ~~孟岚~~ may have withdrawn."""
    return bool(MARKUP.search(name))


def read_name(text: str) -> str:
    if has_markup(name := tidy(text)):
        raise UnreadableError(error("markup_in_name", text=text))
    return name


def romanised(name: str) -> str:
    """许银川 is Xu Yinchuan. Empty for a name that is not in Chinese characters, or has one of unknown reading."""
    if not (2 <= len(name) <= 4 and HAN.fullmatch(name)):
        return ""
    parts = [part.replace("v", "ü") for part in syllables(name)]
    if HAN.search("".join(parts)):
        return ""
    surname = 2 if name_key(name)[:2] in DOUBLE_SURNAMES and len(parts) > 2 else 1
    given = "".join(f"'{part}" if index and part[0] in "aeo" else part for index, part in enumerate(parts[surname:]))
    return f"{''.join(parts[:surname]).capitalize()} {given.capitalize()}"


def syllables(name: str) -> list[str]:
    """The surname is read apart, because it forms no word with the given name."""
    return _syllables(name_key(name.translate(READ_AS)))


def other_spellings(key: str) -> set[str]:
    """It returns what else one may type for the name with this key: the pinyin and initials of each likely reading."""
    if not HAN.fullmatch(key) or len(usual := _syllables(key)) != len(key):
        return set()
    choices = []
    for character, syllable in zip(key, usual, strict=True):
        readings = [syllable, *LIKELY_READINGS.get(character, "").split()]
        if SEVERAL_READINGS.match(character):
            readings += _pinyin(character)  # a stranger reads the everyday word
        # Keyboards write ü as v, and passports as u or yu.
        choices.append(dict.fromkeys(each.replace("v", u) for each in readings for u in ("v", "u", "ü", "yu")))
    found = {spelling for parts in islice(product(*choices), MAX_READINGS) for spelling in _spellings(parts)}
    return found - _spellings(usual)


def _spellings(parts: Sequence[str]) -> set[str]:
    return {"".join(parts), "".join(part[0] for part in parts)}


def _syllables(key: str) -> list[str]:
    if not HAN.match(key):
        return list(_pinyin(key))
    surname = key[:2] if key[:2] in DOUBLE_SURNAMES else key[:1]
    given = key[len(surname) :]
    parts = list(_pinyin(given))
    if len(parts) == len(given):
        parts = [GIVEN_NAMES.get(character, part) for character, part in zip(given, parts, strict=True)]
    return [*(SURNAMES[surname].split() if surname in SURNAMES else _pinyin(surname)), *parts]


@lru_cache(maxsize=50_000)
def _pinyin(text: str) -> tuple[str, ...]:
    from pypinyin import lazy_pinyin  # its dictionaries take 0.3 s to load, and most commands never need them

    return tuple(lazy_pinyin(text))


def fits_search(key: str, name: str) -> bool:
    """`key` is the `name_key` of what was typed: a part of the name, the beginning of its pinyin, or its initials."""
    sounds = syllables(name) if key.isascii() else ()
    return key in name_key(name) or "".join(sounds).startswith(key) or "".join(sound[:1] for sound in sounds) == key
