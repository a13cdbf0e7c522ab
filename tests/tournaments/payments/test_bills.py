from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from federation.core.errors import RefusalError
from federation.core.money import in_capitals
from federation.privacy.services.erasure import erase
from federation.register.services.clubs import merge_club
from federation.site.permissions import RoleKind
from federation.web.inbox import tasks_of
from tests.club import pupil
from tests.forms import form_on
from tests.hall import Hall, new_club
from tests.paid import Paid
from tests.pictures import photo
from tests.world import text_of
from tournaments.competitions.models import Entry, SignupRequest
from tournaments.competitions.services import competitions, entries, waiting
from tournaments.entering.models import Answer, Question
from tournaments.entering.services import answers, entering
from tournaments.events.services import events
from tournaments.families.services import signups
from tournaments.payments import queries
from tournaments.payments.models import Bill, Charge, Payment
from tournaments.payments.services import billing, lapses, payments


def later(time_machine, **span):
    time_machine.move_to(timezone.now() + timedelta(**span))
    lapses.lapse_unpaid()


def tasks(user):
    return [str(task.text) for task in tasks_of(user, "tournaments.payments")]


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        (18000, "壹佰捌拾元整"),
        (9050, "玖拾元伍角"),
        (100005, "壹仟元零伍分"),
        (100500, "壹仟零伍元整"),
        (1000000, "壹万元整"),
        (10700053, "壹拾万零柒仟元伍角叁分"),
        (1001000, "壹万零壹拾元整"),
        (7, "柒分"),
    ],
)
def test_amounts_in_capitals(fen, words):
    assert in_capitals(fen) == words


def test_each_way_in_leads_to_the_right_bill(paid, world):
    user, bill = paid.family("AB")
    squad = new_club(world, "甲棋社")
    coach = world.user("coach")
    coach.roles.create(kind=RoleKind.COACH, club=squad)
    for letter in "CD":
        entry = Entry(competition=paid.competition, section=paid.dear, player=pupil(letter), club=squad)
        entries.save_entry(paid.organiser, entry)
    entries.enter(paid.organiser, paid.cheap, pupil("E"))
    entries.enter(paid.organiser, paid.free, pupil("F"))
    assert [(each.payer, each.balance) for each in Bill.objects.all()] == [
        (user.name, 36000),
        ("甲棋社", 48000),
        ("鄂知行", 18000),
    ]
    joined_later = paid.club.account("E")
    assert set(queries.unpaid_accounts(paid.competition)) == {user, coach, joined_later}
    paid.pay(bill, 36000)
    assert set(queries.unpaid_accounts(paid.competition)) == {coach, joined_later}
    assert [each.payer for each in queries.bills_of(coach)] == ["甲棋社"]
    with pytest.raises(PermissionDenied):
        payments.refund(user, bill, 100, "cash")


def test_moves_waivers_and_a_changed_fee_change_the_balance(paid):
    user, bill = paid.family("A")
    paid.pay(bill, 18000)
    for section, balance in ((paid.dear, 6000), (paid.free, -18000), (paid.cheap, 0)):
        entries.move(paid.organiser, paid.entry("A"), section)
        assert paid.balance(bill) == balance
    billing.waive(paid.organiser, paid.charge("A"), 5000, "低保")
    assert paid.balance(bill) == -5000
    paid.set_fee(paid.cheap, 20000)
    assert paid.balance(bill) == -3000 and user.notices.first().arguments["amount"] == "¥200.00"
    entries.enter(paid.organiser, paid.free, pupil("B"))
    paid.set_fee(paid.free, 1000)
    assert paid.balance(paid.charge("B").bill) == 1000


@pytest.mark.parametrize(
    ("days", "amount", "balance"),
    [(9, 36000, -18000), (11, 36000, 0), (11, 20000, 0), (11, 40000, -4000), (11, 100, 17900)],
)
def test_a_withdrawal_is_refunded_until_the_deadline(paid, time_machine, days, amount, balance):
    user, bill = paid.family("AB")
    paid.pay(bill, amount)
    time_machine.move_to(timezone.now() + timedelta(days))
    entries.withdraw(user, paid.entry("A"))
    assert paid.balance(bill) == balance


def test_a_cancelled_section_refunds_everything_until_it_is_brought_back(paid, time_machine):
    _user, bill = paid.family("AB")
    paid.pay(bill, 36000)
    competitions.call_off(paid.organiser, paid.cheap, "场地")
    assert paid.balance(bill) == -36000 and tasks(paid.organiser) == ["Pay the refunds that are due"]
    payments.refund(paid.organiser, bill, 18000, "wechat")
    later(time_machine, days=7)
    events.decide_sanction(paid.club.officer, paid.cheap.event, True, "")
    later(time_machine, hours=23)
    assert paid.balance(bill) == 18000 and paid.entered() == "AB"


