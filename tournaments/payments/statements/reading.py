"""A statement is read for the money that came in and did not go back. This needs no database."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import compress, pairwise

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.core.errors import RefusalError
from federation.core.money import with_symbol
from federation.core.names import name_key
from federation.imports.columns import Column
from federation.imports.importer import NOT_READ, TableResource
from federation.imports.rows import Row
from tournaments.payments.statements import cells
from tournaments.payments.statements.cells import IN, OUT
from tournaments.payments.statements.headings import names_for, source_of

TEXTS = ("message", "remark", "summary")
YUAN = {name_key(each) for each in ("", "人民币", "人民币元", "CNY", "RMB", "156", "元", "¥")}
FOOTER = re.compile(r"#.|-{5}|.{0,6}(合计|总计|小计|汇总)|(期初|期末|上期)余额|承前|totals?$", re.IGNORECASE)
# The kind of a row that takes an earlier one back. A payer's own words are never searched for these.
GOES_BACK = re.compile("退款|退回|退还|退汇|退货|冲正|冲账|撤销|refund|reversal", re.IGNORECASE)
BANK_GOES_BACK = re.compile(r"(消费|快捷|网上|交易|转账|汇款)*(退款|退货|退汇|冲正|冲账)")
REFUND_SUFFIX = re.compile(r"[_*].*")


@dataclass
class Income:
    reference: str
    paid_at: datetime
    gross: int
    refunded: int
    payer: str
    message: str
    fingerprint: str = ""  # the same in every statement that has this payment

    @property
    def amount(self) -> int:
        return self.gross - self.refunded


def _column(label: object, heading: str) -> Column:
    """Its text is read later, and only in the rows that matter."""
    return Column(label, (heading,), str)


class Statement(TableResource):
    day = _column(_("Date"), "交易日期")
    time = _column(_("Time of day"), "交易时间")
    direction = _column(_("In or out"), "收/支")
    amount = _column(_("Amount"), "金额")
    credit = _column(_("Money in"), "收入")
    debit = _column(_("Money out"), "支出")
    payer = _column(_("Payer"), "对方户名")
    message = _column(_("Payer’s message"), "附言")
    remark = _column(_("Second message"), "备注")
    summary = _column(_("Third message"), "摘要")
    reference = _column(_("Reference"), "交易流水号")
    status = _column(_("State"), "交易状态")
    refunded = _column(_("Refunded"), "退款金额")
    category = _column(_("Kind"), "交易类型")
    balance = _column(_("Account balance"), "余额")
    currency = _column(_("Currency"), "币种")

    one_of = ("amount", "credit")
    example = (
        {"day": "2027-03-09", "credit": "180.00", "payer": "纪长风", "message": "KM3HT7 纪云舒", "reference": "A0301"},
        {"day": "2027-03-10", "debit": "36.00", "payer": "文印店", "message": "打印", "reference": "A0302"},
    )
    source = "bank"
    is_all_received = False  # The user says so of a file that doesn't tell money in from money out.

    def example_rows(self, language: str) -> Iterator[list[str]]:
        """No statement has all of the columns."""
        is_used = [any(name in row for row in self.example) for name in self.fields]
        return (list(compress(row, is_used)) for row in super().example_rows(language))

    def guess(self, text: str) -> str:
        """A column of figures could be money in, money out or the balance, so none is guessed at."""
        return NOT_READ

    def name_columns(self, headings: Sequence[str], known: list[str]) -> list[str]:
        names = names_for(headings)
        if "day" in names:
            self.source = source_of(headings)
        return names

    def reason_to_leave_out(self, filled: Sequence[str]) -> str:
        if FOOTER.match(filled[0]) and not any(each in ("收入", "贷") for each in filled):
            return gettext("It was taken for a note or a total.")
        if len(filled) == 1 and not re.match(r"\d{4}", filled[0]):
            return gettext("It was taken for a note or a total.")
        # WeChat leaves the commas in a shop's name unquoted, which shifts the columns.
        if "收入" not in filled and any(a == "支出" and b.startswith(("¥", "￥")) for a, b in pairwise(filled)):
            return gettext("It is not money received.")
        return ""

    def prepare(self, rows: Sequence[Row]) -> None:
        """Each row that is left has its `Income` as its instance. So has one that was refunded in full."""
        for row in rows:
            row.cells = {name: cells.plain(text) for name, text in row.cells.items()}
        if any("day" not in row.cells for row in rows):
            raise RefusalError(gettext("The file lacks these columns: %s.") % self.columns["day"].heading)
        self._require_directions([row for row in rows if not _stated_direction(row)])
        going_back = []
        for row in rows:
            try:
                if (amount := _signed_amount(row)) > 0:
                    _read_income(row, amount)
                else:
                    going_back += [(row, -amount)] if amount else []
                    row.leave_out(gettext("It is not money received."))
            except ValueError as fault:
                row.refuse(str(fault))
        received = [row for row in rows if row.instance]
        _tell_apart(received)
        _subtract_refunds([row for row in received if row.is_usable], going_back)
        for row in received:
            if row.is_usable and row.instance.amount <= 0:
                row.leave_out(gettext("It was refunded in full."))

    def _require_directions(self, rows: Sequence[Row]) -> None:
        """Amounts with no sign and no word for their direction could as well be spending."""
        is_signed = any(re.search(r"^\D*[-+−(]", cells.squeezed(row.cells["amount"])) for row in rows)
        if rows and not (is_signed or self.is_all_received or _balance_only_rises(rows)):
            raise RefusalError(
                gettext(
                    "The file doesn't tell money in from money out: it has no column such as 收/支, and no amount has "
                    "a sign. Choose that column, or say that every row is money received."
                )
            )

    def describe(self, row: Row) -> Iterator[str]:
        income = row.instance
        facts = (with_symbol(income.amount), f"{income.paid_at:%Y-%m-%d}", income.payer, income.message)
        return filter(None, facts)


def _stated_direction(row: Row) -> bool:
    return (
        "credit" in row.cells or "direction" in row.cells or name_key(row.cells.get("category", "")) in cells.DIRECTIONS
    )


def _signed_amount(row: Row) -> int:
    """It is positive for money in, and 0 for a move between the holder's own accounts."""
    texts = row.cells
    if "credit" in texts:
        credit, debit = cells.read_fen(texts["credit"]), cells.read_fen(texts.get("debit", ""))
        if credit and debit:
            raise ValueError(gettext("The row has both money in and money out, so its columns may have shifted."))
        if "debit" in texts and not (texts["credit"] or texts["debit"]):
            raise ValueError(gettext("The row has no amount."))
        return credit or -abs(debit)
    if not texts["amount"]:
        raise ValueError(gettext("The row has no amount."))
    if not _stated_direction(row):
        return cells.read_fen(texts["amount"])
    direction = cells.read_direction(texts.get("direction", texts.get("category", "")))
    if direction == IN:
        return cells.read_fen(texts["amount"])
    # Alipay lists the refund of a payment as neither in nor out.
    return -abs(cells.read_fen(texts["amount"])) if direction == OUT or _goes_back(row) else 0


