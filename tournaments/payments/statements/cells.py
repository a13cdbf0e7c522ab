"""A statement's cells are read strictly: a ValueError says what is unclear."""

import re
import unicodedata
from datetime import UTC, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.findings import UnreadableError
from federation.core.names import name_key
from federation.core.tables.dates import read_date
from federation.core.wording import in_words

IN, OUT, NEITHER = 1, -1, 0
DIRECTIONS = {
    name_key(word): direction
    for direction, words in {
        IN: "收入 收 已收入 贷 贷方 贷Cr 来账 入账 转入 存入 进 C Cr credit income in +",
        OUT: "支出 支 已支出 借 借方 借Dr 往账 出账 转出 支取 出 付 D Dr debit expense out",
        NEITHER: "不计收支 不计入收支 中性交易 中性 其他 neutral",
    }.items()
    for word in words.split()
}
RECEIVED = {
    name_key(word)
    for word in [
        "已收钱",
        "已收款",
        "已存入零钱",
        "已存入零钱通",
        "已转入零钱通",
        "已存入经营账户",
        "已到账",
        "已入账",
        "已收入",
        "已领取",
        "已完成",
        "已转账",
        "交易成功",
        "交易完成",
        "支付成功",
        "收款成功",
        "转账成功",
        "入账成功",
        "充值成功",
        "充值完成",
        "成功",
        "完成",
        "正常",
        "success",
        "successful",
        "completed",
        "received",
    ]
}
NOT_RECEIVED = re.compile("关闭|失败|待|未|处理中|撤销|取消|过期|退还|退回|冲正|closed|failed|pending|cancel")
PART_REFUNDED = re.compile(r"已(?:部分)?退款\(?(¥?[\d,.]+元?)\)?")
ALL_REFUNDED = re.compile("已全额退款|全额退款|已退款|退款成功|refunded|fullyrefunded")
EMPTY = re.compile(r"[-/—–]*")
CURRENCY = re.compile(r"¥|元|cny|rmb|人民币", re.IGNORECASE)
NUMBER = re.compile(r"([+-]?)(\d{1,3}(?:,\d{3})+|\d{0,12})(?:\.(\d{1,2}|\d\d0{2,}))?")
CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d))?[.\d]*\s*([ap]m)?$", re.IGNORECASE)
COMPACT_CLOCK = re.compile(r"(^\d{8} ?|^|(?<=\d) )(\d\d)(\d\d)(\d\d)$")
# A spreadsheet that has lost its formats counts days. These are the years 2009 to 2064.
SERIAL, EXCEL_EPOCH = re.compile(r"[45]\d{4}(\.\d+)?"), datetime(1899, 12, 30, tzinfo=UTC)
ROUNDED = re.compile(r"\d(\.\d+)?e\+?\d\d", re.IGNORECASE)


def plain(text: str) -> str:
    """Exports guard their long numbers from Excel with a tab, a backtick, an apostrophe or a formula."""
    text = re.sub(r'^="(.*)"$', r"\1", text.strip()).lstrip("`'").strip()
    return "" if EMPTY.fullmatch(text) else text


def squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def read_fen(text: str) -> int:
    """1,234 is a thousand and more. 1.234 and 12,34 could be either, and are refused."""
    if not text:
        return 0
    number = CURRENCY.sub("", squeezed(text)).replace("−", "-")
    found = NUMBER.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", number))
    if not (found and (found[2] or found[3])):
        raise ValueError(_("“%s” is not an amount of yuan like 1234.50.") % text)
    fen = int(found[2].replace(",", "") or 0) * 100 + int((found[3] or "").ljust(2, "0")[:2])
    return -fen if found[1] == "-" else fen


def read_direction(text: str) -> int:
    if text and name_key(text) not in DIRECTIONS:
        raise ValueError(_("It isn't clear whether “%s” means money in or out.") % text)
    return DIRECTIONS[name_key(text)] if text else NEITHER


def read_moment(day: str, clock: str) -> datetime:
    """The column of the time may hold a whole date too, and then it is the more exact."""
    if SERIAL.fullmatch(day):
        day = f"{EXCEL_EPOCH + timedelta(seconds=round(float(day) * 86_400)):%Y-%m-%d %H:%M:%S}"
    day, clock = (COMPACT_CLOCK.sub(r"\1 \2:\3:\4", unicodedata.normalize("NFKC", each)) for each in (day, clock))
    found = CLOCK.search(clock) or CLOCK.search(day)
    dated = CLOCK.sub("", clock).strip(" T,")
    try:
        read = read_date(dated if len(dated) > 7 else CLOCK.sub("", day).strip(" T,"))
    except UnreadableError as fault:
        raise ValueError(in_words(fault.finding)) from fault
    hour, minute, second = (int(part or 0) for part in found.groups()[:3]) if found else (0, 0, 0)
    if found and found[4]:
        hour = hour % 12 + 12 * (found[4].lower() == "pm")
    if hour > 23 or minute > 59 or second > 59 or not 2000 <= read.year < 2200:
        raise ValueError(_("“%s” is not the time of a payment.") % f"{day} {clock}".strip())
    return datetime.combine(read, time(hour, minute, second), timezone.get_default_timezone())


def read_reference(text: str) -> str:
    if ROUNDED.fullmatch(text):
        message = _("A spreadsheet has rounded the reference to “%s”. Use the file as it was downloaded.")
        raise ValueError(message % text)
    return text if text.strip("0") else ""


def read_refund(status: str, amount: int) -> int | None:
    """A status tells how much of the amount has gone back. With None, the money never came."""
    key = name_key(status)
    if part := PART_REFUNDED.fullmatch(squeezed(status)):
        return read_fen(part[1])
    if ALL_REFUNDED.fullmatch(key):
        return amount
    if key in RECEIVED:
        return 0
    if NOT_RECEIVED.search(key) and "退款" not in key:
        return None
    raise ValueError(_("It isn't clear from the status “%s” how much was received.") % status)
