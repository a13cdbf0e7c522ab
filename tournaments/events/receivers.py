from typing import Any

from django.dispatch import receiver

from federation.register.signals import unit_rows_moved
from tournaments.events.services import hosts


@receiver(unit_rows_moved)
def move_stated_hosts(old: int, new: int, **kwargs: Any) -> None:
    hosts.follow_unit(old, new)
