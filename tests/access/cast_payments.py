from django.utils import timezone

from tests.club import title
from tests.pictures import photo
from tests.world import player
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions, entries
from tournaments.payments.models import Charge, Payment, PaymentTerms
from tournaments.payments.services import payments
from tournaments.payments.services.terms import save_terms


def objects(cast, found):
    """The keys that routes_payments.txt names. The player has paid a part."""
    organiser, markup, today = cast["organiser"], found["approved"].name, timezone.localdate()
    competition = Competition(name=markup, entries_close_at=end_of_day(today))
    section = Section(highest=title("grandmaster"), fee=18000)
    details = {"first_day": today, "last_day": today, "system": "swiss", "minutes": 20}
    competitions.save_competition(organiser, competition, [section], details)
    terms = PaymentTerms(competition=competition, payee=markup, instructions=markup)
    save_terms(organiser, terms, {"wechat_code": photo("PNG")})
    charge = Charge.objects.get(entry=entries.enter(cast["player"], section, player(4)))
    payment = Payment(bill=charge.bill, amount=100, method="cash", paid_at=timezone.now(), payer=markup, note=markup)
    payments.receive(organiser, competition, [payment])
    return {"paid": competition, "bill": charge.bill, "charge": charge, "payment": payment}
