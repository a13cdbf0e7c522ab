"""The demo's competition with a waiting list has a fee, and bills in every state."""

from datetime import timedelta

from django.utils import timezone

from federation.demo import demo_steps
from tournaments.competitions.models import Competition
from tournaments.competitions.queries import sections_on
from tournaments.competitions.services import competitions
from tournaments.entering.demo import NAME
from tournaments.payments import queries
from tournaments.payments.models import Payment, PaymentTerms
from tournaments.payments.services import billing, payments
from tournaments.payments.services.terms import save_terms

FEE = 12_000


@demo_steps.register(order=101)
def load() -> None:
    competition = Competition.objects.get(name=NAME)
    organiser, sections = competition.organiser, list(sections_on(competition))
    terms = PaymentTerms(competition=competition, payee="金陵棋社", pay_by=timezone.now() + timedelta(days=10))
    terms.instructions = "户名：金陵棋社\n开户行：示例银行南京分行\n账号：0000 0000 0000 0000"
    save_terms(organiser, terms, {})
    for section in sections:
        section.fee = FEE
    competitions.save_competition(organiser, competition, sections, {})
    waived, part_paid, overpaid, *others = queries.all_bills().filter(competition=competition, account=None, club=None)
    billing.waive(organiser, waived.charges.all()[0], FEE, "上届冠军免报名费")
    amounts = {part_paid: FEE // 2, overpaid: FEE * 2} | {bill: bill.balance for bill in others[2:]}
    made = [
        Payment(bill=bill, amount=amount, method=Payment.Method.BANK, paid_at=timezone.now())
        for bill, amount in amounts.items()
    ]
    payments.receive(organiser, competition, made)