def test_a_record_is_reversed_and_never_edited(paid):
    _user, bill = paid.family("A")
    payment = paid.pay(bill, 20000)
    refund = payments.refund(paid.organiser, bill, 2000, "cash")
    for refused in (
        lambda: payments.reverse(paid.organiser, payment, "错"),
        lambda: payments.refund(paid.organiser, bill, 18001, "cash"),
    ):
        with pytest.raises(RefusalError):
            refused()
    payments.reverse(paid.organiser, refund, "错")
    payments.reverse(paid.organiser, payment, "错")
    with pytest.raises(RefusalError):
        payments.reverse(paid.organiser, payment, "错")
    with pytest.raises(TypeError):
        payment.save()
    assert paid.balance(bill) == 18000 and paid.pay(bill, 18000).number == 2


def test_only_a_place_that_no_money_reaches_lapses(paid, time_machine):
    user, bill = paid.family("ABC")
    paid.pay(bill, 20000)
    paid.family("D")
    Entry.objects.filter(player=pupil("D")).update(checked_in=True)
    for _twice in range(2):
        later(time_machine, days=2, hours=3)
    later(time_machine, hours=1)
    assert paid.entered() == "ABCD" and user.notices.filter(message__startswith="Pay for").count() == 1
    paid.family("E")
    later(time_machine, hours=20)
    assert paid.entered() == "ABDE" and paid.balance(bill) == 16000
    later(time_machine, hours=5)
    assert paid.entered() == "ABD"


def test_neither_a_dearer_fee_nor_a_drawn_section_costs_a_place(paid, time_machine):
    _user, bill = paid.family("AB")
    paid.pay(bill, 36000)
    paid.set_fee(paid.cheap, 40000)
    Hall(paid.organiser, paid.dear).enter(range(1, 7)).draw()
    later(time_machine, days=8)
    assert paid.competition.entries.count() == 8


def test_a_place_paid_in_time_is_restored_through_the_gate(club, time_machine):
    paid = Paid(club, places=2)
    (_user, bill), (_other, late_bill) = paid.family("A"), paid.family("B")
    billing.waive(paid.organiser, paid.charge("A"), 3000, "二孩")
    later(time_machine, days=6)
    paid.pay(bill, 15000, days_ago=2)
    paid.pay(late_bill, 18000)
    assert (paid.entered(), paid.balance(bill), paid.balance(late_bill)) == ("", -15000, -18000)
    assert [each.bill for each in queries.paid_in_time()] == [bill]
    assert tasks(paid.organiser)[0] == "Restore or refund places that were paid for in time"
    paid.family("C")
    lapses.restore(paid.organiser, bill.charges.get())
    with pytest.raises(RefusalError):
        lapses.restore(paid.organiser, late_bill.charges.get())
    assert (paid.entered(), paid.balance(bill), paid.entry("A").account) == ("AC", 0, bill.account)
    assert not queries.paid_in_time()


@pytest.mark.parametrize("is_restored", [True, False])
def test_a_lapsed_place_keeps_its_consents_while_it_can_be_restored(paid, time_machine, is_restored):
    user, bill = paid.family("A")
    pledge = Question.objects.create(competition=paid.competition, kind="declaration", label="安全承诺")
    answers.give(user, paid.entry("A"), {pledge: True})
    later(time_machine, days=6)
    if is_restored:
        lapses.restore(paid.organiser, bill.charges.get())
    else:
        later(time_machine, days=16)
    lapses.forget_lapsed_entries()
    assert [each.entry for each in Answer.objects.all()] == ([paid.entry("A")] if is_restored else [])


@pytest.mark.parametrize("decision", ["verify", "refuse"])
def test_a_place_that_lapsed_unverified_follows_the_verification(paid, world, time_machine, decision):
    user, child = world.user("new_parent"), pupil("A")
    stated = {"name": child.name, "sex": child.sex, "birth_date": child.birth_date, "unit": child.unit}
    signup = SignupRequest.objects.create(user=user, **stated)
    entry = Entry(competition=paid.competition, section=paid.cheap, account=user, signup=signup, **stated)
    entries.save_entry(user, entry)
    later(time_machine, days=6)
    if decision == "refuse":
        SignupRequest.objects.update(state="refused")
        with pytest.raises(RefusalError, match="sign-up"):
            lapses.restore(paid.organiser, Charge.objects.get())
    else:
        signups.verify(paid.club.officer, signup, child, None)
        lapses.restore(paid.organiser, Charge.objects.get())
        assert paid.entered() == "A" and paid.balance(Bill.objects.get()) == 18000


