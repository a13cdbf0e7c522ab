import csv
import io
from datetime import datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from openpyxl import Workbook

from federation.imports.models import Upload
from tests.forms import form_on
from tests.importing import confirm, preview_of
from tournaments.payments.codes import codes_in
from tournaments.payments.models import Payment
from tournaments.payments.statements.reading import Statement

WECHAT = "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注\n"
ALIPAY = "交易时间,交易分类,交易对方,对方账号,商品说明,收/支,金额,收/付款方式,交易状态,交易订单号,商家订单号,备注,\n"
# Each shows that 长风 paid ¥1,180.50 on 9 March, and nothing else that stayed.
STATEMENTS = {
    "wechat": "微信支付账单明细\n收入：3笔 1.00元\n注：\n1. 充值/提现，将计入中性交易\n-----微信支付账单明细列表-----\n"
    + WECHAT
    + "2027-03-09 20:41:07,转账,长风,转账备注:退款后重交,收入,¥1200.50,/,已退款(￥20.00),`R1\t,/\t,/\n"
    "2027-03-09 21:00:00,转账-退款,长风,/,支出,¥20.00,零钱,已退款(￥20.00),R2,/,/\n"
    "2027-03-10 08:00:00,商户消费,面,饭,店,午餐,支出,¥36.00,零钱,支付成功,R3,/,/\n"
    "2027-03-10 09:00:00,某店-退款,某店,/,收入,¥50.00,零钱,已退款￥5.00,R4,/,/\n"
    "2027-03-10 09:30:00,转账,素心,/,收入,¥50.00,/,已退还,R5,/,/\n"
    "2027-03-11 12:00:00,零钱提现,银行,/,/,¥2000.00,银行,提现已到账,R6,/,服务费¥2.00\n",
    "alipay": ALIPAY + "2027-03-10 10:00:00,退款,长风,/,退款-收款,不计收支,19.50,,退款成功,R1_77\t,\t,,\n"
    "2027-03-09 19:12:40,收入,长风,138,收款,收入,1200.00,,交易成功,R1\t,\t,,\n"
    "2027-03-09 19:13:00,收入,素心,138,收款,收入,180.00,,等待对方付款,R2\t,\t,,\n"
    "2027-03-09 19:14:00,投资理财,余额宝,/,收益,不计收支,0.10,,交易成功,R3\t,\t,,\n",
    "old alipay": "支付宝交易记录明细查询\n账号:[a@example.com]\n"
    "交易号 ,商家订单号 ,交易创建时间 ,付款时间 ,类型 ,"
    "交易对方 ,商品名称 ,金额（元） ,收/支 ,交易状态 ,成功退款（元） ,备注 ,\n"
    "R1\t,\t,2027-03-08 23:59:50 ,2027-03-09 00:00:10 ,"
    "即时到账交易 ,长风 ,收款 ,1200.50 ,收入 ,交易成功 ,20.00 , ,\n"
    "R2\t,\t,2027-03-09 05:00:00 , ,即时到账交易 ,基金 ,转入 ,9.00 , ,交易成功 ,0.00 , ,\n"
    "----------\n共2笔记录\n已收入:1笔,0.01元\n导出时间:[2027-03-31 14:34:22]    用户:某\n",
    "two columns": "收入,1180.50,支出,36.00\n账号,交易时间,"
    "借方发生额（支取）,贷方发生额（收入）,币种,对方户名,记账日期,摘要,账户明细编号-交易流水号\n"
    '44,20270309 18:20:01,0.00,"1,180.50",人民币,长风,20270310,电子汇入,R1\n'
    "44,20270310 08:00:00,36.00,0.00,人民币,文印店,20270310,转账,R2\n"
    "44,20270310 09:00:00,0.00,70.00,人民币,素心,20270310,电子汇入,R3\n"
    "44,20270310 09:05:00,0.00,-70.00,人民币,素心,20270310,电子汇入,R4\n",
    "hints": "交易日期,摘要,交易金额(收入),交易金额(支出),记账金额(收入),记账金额(支出),对方户名\n"
    '2027-03-09,他行汇入,-,-,"1,180.50",,长风\n'
    "2027-03-10,消费,-,-,,13.40,某店\n2027-03-10,退款,-,-,1.04,,某店\n"
    '人民币合计,,,,"1,181.54",13.40,\n',
    "signed": "交易日期,交易时间,交易金额,对手信息,日 志 号\n"
    "20270309,123456,+1180.50,长风,R1\n20270310,,-10.00,某店,000\n",
    "flag": "交易日期,借贷,交易金额,对方户名\n46455.9,贷 Cr,1180.5,长风\n2027/3/10,借 Dr,3.21,某店\nTotal,,9,0\n",
}


@pytest.fixture
def read_payments(tmp_path):
    def read(data, *flags):
        path, out = tmp_path / "statement", io.StringIO()
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        call_command("read_payments", path, *flags, stdout=out, stderr=io.StringIO())
        return [tuple(row[:4]) for row in csv.reader(out.getvalue().splitlines())][1:]

    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030"])
@pytest.mark.parametrize("name", STATEMENTS)
def test_only_money_that_came_and_stayed_is_read(read_payments, name, encoding):
    reference = "" if name in ("hints", "flag") else "R1"
    assert read_payments(STATEMENTS[name].encode(encoding)) == [(reference, "2027-03-09", "1180.50", "长风")]


