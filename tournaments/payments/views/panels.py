"""The bill shows wherever its payer looks at the entries."""

from collections.abc import Iterable, Sequence

from django.http import HttpRequest
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.web.panels import Panel
from tournaments.competitions.models import Competition, Entry
from tournaments.competitions.services import competitions
from tournaments.competitions.signals import entry_panels, export_columns, family_panels, last_steps, squad_panels
from tournaments.payments import queries
from tournaments.payments.models import Bill, Charge

BILLS_LISTED = 20


def _panel(bills: Iterable[Bill], **context: object) -> Panel | None:
    found = list(bills)
    return Panel("tournaments/payments/panel.html", {"bills": found, **context}) if found else None


@last_steps.register()
def bill_to_pay(entry: Entry) -> str | None:
    bill = Bill.objects.filter(charges__entry=entry, balance__gt=0).first() if entry.section.fee else None
    return bill.get_absolute_url() if bill else None


@entry_panels.register()
def bill_of_entry(request: HttpRequest, entry: Entry) -> Panel | None:
    if not isinstance(request.user, User):
        return None
    organises = competitions.organises(request.user, entry.competition)
    bills = (queries.all_bills() if organises else queries.bills_of(request.user)).filter(charges__entry=entry)
    if not bills:
        return None
    refund_until = queries.refund_deadline(queries.terms_of(entry.competition), entry.section)
    return _panel(bills, organises=organises, refund_until=refund_until)


@family_panels.register()
def bills_of_family(request: HttpRequest) -> Panel | None:
    """Those that need something done come first."""
    assert isinstance(request.user, User)
    latest = queries.bills_of(request.user).filter(club=None, unit=None).order_by("-pk")[:BILLS_LISTED]
    return _panel(sorted(latest, key=lambda bill: not bill.balance))


@squad_panels.register()
def bills_of_squad(request: HttpRequest, competition: Competition) -> Panel | None:
    assert isinstance(request.user, User)
    return _panel(queries.bills_of(request.user).filter(competition=competition).exclude(club=None, unit=None))


@export_columns.register()
def bill_columns(user: User, competition: Competition, entries: Sequence[Entry]) -> list[tuple[str, dict[int, str]]]:
    charges = Charge.objects.filter(bill__competition=competition).exclude(entry=None).select_related("bill")
    bills = {each.entry_id or 0: each.bill for each in charges}
    if not (bills and competitions.organises(user, competition)):
        return []
    return [
        (_("Payment code"), {key: bill.code for key, bill in bills.items()}),
        (_("State of the bill"), {key: bill.standing for key, bill in bills.items()}),
    ]
