"""Bills follow the entries: each place in a section with a fee has one charge."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.money import with_symbol
from federation.core.names import name_key
from federation.register.models import Player
from tournaments.competitions import queries as competition_queries
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.services import gate
from tournaments.events.models import Event
from tournaments.payments import codes, queries
from tournaments.payments.models import Bill, Charge
from tournaments.payments.services.base import begin, settle, tell_payer

OWNERS = ("account_id", "unit_id", "club_id")


def _who(player: Player | None, name: str, born: date | None) -> Hashable:
    return player.kept.pk if player else (name_key(name), born)


def _whose_entry(entry: Entry) -> Hashable:
    return _who(entry.player, entry.name, entry.birth_date)


def _whose(charge: Charge) -> Hashable:
    return _whose_entry(charge.entry) if charge.entry else _who(charge.player, charge.name, charge.birth_date)


class _Bills:
    """This finds each entry's bill, or opens one, in a fixed number of queries."""

    def __init__(self, competition: Competition, entries: Sequence[Entry]) -> None:
        self.competition = competition
        self.opened: list[Bill] = []
        bills = Bill.objects.filter(competition=competition).reverse()
        alone = queries.all_charges().filter(bill__in=bills.filter(queries.OWNERLESS)).select_related("bill")
        self.by_player = {_whose(each): each.bill for each in alone}
        claims = Claim.objects.filter(state=Claim.State.CONFIRMED, user__is_active=True).order_by("-pk")
        claims = claims.filter(player__in=[each.person.pk for each in entries if each.player])
        self.families = dict(claims.values_list("player", "user"))
        theirs = bills.filter(
            Q(account__in={*self.families.values(), *(each.account_id for each in entries)})
            | Q(unit__in={each.squad_unit_id for each in entries})
            | Q(club__in={each.club_id for each in entries})
        )
        self.by_owner = {(name, key): bill for bill in theirs for name in OWNERS if (key := getattr(bill, name))}

    def of(self, entry: Entry) -> Bill:
        """Whoever made the entry pays. For the organiser's, it is the club, or else the player's family."""
        owners = zip(OWNERS, (entry.account_id, entry.squad_unit_id, entry.club_id), strict=True)
        owner = next(((name, key) for name, key in owners if key), None)
        if owner is None:
            if bill := self.by_player.get(_whose_entry(entry)):
                return bill
            if not (entry.player and entry.person.pk in self.families):
                return self._open()
            owner = ("account_id", self.families[entry.person.pk])
        if owner not in self.by_owner:
            self.by_owner[owner] = self._open()
            setattr(self.by_owner[owner], *owner)
        return self.by_owner[owner]

    def _open(self) -> Bill:
        self.opened.append(Bill(competition=self.competition))
        return self.opened[-1]

    def save(self) -> None:
        for bill, code in zip(self.opened, _free_codes(len(self.opened)), strict=False):
            bill.code = code
        Bill.objects.bulk_create(self.opened)


def _free_codes(count: int) -> Iterator[str]:
    found: set[str] = set()
    while len(found) < count:
        drawn = {codes.new_code() for _each in range(count - len(found))}
        found |= drawn - set(Bill.objects.filter(code__in=drawn).values_list("code", flat=True))
    return iter(found)


def charge(entries: Sequence[Entry]) -> None:
    """The entries are of one competition, whose lock is held. A place that had lapsed keeps its waiver."""
    if not (entries := [each for each in entries if each.section.fee]):
        return
    bills = _Bills(entries[0].competition, entries)
    lapsed = queries.all_charges().filter(bill__competition=bills.competition, ending=Charge.Ending.LAPSED)
    earlier = {_whose(each): each for each in lapsed}
    charges, restored = [], []
    for entry in entries:
        fee = entry.section.fee
        charges.append(new := Charge(bill=bills.of(entry), entry=entry, section=entry.section, fee=fee, first_fee=fee))
        if old := earlier.get(_whose_entry(entry)):
            new.waiver, new.waiver_reason = old.waiver, old.waiver_reason
            restored.append(old.pk)
    bills.save()
    Charge.objects.bulk_create(charges)
    Charge.objects.filter(pk__in=restored).update(ending=Charge.Ending.RESTORED)
    settle({each.bill.pk for each in charges})


def end(charge: Charge, ending: str) -> None:
    entry = charge.entry
    assert entry
    charge.player, charge.name, charge.birth_date = entry.player, entry.name, None if entry.player else entry.birth_date
    charge.entry, charge.ending, charge.ended_at = None, ending, timezone.now()
    charge.save()
    settle([charge.bill_id])


def follow_withdrawal(actor: User, entry: Entry) -> None:
    """The refund deadline doesn't hold for a section that is off, or where the system turns an entry away."""
    if charge := queries.all_charges().filter(entry=entry).first():
        deadline = queries.refund_deadline(queries.terms_of(entry.competition), charge.section)
        is_late = timezone.now() > deadline and not (charge.is_off or actor.is_operator)
        end(charge, Charge.Ending.LATE if is_late else Charge.Ending.WITHDRAWN)


def follow_move(entry: Entry, former: Section) -> None:
    found = Charge.objects.filter(entry=entry)
    if found.update(section=entry.section, fee=entry.section.fee):
        settle(found.values("bill"))
    else:
        charge([entry])
    if entry.section.fee != former.fee and (moved := found.first()):
        tell_payer(moved.bill, gettext_noop("A change of section has changed your bill for %(event)s."))


def follow_fee(section: Section) -> None:
    """A new fee holds for every place in the section, so that a mistyped one can be put right."""
    gate.lock(section.competition)
    charges = Charge.objects.filter(section=section)
    charges.update(fee=section.fee)
    settle(charges.values("bill"))
    held = charges.exclude(entry=None)
    charge(
        list(
            competition_queries.all_entries()
            .filter(section=section)
            .exclude(pk__in=held.values("entry"))
            .select_related("section", "competition")
        )
    )
    message = gettext_noop("The fee for %(event)s is now %(amount)s. See your bill.")
    for bill in Bill.objects.filter(pk__in=held.values("bill")).select_related("competition"):
        tell_payer(bill, message, amount=with_symbol(section.fee))


def follow_event(event: Event) -> None:
    """A section that is called off charges nothing, until it is brought back."""
    charges = Charge.objects.filter(section__event=event)
    if first := charges.select_related("section__competition").first():
        gate.lock(first.section.competition)
        settle(charges.values("bill"))


@transaction.atomic
def waive(actor: User, charge: Charge, amount: int, reason: str) -> None:
    """An amount of 0 takes the waiver back."""
    begin(actor, charge.bill.competition)
    charge.refresh_from_db()
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    if not 0 <= amount <= charge.fee:
        raise RefusalError(_("At most the fee of %s can be waived.") % with_symbol(charge.fee))
    change = [with_symbol(charge.waiver), with_symbol(amount)]
    charge.waiver, charge.waiver_reason = amount, reason if amount else ""
    charge.save()
    audit.record(actor, gettext_noop("Changed a waiver"), charge, reason, waiver=change)
    settle([charge.bill_id])
