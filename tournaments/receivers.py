from typing import Any

from django.dispatch import receiver

from federation.models import Player, User
from federation.signals import players_merged, unit_rows_moved
from tournaments.models import Event, Report
from tournaments.placings import levels
from tournaments.services import hosts
from tournaments.signals import aliases_applied, event_voided, level_granted, report_approved


@receiver(unit_rows_moved)
def move_stated_hosts(old: int, new: int, **kwargs: Any) -> None:
    hosts.follow_unit(old, new)


@receiver(report_approved)
def record_placings(actor: User, report: Report, **kwargs: Any) -> None:
    levels.follow_approval(actor, report)


@receiver([aliases_applied, event_voided])
def update_placings(actor: User, event: Event, **kwargs: Any) -> None:
    levels.hand_down(actor, event)


@receiver(players_merged)
def move_placings(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    levels.follow_merge(actor, duplicate, kept, merged)


@receiver(level_granted)
def set_level(actor: User, event: Event, level: str, reason: str, **kwargs: Any) -> None:
    levels.set_level(actor, event, level, reason)
