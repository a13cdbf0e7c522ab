"""Dates are read as people write them. One that could mean two days is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time

from dateutil import parser

from federation.core.findings import UnreadableError, error
from federation.core.tables.numbers import DIGITS, NUMERAL, numeral

ISO = re.compile(r"[12]\d{3}-\d\d-\d\d")
ZEROS = "〇零○◯OoΟ"  # 〇 is hard to type
CHINESE_DIGITS = str.maketrans(DIGITS + ZEROS, "123456789" + "0" * len(ZEROS))
PART = rf"[{ZEROS}]?({NUMERAL})"
CHINESE = re.compile(rf"([\d{DIGITS}{ZEROS}]+)\s*年\s*(?:{PART}\s*月\s*(?:{PART}\s*[日号號]?)?)?")
TIME_SUFFIX = re.compile(r"(?:T|,?\s+)\d{1,2}:\d\d[\d:.]*\s*(?:[AP]M)?\s*(?:Z|UTC|GMT)?(?:[+-][\d:]+)?$", re.IGNORECASE)
COMPACT = re.compile(r"^(\d{4})(\d\d)(\d\d)$")
YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
# dateutil fills a missing part from its default, so two defaults show that one is missing.
DEFAULTS = (datetime.combine(date(2000, 1, 1), time()), datetime.combine(date(2004, 3, 20), time()))


def read_date(text: str) -> date:
    if ISO.fullmatch(text):  # a register has tens of thousands of different ones
        with suppress(ValueError):
            return date.fromisoformat(text)
    plain = unicodedata.normalize("NFKC", text).strip()
    plain = CHINESE.sub(_in_digits, plain).strip()
    plain = COMPACT.sub(r"\1-\2-\3", TIME_SUFFIX.sub("", plain))
    plain = re.sub(r"(?<=\d)\s*[./]\s*(?=\d)", "-", plain).rstrip(".")
    if len(plain) > 40 or re.search(r"\d{5}", plain):
        raise UnreadableError(error("unreadable_date", text=text))
    year_first = bool(YEAR.match(plain))
    try:
        month_first, check = (parser.parse(plain, default=default, ignoretz=True).date() for default in DEFAULTS)
        day_first = parser.parse(plain, default=DEFAULTS[0], dayfirst=not year_first, ignoretz=True).date()
    except (ValueError, ArithmeticError) as cause:
        raise UnreadableError(error("unreadable_date", text=text)) from cause
    if month_first != check:
        raise UnreadableError(error("unreadable_date.incomplete", text=text))
    if str(month_first.year) not in YEAR.findall(plain):
        raise UnreadableError(error("unreadable_date.year", text=text))
    if month_first != day_first:
        raise UnreadableError(error("unreadable_date.ambiguous", text=text, one=str(day_first), other=str(month_first)))
    return month_first


def _in_digits(chinese: re.Match[str]) -> str:
    year, *parts = filter(None, chinese.groups())
    return "-".join([year.translate(CHINESE_DIGITS), *(str(numeral(part)) for part in parts)]) + " "
