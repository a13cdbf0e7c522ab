from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from titles.norms.services import norms
from tournaments.events.models import Event, Report
from tournaments.events.signals import event_voided
from tournaments.reports.signals import report_approved


@receiver(report_approved)
def find_norms(actor: User, report: Report, **kwargs: Any) -> None:
    norms.find_norms(actor, report)


@receiver(event_voided)
def take_back_norms(actor: User, event: Event, **kwargs: Any) -> None:
    norms.take_back(actor, event)
