from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from tournaments.competitions.models import Entry
from tournaments.competitions.signals import entry_moving, entry_withdrawing
from tournaments.events.models import Event
from tournaments.events.signals import event_changing
from tournaments.rounds.models import Starter
from tournaments.rounds.services import leaving, sections


@receiver(entry_withdrawing)
def remove_starter(actor: User, entry: Entry, **kwargs: Any) -> None:
    leaving.remove_starter(actor, entry)


@receiver(event_changing)
def follow_details(before: Event, after: Event, **kwargs: Any) -> None:
    sections.follow_details(before, after)


@receiver(entry_moving)
def give_up_number(actor: User, entry: Entry, **kwargs: Any) -> None:
    Starter.objects.filter(entry=entry).update(is_withdrawn=True)
    leaving.remove_starter(actor, entry)
