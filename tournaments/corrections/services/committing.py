"""A correction is made, and the lists that it revises are published."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.core.progress import Progress
from federation.core.states import move_all
from federation.jobs import services as jobs
from federation.jobs.notices import notify
from federation.site import services as site
from federation.site.permissions import Can, can, operator, those_who_can
from ratings.national.closing.inputs import awaiting_revision
from ratings.national.closing.preview import inputs_checksum
from ratings.national.closing.services import closing, publishing
from ratings.national.models import Revision
from tournaments.corrections import kinds, queries
from tournaments.corrections.models import Comparison, Complaint, Correction
from tournaments.corrections.services import comparing, previewing

State = Correction.State


@transaction.atomic
def commit(actor: User, correction: Correction, seen: int, complaints: Iterable[int] = ()) -> None:
    """`seen` is the number of the preview that was read. `complaints` are closed once the lists are revised."""
    previewing.open_for_decision(actor, correction)
    outdated = RefusalError(
        _("Something has changed since the effect was worked out. Work it out again, and check it.")
    )
    if (correction.state, correction.previews, correction.checksum) != (State.READY, seen, inputs_checksum()):
        raise outdated
    made = [list(map(list, side)) for side in kinds.make(actor, correction)]
    if made != [correction.gained, correction.lost]:
        raise outdated
    correction.move_to(State.COMMITTED)
    correction.committed_by, correction.committed_at = actor, timezone.now()
    correction.save()
    if can(actor, Can.REVIEW_REPORTS):
        settled = queries.complaints_about(correction).filter(pk__in=list(complaints))
        move_all(settled, Complaint.State.TAKEN_UP, correction=correction)
    audit.record(actor, gettext_noop("Committed a correction"), correction, correction.reason)
    if correction.comparisons.exists() and not correction.is_hypothetical:
        jobs.enqueue("revise", str(correction.pk), correction_id=correction.pk)
    else:
        _finish(correction)


@jobs.handler("revise")
def revise_lists(progress: Progress, correction_id: int) -> None:
    """It publishes in the committer's name only the moves that the preview showed. Any others need a sign-off."""
    correction = Correction.objects.filter(pk=correction_id, state=State.COMMITTED).first()
    if correction is None or correction.committed_by is None:
        return
    signer, awaiting = correction.committed_by, awaiting_revision()
    if awaiting:
        with suppress(RefusalError):  # another close, or another change, got in between
            revisions = closing.close_period(operator(), awaiting[0].period, progress, by_patches=True)
            found = comparing.effect(Comparison.objects.filter(after__in=revisions))
            is_as_seen = found == comparing.effect(correction.comparisons.all())
            if revisions and is_as_seen and (signer.is_active or signer.is_operator) and can(signer, Can.CLOSE_PERIODS):
                publishing.sign_off(signer, awaiting[0].period, publishing.checksum(revisions))
    awaiting = awaiting_revision()
    _conclude(correction, awaiting[0].period if awaiting else None)


@transaction.atomic
def _conclude(correction: Correction, awaiting: Period | None) -> None:
    site.lock()
    correction.refresh_from_db()
    if awaiting is None and correction.state != State.DONE:
        _finish(correction)
    elif correction.state == State.COMMITTED:
        correction.move_to(State.UNSIGNED)
        correction.save()
        message = gettext_noop("A correction was committed. The lists from %(list)s on await your sign-off.")
        notify(those_who_can(Can.CLOSE_PERIODS), message, reverse("period", args=[awaiting]), list=str(awaiting))


def _finish(correction: Correction) -> None:
    correction.move_to(State.DONE)
    correction.save()
    correction.revisions.set(
        Revision.objects.filter(number__gt=1, published_at__gte=correction.committed_at).only("pk")
    )
    for complaint in correction.complaints.filter(state__in=Complaint.OPEN):
        complaint.move_to(Complaint.State.CORRECTED)
        audit.save(correction.committed_by or operator(), gettext_noop("Closed a complaint"), complaint, ["state"])


@jobs.schedule.register()
def finish_signed_off() -> None:
    """It also works for a correction whose job gave up: the period's page can revise its lists."""
    waiting = Correction.objects.filter(state__in=[State.COMMITTED, State.UNSIGNED])
    if idle := [each for each in waiting if not ((job := previewing.job_of(each)) and job.is_open)]:
        awaiting = awaiting_revision()
        for correction in idle:
            _conclude(correction, awaiting[0].period if awaiting else None)
