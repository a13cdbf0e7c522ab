from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Player
from federation.register.signals import players_merged
from tournaments.events.models import Event, Report
from tournaments.events.signals import aliases_applied, event_voided, level_granted
from tournaments.placings.services import levels
from tournaments.reports.signals import report_approved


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
