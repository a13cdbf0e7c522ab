"""A competition with fees, built through the real services."""

from datetime import timedelta

from django.utils import timezone

from federation.accounts.models import Claim
from tests.club import pupil, title
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.services import competitions, entries
from tournaments.payments import queries
from tournaments.payments.models import Bill, Charge, Payment, PaymentTerms
from tournaments.payments.services import payments
from tournaments.payments.services.terms import save_terms


class Paid:
    """Its sections cost ¥180, ¥240 and nothing. Payment is due in 5 days, refunds end in 10, and it is held in 20."""

    def __init__(self, club, places=None):
        self.club, self.organiser, now = club, club.organiser, timezone.now()
        self.sections = self.cheap, self.dear, self.free = [
            Section(name=name, highest=title("grandmaster"), fee=fee, places=places)
            for name, fee in (("甲组", 18000), ("乙组", 24000), ("丙组", 0))
        ]
        self.competition = Competition(name="春季赛", entries_close_at=now + timedelta(15))
        day = timezone.localdate() + timedelta(20)
        details = {"first_day": day, "last_day": day, "system": "swiss", "minutes": 20, "rounds": 3}
        competitions.save_competition(self.organiser, self.competition, self.sections, details)
        terms = PaymentTerms(competition=self.competition, payee="金陵棋社", instructions="工商银行 6222 0000")
        terms.pay_by, terms.refund_until = now + timedelta(5), now + timedelta(10)
        save_terms(self.organiser, terms, {})

    def parent(self, letters):
        user = self.club.account(letters[0])
        for letter in letters[1:]:
            Claim.objects.create(user=user, player=pupil(letter), state=Claim.State.CONFIRMED)
        return user

    def family(self, letters):
        """It enters its children in the cheap section."""
        user = self.parent(letters)
        for letter in letters:
            entries.enter(user, self.cheap, pupil(letter))
        return user, Bill.objects.get(account=user)

    def entry(self, letter):
        return Entry.objects.get(competition=self.competition, player=pupil(letter))

    def charge(self, letter):
        return Charge.objects.get(entry=self.entry(letter))

    def entered(self):
        return "".join(sorted(each.player.public_id[1:] for each in self.competition.entries.all()))

    def pay(self, bill, amount, days_ago=0):
        payment = Payment(bill=bill, amount=amount, method="wechat", paid_at=timezone.now() - timedelta(days_ago))
        payments.receive(self.organiser, self.competition, [payment])
        return payment

    def set_fee(self, section, fee):
        section.refresh_from_db()
        section.fee = fee
        competitions.save_competition(self.organiser, self.competition, [section], {})

    def balance(self, bill):
        self.check()
        return Bill.objects.get(pk=bill.pk).balance

    def check(self):
        """The stored figures agree with the entries and the records, and the summary adds up."""
        charges = {each.entry_id: each for each in Charge.objects.filter(bill__competition=self.competition)}
        for entry in self.competition.entries.select_related("section__event"):
            charge, is_on = charges.get(entry.pk), entry.section.event.sanction == "granted"
            owed = max(entry.section.fee - (charge.waiver if charge else 0), 0) * is_on
            assert (charge.owed if charge else 0) == owed
        for bill in Bill.objects.filter(competition=self.competition):
            assert all(each.owed <= each.fee * (each.ending in ("", "late")) for each in bill.charges.all())
            held = sum(each.amount * (1 if each.kind == "payment" else -1) for each in bill.payments.all())
            assert held >= 0 and bill.balance == sum(each.owed for each in bill.charges.all()) - held
        total = queries.summary_of(self.competition)
        assert total.billed - total.waived - total.received + total.refunded == total.outstanding - total.refunds_due
