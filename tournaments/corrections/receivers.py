from collections.abc import Iterable, Set
from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Award, Player
from federation.register.signals import award_changed, awards_imported, players_merged
from ratings.national.engine.listing import ListRow
from ratings.national.models import Revision
from ratings.national.signals import list_revising
from tournaments.corrections.integrity import awards, checksums
from tournaments.corrections.services import comparing, complaints
from tournaments.events.models import Report
from tournaments.reports.signals import report_approved


@receiver(list_revising)
def compare_revisions(
    published: Revision, revision: Revision, rows: Iterable[ListRow], among: Set[int] | None, **kwargs: Any
) -> None:
    comparing.compare_revisions(published, revision, rows, among)


@receiver(report_approved)
def close_complaints(actor: User, report: Report, **kwargs: Any) -> None:
    complaints.follow_approval(actor, report)


@receiver(report_approved)
def hash_report(actor: User, report: Report, **kwargs: Any) -> None:
    checksums.follow_approval(actor, report)


@receiver(players_merged)
def hash_what_was_moved(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    checksums.follow_merge(actor, duplicate, kept, merged)
    awards.follow_merge(duplicate, kept)


@receiver(award_changed)
def hash_awards(**kwargs: Any) -> None:
    awards.renew(kwargs["awards"])


@receiver(awards_imported)
def hash_imported_awards(after: int, **kwargs: Any) -> None:
    awards.add_imported(after)


@receiver(post_delete, sender=Award)
def forget_award(instance: Award, **kwargs: Any) -> None:
    awards.forget(instance)