def test_a_lapsed_place_goes_to_the_waiting_list_with_a_fair_time_to_pay(club, time_machine):
    paid = Paid(club, places=2)
    paid.family("AB")
    user = club.account("C")
    place = entering.enter(user, paid.cheap, pupil("C"), {})
    assert not queries.bills_of(user)
    later(time_machine, days=6)
    waiting.accept(user, place)
    later(time_machine, hours=23)
    assert paid.entered() == "C" and paid.balance(queries.bills_of(user).get()) == 18000


def test_bills_follow_a_merge_of_clubs(paid, world):
    duplicate, kept = new_club(world, "甲棋社"), new_club(world, "乙棋社")
    for letter, squad in zip("AB", (duplicate, kept), strict=True):
        entry = Entry(competition=paid.competition, section=paid.cheap, player=pupil(letter), club=squad)
        entries.save_entry(paid.organiser, entry)
    paid.pay(paid.charge("A").bill, 18000)
    merge_club(world.admin, duplicate, kept, "重复")
    assert [(each.payer, paid.balance(each)) for each in Bill.objects.all()] == [("乙棋社", 0), ("乙棋社", 18000)]


@pytest.mark.slow
def test_money_outlives_an_erasure_without_the_name(paid, world, time_machine):
    _user, bill = paid.family("A")
    Bill.objects.update(invoice_title="安建国")
    later(time_machine, days=6)
    payment = Payment(bill=bill, amount=18000, method="bank", paid_at=timezone.now(), payer="安建国", note="安小满")
    payments.receive(paid.organiser, paid.competition, [payment])
    erase(world.admin, pupil("A"), "家长要求")
    stored = repr([list(model.objects.values()) for model in (Bill, Charge, Payment)]) + Bill.objects.get().payer
    assert "安" not in stored and paid.balance(bill) == -18000


def test_a_free_competition_shows_no_money(club, client_of):
    (section,) = club.announce()
    user = club.account("A")
    entries.enter(user, section, pupil("A"))
    page = text_of(client_of(club.organiser).get(reverse("fees", args=[section.competition_id])))
    assert "This competition is free" in page and "¥" not in page
    assert not Bill.objects.exists() and not tasks(club.organiser)
    assert "Entry fees" not in text_of(client_of(user).get("/family/"))


@pytest.mark.slow
def test_from_the_collection_code_to_the_receipt(paid, client_of):
    user, bill = paid.family("A")
    desk, home, pk = client_of(paid.organiser), client_of(user), paid.competition.pk
    picture = SimpleUploadedFile("code.png", photo("PNG"))
    assert form_on(desk, reverse("payment_terms", args=[pk])).post(new_wechat_code=picture).status_code == 302
    assert "Pay ¥180.00" in text_of(home.get("/family/"))
    page = text_of(home.get(bill.get_absolute_url()))
    assert bill.code in page and "never holds money" in page and "Confirm a payment" not in page
    assert home.get(reverse("collection_code", args=[bill.pk, "wechat"]))["Content-Type"] == "image/jpeg"
    form_on(home, reverse("invoice_details", args=[bill.pk])).post(
        invoice_title="某公司", tax_number="９1320100 ma1x2y3k4p"
    )
    mine, colleagues = (form_on(desk, reverse("confirm_payment", args=[bill.pk])) for _each in range(2))
    mine.post()
    colleagues.post(note="同事")
    payment = Payment.objects.get()
    assert "人民币壹佰捌拾元整" in text_of(home.get(reverse("receipt", args=[payment.pk])))
    assert home.get(reverse("receipt_pdf", args=[payment.pk])).getvalue().startswith(b"%PDF")
    exported = desk.get(reverse("fees", args=[pk]), {"export": "csv", "show": "invoice"}).getvalue().decode()
    assert "安小满,Paid,180.00,0.00,180.00,0.00,0.00,0.00,某公司,91320100MA1X2Y3K4P" in exported
    form_on(desk, reverse("reverse_payment", args=[payment.pk])).post(reason="认错了")
    assert "void" in text_of(home.get(reverse("receipt", args=[payment.pk])))
    assert "Payment reversed" in text_of(desk.get(reverse("payments", args=[pk]), {"q": "安小满"}))


def test_the_fee_is_typed_in_yuan(paid, client_of):
    _user, bill = paid.family("A")
    form = form_on(client_of(paid.organiser), reverse("edit_competition", args=[paid.competition.pk]))
    assert [form.values()[f"form-{n}-fee"] for n in range(3)] == [["180"], ["240"], [""]]
    assert form.post(**{"form-0-fee": "19.99"}).status_code == 302
    assert paid.balance(bill) == 1999
