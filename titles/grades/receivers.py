from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Award, Player
from federation.register.signals import award_changed, players_merged
from titles.grades.services import corrections as promotion_corrections
from titles.grades.services import proposals
from tournaments.events.models import Event, Report
from tournaments.events.signals import aliases_promised, event_voided
from tournaments.reports.signals import report_approved


@receiver(report_approved)
def propose_promotions(actor: User, report: Report, **kwargs: Any) -> None:
    proposals.follow_approval(actor, report)


@receiver(award_changed)
def update_promotions(actor: User, awards: Sequence[Award], **kwargs: Any) -> None:
    proposals.follow_awards(actor, {award.player_id for award in awards})


@receiver(aliases_promised)
def hide_days_of_grades(actor: User, event: Event, **kwargs: Any) -> None:
    proposals.hide_days_of_grades(actor, event)


@receiver(event_voided)
def withdraw_promotions(actor: User, event: Event, **kwargs: Any) -> None:
    proposals.work_out(actor, event)


@receiver(players_merged)
def move_promotions(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    promotion_corrections.follow_merge(actor, duplicate, kept, merged)
