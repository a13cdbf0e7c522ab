"""Numbers are read as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

from federation.core.findings import UnreadableError, error

LARGEST = 2**31 - 1  # what an integer column holds
DIGITS = "一二三四五六七八九"
NUMERAL = rf"[0-9]{{1,4}}|[{DIGITS}]?十[{DIGITS}]?|[{DIGITS}]"
LOOKALIKES = str.maketrans("⁄−–", "/--")
PLAIN = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:[eE][+-][0-9]{2})?")
HALF = re.compile(r"([+-]?)(?:([0-9]+) +)? *1/2")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[, '][0-9]{3})+(?:\.[0-9]{1,20})?")
THOUSANDS_OR_FRACTION = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")


def numeral(text: str) -> int:
    if text.isdigit():
        return int(text)
    tens, ten, ones = text.rpartition("十")
    return (10 * (DIGITS.index(tens) + 1) if ten else 0) + (DIGITS.index(ones) + 1 if ones else 0)


def read_int(text: str) -> int:
    if len(text) < 10 and text.isascii() and text.isdigit():
        return int(text)
    plain = _plain(text)
    if (doubtful := THOUSANDS_OR_FRACTION.fullmatch(plain)) and doubtful[1] == ".":
        raise UnreadableError(error("unreadable_number.ambiguous", text=text))
    number = _number(plain, text)
    if number != int(number):
        raise UnreadableError(error("unreadable_number.fraction", text=text))
    return int(number)


def read_decimal(text: str) -> Decimal:
    plain = _plain(text)
    if (doubtful := THOUSANDS_OR_FRACTION.fullmatch(plain)) and doubtful[1] == ",":
        raise UnreadableError(error("unreadable_number.ambiguous", text=text))
    return _number(plain, text)


def read_percent(text: str) -> Decimal:
    """76%, 76 and a spreadsheet's 0.76 all give 76."""
    plain = _plain(text)
    number = read_decimal(plain.removesuffix("%"))
    percent = number if plain.endswith("%") or number > 1 else number * 100
    return Decimal(f"{round(percent, 2).normalize():f}")  # a spreadsheet stores 57% as 0.5699999999999999


def _plain(text: str) -> str:
    # A space keeps "4½" from becoming "41/2".
    return unicodedata.normalize("NFKC", text.replace("½", " ½")).translate(LOOKALIKES).strip()


def _number(plain: str, text: str) -> Decimal:
    if GROUPED.fullmatch(plain):
        number = Decimal(re.sub(r"[, ']", "", plain))
    elif PLAIN.fullmatch(plain):
        number = Decimal(plain.replace(",", "."))
    elif half := HALF.fullmatch(plain):
        number = Decimal(f"{half[1]}{half[2] or 0}.5")
    else:
        raise UnreadableError(error("unreadable_number", text=text))
    if number.copy_abs() > LARGEST:
        raise UnreadableError(error("unreadable_number.huge", text=text))
    return number
