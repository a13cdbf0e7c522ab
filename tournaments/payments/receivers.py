from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from tournaments.competitions.models import Entry, Section
from tournaments.competitions.signals import entries_added, entry_moved, entry_withdrawing, fee_changed
from tournaments.events.models import Event
from tournaments.events.signals import event_state_changed
from tournaments.payments.services import billing


@receiver(entries_added)
def charge_entries(entries: Sequence[Entry], **kwargs: Any) -> None:
    billing.charge(entries)


@receiver(entry_withdrawing)
def end_charge(actor: User, entry: Entry, **kwargs: Any) -> None:
    billing.follow_withdrawal(actor, entry)


@receiver(entry_moved)
def move_charge(entry: Entry, former: Section, **kwargs: Any) -> None:
    billing.follow_move(entry, former)


@receiver(fee_changed)
def change_charges(section: Section, **kwargs: Any) -> None:
    billing.follow_fee(section)


@receiver(event_state_changed)
def settle_bills(event: Event, **kwargs: Any) -> None:
    billing.follow_event(event)