@pytest.mark.slow
def test_a_workbook_has_real_dates_and_numbers(read_payments):
    book, file = Workbook(), io.BytesIO()
    paid = [
        datetime.fromisoformat("2027-03-09 23:41:07"),
        "二维码收款",
        "长风",
        "/",
        "收入",
        190.93,
        "/",
        "已收钱",
        "1" * 32,
        "/",
        "/",
    ]
    for row in (["微信支付账单明细"], [], WECHAT.strip().split(","), paid):
        book.active.append(row)
    book.save(file)
    assert read_payments(file.getvalue()) == [("1" * 32, "2027-03-09", "190.93", "长风")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("日期,金额,对方户名\n2027-03-09,180,长风\n2027-03-10,36,某店", "money in from money out"),
        ("日期,收入,支出\n2027-03-09,1.234,\n2027-03-09,1,", "1.234"),
        ("日期,收入,支出\n03/04/2027,180,\n2027-03-09,1,", "03/04/2027"),
        ("日期,收入,币种\n2027-03-09,180,美元\n2027-03-09,1,CNY", "美元"),
        ("日期,收入(万元),支出(万元)\n2027-03-09,1,\n2027-03-09,1,", "needs one of"),
        ("收入,支出,对方户名\n180,,长风\n1,,素心", "lacks"),
        (WECHAT + "2027-03-09 20:41:07,转账,长风,/,收入,¥180.00,/,部分退款,R1,/,/", "部分退款"),
        (WECHAT + "2027-03-09 20:41:07,转账,长风,/,收入,¥180.00,/,已收钱,1.00005E+35,/,/", "rounded"),
    ],
)
def test_an_unclear_statement_is_refused_with_the_cause(read_payments, text, cause):
    with pytest.raises(CommandError, match=cause):
        read_payments(text)


def test_unsigned_amounts_are_taken_if_the_balance_or_the_user_says_so(read_payments):
    rising = "日期,金额,余额\n2027-03-09,180,1180\n2027-03-10,180,1360"
    falling = "日期,金额,余额\n2027-03-09,180,1360\n2027-03-10,180,1180"
    assert len(read_payments(rising)) == len(read_payments(falling, "--all-received")) == 2
    with pytest.raises(CommandError):
        read_payments(falling)


def test_a_code_is_found_however_it_is_typed():
    for text in ("付款方留言:km3ht7纪云舒", "ＫＭ３ ＨＴ７", "baoming KM3-HT7 12人"):
        assert codes_in(text) == {"KM3HT7"}


@pytest.mark.slow
def test_a_statement_stores_only_what_is_matched_or_confirmed(
    paid, client_of, django_capture_on_commit_callbacks, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    coded, named, by_hand, guessed = (paid.family(letter)[1] for letter in "ABCD")
    paid.pay(by_hand, 18000)
    rows = [
        ("长风", coded.code.lower(), "收入", "180"),
        ("白先生", "白思远报名", "收入", "100"),
        ("曹先生", by_hand.code, "收入", "180"),
        ("某人", "还钱", "收入", "180"),
        ("药店", "私事", "支出", "36"),
        ("某人", "私事", "收入", "很多"),
    ]
    when = timezone.localtime() - timedelta(hours=1)
    text = WECHAT + "".join(
        f"{when:%Y-%m-%d %H:%M:%S},转账,{payer},{message},{way},¥{amount},/,已收钱,R{number},/,/\n"
        for number, (payer, message, way, amount) in enumerate(rows)
    )
    desk, start = client_of(paid.organiser), reverse("import_statement", args=[paid.competition.pk])
    preview = preview_of(desk, start, text=text)
    assert [row.choices[0][0] for row, _words in preview.context["questions"]] == [named.code, coded.code]
    with django_capture_on_commit_callbacks(execute=True):
        form_on(desk, preview.request["PATH_INFO"]).post(**{"row 3": named.code, "row 5": by_hand.code + "X"})
    assert [paid.balance(each) for each in (coded, named, by_hand, guessed)] == [0, 8000, 0, 18000]
    assert list(Payment.objects.values_list("payer", "method")) == [
        ("", "wechat"),
        ("长风", "wechat"),
        ("白先生", "wechat"),
    ]
    assert not Upload.objects.exists() and not list(tmp_path.glob("imports/*"))
    again = preview_of(desk, start, text=text)
    assert again.context["outcome"].counts["unchanged"] == 3
    confirm(desk, again)
    assert Payment.objects.count() == 3


def test_equal_rows_without_a_reference_count_once_each(paid, client_of):
    _user, bill = paid.family("AB")
    desk, start = client_of(paid.organiser), reverse("import_statement", args=[paid.competition.pk])
    header, row = "日期,收入,支出,附言\n", f"{timezone.localdate()},180,,{bill.code}\n"
    for times in (1, 2):
        confirm(desk, preview_of(desk, start, text=header + row * times))
        assert paid.balance(bill) == 36000 - 18000 * times


@pytest.mark.parametrize(("language", "encoding"), [("en", "utf-16"), ("zh-hans", "gb18030"), ("zh-hant", "cp950")])
def test_the_example_is_read_in_every_language(read_payments, language, encoding):
    text = "\n".join(map(",".join, Statement().example_rows(language)))
    assert [row[:3] for row in read_payments(text.encode(encoding))] == [("A0301", "2027-03-09", "180.00")]
