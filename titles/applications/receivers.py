from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Award, Player
from federation.register.signals import award_changed, players_merged
from titles.applications.services import corrections, decisions, placings, reminders, reviews
from titles.norms.models import Norm
from titles.norms.queries import standing_norms
from titles.norms.signals import norm_weakened, norms_updated
from tournaments.events.models import Event, Report
from tournaments.events.signals import event_voided
from tournaments.reports.signals import report_approved


@receiver(report_approved)
def propose_titles(actor: User, report: Report, **kwargs: Any) -> None:
    placings.follow_approval(actor, report)


@receiver(players_merged)
def move_norms_and_applications(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    corrections.follow_merge(actor, duplicate, kept, merged)


@receiver(award_changed)
def close_applications(actor: User, awards: Sequence[Award], **kwargs: Any) -> None:
    decisions.follow_awards(actor, awards)


@receiver(event_voided)
def withdraw_proposals(actor: User, event: Event, **kwargs: Any) -> None:
    placings.recheck(actor, event)


@receiver(norm_weakened)
def review_titles(actor: User, norm: Norm, **kwargs: Any) -> None:
    reviews.question_what_rests_on(actor, norm)


@receiver(norms_updated)
def review_and_remind(actor: User, event: Event, players: list[int], **kwargs: Any) -> None:
    reviews.question_other_games(actor, event)
    if not actor.is_operator:
        reminders.remind(standing_norms().filter(player__in=players))