def _goes_back(row: Row) -> bool:
    kind, status = (name_key(row.cells.get(name, "")) for name in ("category", "status"))
    if GOES_BACK.search(kind) or status == "退款成功":
        return True
    return not status and any(BANK_GOES_BACK.fullmatch(row.cells.get(name, "")) for name in TEXTS)


def _read_income(row: Row, amount: int) -> None:
    texts = row.cells
    if _goes_back(row):
        return row.leave_out(gettext("It is a refund, not a payment."))
    if name_key(texts.get("currency", "")) not in YUAN:
        raise ValueError(gettext("The amount is in %s, not in yuan.") % texts["currency"])
    stated, status = abs(cells.read_fen(texts.get("refunded", ""))), texts.get("status")
    refunded = 0 if status is None or (stated and "退款" in status) else cells.read_refund(status, amount)
    if refunded is None:
        return row.leave_out(gettext("The money did not arrive: %s.") % status)
    if not (texts["day"] or texts.get("time")):
        raise ValueError(gettext("The row has no date."))
    row.instance = Income(
        reference=cells.read_reference(texts.get("reference", "")),
        paid_at=cells.read_moment(texts["day"], texts.get("time", "")),
        gross=amount,
        refunded=max(refunded, stated),
        payer=texts.get("payer", ""),
        message=" ".join(dict.fromkeys(filter(None, map(texts.get, TEXTS)))),
    )
    return None


def _tell_apart(rows: Sequence[Row]) -> None:
    """A bank's references are short, and may recur. Rows without one are told by all that they say, and by order."""
    seen: Counter[object] = Counter()
    copies = set()
    for row in rows:
        income = row.instance
        if income.reference and tuple(row.cells.items()) in copies:
            row.leave_out(gettext("It repeats an earlier row."))
            continue
        copies.add(tuple(row.cells.items()))
        said = income.reference or (f"{income.paid_at:%H:%M}", income.payer, income.message)
        seen[facts := (said, f"{income.paid_at:%Y-%m-%d}", income.gross)] += 1
        income.fingerprint = hashlib.sha256(repr((facts, seen[facts])).encode()).hexdigest()


def _subtract_refunds(received: Sequence[Row], going_back: Sequence[tuple[Row, int]]) -> None:
    """Alipay's refund bears the payment's reference with a suffix. A bank's reversal has its payer and amount."""
    by_reference = {row.instance.reference: row.instance for row in received if row.instance.reference}
    by_payer = defaultdict(list)
    for row in received:
        by_payer[row.instance.payer, row.instance.gross].append(row.instance)
    totals: Counter[str] = Counter()
    for row, amount in going_back:
        status = row.cells.get("status")
        is_negative = _is_negative_income(row)
        if not (is_negative or _goes_back(row)) or (status and cells.NOT_RECEIVED.search(status)):
            continue
        if income := by_reference.get(REFUND_SUFFIX.sub("", row.cells.get("reference", ""))):
            totals[income.reference] += amount
            income.refunded = max(income.refunded, totals[income.reference])
        elif status is None:
            same = [each for each in by_payer[row.cells.get("payer", ""), amount] if not each.refunded]
            if same:
                same[0].refunded = amount
            elif is_negative:
                row.refuse(gettext("It takes back money received, but it isn't clear which payment."))


def _is_negative_income(row: Row) -> bool:
    """The row's money went out, though it stands as money in."""
    is_in = cells.DIRECTIONS.get(name_key(row.cells.get("direction", ""))) == IN
    return is_in or cells.read_fen(row.cells.get("credit", "")) < 0


def _balance_only_rises(rows: Sequence[Row]) -> bool:
    with suppress(ValueError, KeyError):
        first, last = (cells.read_moment(row.cells["day"], row.cells.get("time", "")) for row in (rows[0], rows[-1]))
        figures = [(cells.read_fen(row.cells["amount"]), cells.read_fen(row.cells["balance"])) for row in rows]
        steps = pairwise(figures if first < last else reversed(figures))
        return first != last and all(after - before == amount for (_each, before), (amount, after) in steps)
    return False
