from collections.abc import Iterable, Set
from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Player
from federation.register.signals import players_merged
from ratings.national.engine.listing import ListRow
from ratings.national.models import Revision
from ratings.national.signals import list_revising
from tournaments.corrections.integrity import checksums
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
def hash_reissued_results(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    checksums.follow_merge(actor, duplicate, kept, merged)
