from typing import Any

from django.dispatch import receiver

from federation.models import Award, Player, User
from federation.signals import award_changed, players_merged
from titles.grades import corrections as promotion_corrections
from titles.grades import proposing
from titles.models import Norm
from titles.queries import standing_norms
from titles.services import corrections, decisions, norms, placings, reminders
from titles.signals import norm_weakened, norms_updated
from tournaments.models import Event, Report
from tournaments.signals import aliases_promised, event_voided, report_approved


@receiver(report_approved)
def find_norms(actor: User, report: Report, **kwargs: Any) -> None:
    norms.find_norms(actor, report)


@receiver(report_approved)
def propose_titles(actor: User, report: Report, **kwargs: Any) -> None:
    placings.follow_approval(actor, report)


@receiver(report_approved)
def propose_promotions(actor: User, report: Report, **kwargs: Any) -> None:
    proposing.follow_approval(actor, report)


@receiver(players_merged)
def move_norms_and_applications(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    corrections.follow_merge(actor, duplicate, kept, merged)


@receiver(award_changed)
def close_applications(actor: User, award: Award, **kwargs: Any) -> None:
    decisions.follow_award(actor, award)


@receiver(award_changed)
def update_promotions(actor: User, award: Award, **kwargs: Any) -> None:
    proposing.follow_award(actor, award)


@receiver(aliases_promised)
def hide_days_of_grades(actor: User, event: Event, **kwargs: Any) -> None:
    proposing.hide_days_of_grades(actor, event)


@receiver(event_voided)
def take_back_norms(actor: User, event: Event, **kwargs: Any) -> None:
    norms.take_back(actor, event)


@receiver(event_voided)
def withdraw_proposals(actor: User, event: Event, **kwargs: Any) -> None:
    placings.recheck(actor, event)


@receiver(event_voided)
def withdraw_promotions(actor: User, event: Event, **kwargs: Any) -> None:
    proposing.work_out(actor, event)


@receiver(players_merged)
def move_promotions(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    promotion_corrections.follow_merge(actor, duplicate, kept, merged)


@receiver(norm_weakened)
def review_titles(actor: User, norm: Norm, **kwargs: Any) -> None:
    norms.question_what_rests_on(actor, norm)


@receiver(norms_updated)
def review_and_remind(actor: User, event: Event, players: list[int], **kwargs: Any) -> None:
    norms.question_other_games(actor, event)
    if not actor.is_operator:
        reminders.remind(standing_norms().filter(player__in=players))
