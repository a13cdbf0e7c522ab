from datetime import date
from decimal import Decimal

import pytest

from federation.core.findings import UnreadableError
from federation.core.tables.dates import read_date
from federation.core.tables.headers import header_key
from federation.core.tables.numbers import read_decimal, read_int


def refusal(read, text):
    with pytest.raises(UnreadableError) as raised:
        read(text)
    assert raised.value.finding.args["text"] == text
    return raised.value.finding.key.partition(".")[2]


@pytest.mark.parametrize(
    "text",
    [
        "2024-05-02", "2024/5/2", "2024.05.02", "2024年5月2日", "２０２４ 年 ５ 月 ２ 号", "20240502", "2 May 2024",
        "May 2nd, 2024", "02-May-2024", "2024-05-02 23:30:00", "2024-05-02T23:30:00+08:00", "2024年5月2日 9:00",
    ],
)  # fmt: skip
def test_dates(text):
    assert read_date(text) == date(2024, 5, 2)


def test_day_and_month_where_only_one_order_fits():
    assert read_date("25.02.2011") == read_date("2/25/2011") == date(2011, 2, 25)
    assert read_date("03/03/2011") == date(2011, 3, 3)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("01/02/2024", "ambiguous"), ("11.09.26", "year"), ("24年5月2日", "year"), ("2024-05", "incomplete"),
        ("2024年5月", "incomplete"), ("1980", "incomplete"), ("May 2", "incomplete"), ("2024-02-30", ""),
        ("2024-13-02", ""), ("45414", ""), ("", ""), ("soon", ""),
    ],
)  # fmt: skip
def test_doubtful_dates(text, why):
    assert refusal(read_date, text) == why


@pytest.mark.parametrize("text", ["2500", "２５００", "2500.0", "2500,00", "2,500", "2 500", "2.5E+03", " +2500 "])
def test_whole_numbers(text):
    assert read_int(text) == 2500


def test_decimals():
    assert {read_decimal(text) for text in ("4.5", "4,5", "4½", "4 1/2", "４．５")} == {Decimal("4.5")}
    assert [read_decimal("½"), read_decimal("−½")] == [Decimal("0.5"), Decimal("-0.5")]


def test_doubtful_numbers():
    texts = ("2500.7", "2.000", "9" * 5000, "NaN", "inf", "1e9", "")
    assert [refusal(read_int, text) for text in texts] == ["fraction", "ambiguous", "huge", "", "", "", ""]
    assert refusal(read_decimal, "2,500") == "ambiguous"


def test_header_keys():
    assert {header_key(text) for text in ("Red_Unit", "RED UNIT *", "red.unit (optional)", "red-unit:")} == {"redunit"}
    assert header_key("單　位（必填）*") == "单位"
    assert header_key("(ID)") == "(id)"
