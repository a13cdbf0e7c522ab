"""These are the headings of WeChat Pay's, Alipay's and banks' statements. Of several in one file, the first wins."""

import re
import unicodedata
from collections.abc import Sequence

from federation.core.names import name_key

TEXTS = (
    "付款方留言 留言 附言 交易附言 转账附言 用途 商品 商品说明 商品名称 备注 交易备注 客户摘要 摘要 交易摘要 "
    "交易详情 业务摘要 说明 message remark remarks memo description details note summary"
)
SPELLINGS = {
    "day": (
        "交易日期 交易日 记账日期 记账日 入账日期 日期 交易创建时间 交易时间 发生时间 入账时间 记账时间 付款时间 "
        "支付时间 收款时间 创建时间 时间 day date transactiondate transactiontime"
    ),
    "time": ("付款时间 交易时间 记账时间 入账时间 时间 time"),
    "credit": (
        "记账金额(收入) 交易金额(收入) 贷方发生额(收入) 贷方金额(收入) 收入金额 收入 贷方发生额 贷方金额 贷方 "
        "存入金额 存入 转入金额 收款金额 汇入金额 credit creditamount deposit deposits moneyin"
    ),
    "debit": (
        "记账金额(支出) 交易金额(支出) 借方发生额(支取) 借方发生额(支出) 借方金额(支出) 支出金额 支出 借方发生额 "
        "借方金额 借方 支取金额 支取 转出金额 付款金额 汇出金额 debit debitamount withdrawal withdrawals moneyout"
    ),
    "amount": ("金额 交易金额 发生额 发生金额 收支金额 收/支金额 收入/支出金额 记账金额 amount transactionamount"),
    "direction": (
        "收/支 收支 收支类型 收支方向 收支标志 收入/支出 借贷标志 借贷标识 借贷方向 借贷 借/贷 借贷状态 direction "
        "income/expense"
    ),
    "status": ("当前状态 交易状态 状态 status currentstatus"),
    "refunded": ("成功退款 退款金额 已退款金额 refunded"),
    "reference": (
        "交易单号 交易订单号 交易号 支付宝交易号 微信支付业务单号 业务流水号 交易流水号 账户明细编号-交易流水号 "
        "银行流水号 流水号 账务流水号 交易参考号 日志号 reference transactionid"
    ),
    "payer": (
        "交易对方 对方户名 对方账户名 对方账户名称 对方名称 对方单位 对方单位名称 对方姓名 付款人名称 付款人 "
        "付款方 收(付)方名称 对手信息 对方账号与户名 对方账号 payer counterparty"
    ),
    "category": ("交易类型 交易分类 业务类型 交易名称 类型 category kind type transactiontype"),
    "balance": ("余额 账户余额 本次余额 联机余额 交易后余额 balance"),
    "currency": ("记账币种 币种 币别 货币 交易货币 交易币种 currency"),
    "message": TEXTS,
    "remark": TEXTS,
    "summary": TEXTS,
}
# A unit of yuan says nothing, whereas (收入) and (万元) do. Some banks add an English heading in brackets.
NOISE = re.compile(r"\([+-]?(元|人民币|人民币元|cny|rmb|yuan|¥)\)|/元$|(?<=.)\[.*\]|[\s*:_]")
FIGURE = re.compile(r"[¥￥+-]*\d[\d,.:/ -]*元?")


def _key(heading: str) -> str:
    return name_key(NOISE.sub("", unicodedata.normalize("NFKC", heading[:200]).lower()))


KEYS = {name: [_key(each) for each in spellings.split()] for name, spellings in SPELLINGS.items()}
ALL_KEYS = {key for keys in KEYS.values() for key in keys}
OWN_HEADINGS = {
    "wechat": {"交易单号", "微信支付业务单号"},
    "alipay": {"交易订单号", "商家订单号", "支付宝交易号", "账务流水号"},
}
# Of two columns with one of these headings, neither can be preferred.
DECISIVE = ("day", "credit", "debit", "amount", "direction", "status")


def source_of(headings: Sequence[str]) -> str:
    """It gives "wechat", "alipay" or "bank"."""
    keys = set(map(_key, headings))
    return next((source for source, own in OWN_HEADINGS.items() if keys & own), "bank")


def names_for(headings: Sequence[str]) -> list[str]:
    keys, names = [_key(each) for each in headings], [""] * len(headings)
    # A row of the table, or a total above it, may have a word like 收入 too.
    if ALL_KEYS.isdisjoint(keys) or any(map(FIGURE.fullmatch, headings)):
        return names
    for name, spellings in KEYS.items():
        free = [key if not taken else "" for key, taken in zip(keys, names, strict=True)]
        if best := next((key for key in spellings if key in free), None):
            for index in [n for n, key in enumerate(free) if key == best][: None if name in DECISIVE else 1]:
                names[index] = name
    return names
