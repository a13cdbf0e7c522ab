from typing import Any

from django.dispatch import receiver

from tournaments.competitions.models import Entry
from tournaments.competitions.signals import entry_withdrawing
from tournaments.rounds.services import starters


@receiver(entry_withdrawing)
def refuse_once_paired(entry: Entry, **kwargs: Any) -> None:
    starters.refuse_withdrawal_once_paired(entry)
