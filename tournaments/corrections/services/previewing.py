"""A proposed correction shows its whole effect. The real change is made, read and rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.progress import Progress
from federation.core.states import move_all
from federation.core.wording import in_words
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.site import services as site
from federation.site.permissions import require
from ratings.national.closing.inputs import awaiting_revision
from ratings.national.closing.preview import ListsPreview, inputs_checksum
from tournaments.corrections import kinds
from tournaments.corrections.models import Correction
from tournaments.corrections.services import comparing

State = Correction.State
FOUND = ("checksum", "gained", "lost", "includes_earlier", "is_hypothetical")


@contextmanager
def _rolled_back() -> Iterator[None]:
    with transaction.atomic():
        site.lock()
        yield
        transaction.set_rollback(True)


@transaction.atomic
def propose(actor: User, correction: Correction) -> Correction:
    """It refuses at once what can't be made. It replaces an undecided proposal to approve the same report."""
    require(actor, kinds.WAYS[correction.kind].needs)
    if not correction.reason.strip():
        raise RefusalError(_("Give a reason."))
    site.lock()
    if correction.event:
        rivals = correction.event.corrections.filter(kind=correction.kind, state__in=Correction.UNCOMMITTED)
        move_all(rivals, State.DROPPED)
    correction.proposed_by = actor
    correction.save()
    correction.refresh_from_db()  # its arguments, as JSON gives them back
    with _rolled_back():
        kinds.make(actor, correction)
    audit.record(actor, gettext_noop("Proposed a correction"), correction, correction.reason)
    _enqueue(actor, correction)
    return correction


def _enqueue(actor: User, correction: Correction) -> None:
    key = f"{correction.pk}:{correction.previews}"
    jobs.enqueue("preview", key, correction_id=correction.pk, number=correction.previews, actor_id=actor.pk)


def job_of(correction: Correction) -> Job | None:
    """It returns the one that the correction is waiting for."""
    keys = {
        State.PREVIEWING.value: ("preview", f"{correction.pk}:{correction.previews}"),
        State.COMMITTED.value: ("revise", str(correction.pk)),
    }
    if correction.state not in keys:
        return None
    kind, key = keys[correction.state]
    return Job.objects.filter(kind=kind, key=key).order_by("pk").last()


def open_for_decision(actor: User, correction: Correction) -> None:
    require(actor, kinds.WAYS[correction.kind].needs)
    site.lock()
    correction.refresh_from_db()
    if correction.state not in Correction.UNCOMMITTED:
        raise RefusalError(_("This has already been decided."))


@transaction.atomic
def preview_again(actor: User, correction: Correction) -> None:
    open_for_decision(actor, correction)
    if (job := job_of(correction)) and job.is_open:
        return
    correction.move_to(State.PREVIEWING)
    correction.previews = correction.previews + 1
    correction.save()
    audit.record(actor, gettext_noop("Asked for a correction's effect again"), correction)
    _enqueue(actor, correction)


@transaction.atomic
def drop(actor: User, correction: Correction) -> None:
    open_for_decision(actor, correction)
    correction.move_to(State.DROPPED)
    correction.save()
    audit.record(actor, gettext_noop("Dropped a correction"), correction)


@jobs.handler("preview")
def run_preview(progress: Progress, correction_id: int, number: int, actor_id: int) -> None:
    wanted = Correction.objects.filter(pk=correction_id, previews=number, state=State.PREVIEWING)
    if (correction := wanted.first()) is None:
        return
    actor = User.objects.get(pk=actor_id)
    comparing.discard(correction.comparisons.all())
    with translation.override(actor.language):
        try:
            trial = _try(actor, correction)
        except RefusalError as refusal:
            move_all(wanted, State.BLOCKED, problem="\n".join([str(refusal), *map(in_words, refusal.findings[:10])]))
            return
    for published, rows, among in trial.replay(progress):
        comparing.compare(published, rows, among, correction=correction)
        del rows  # before the next list's are made
    move_all(wanted, State.READY, problem="", **{name: getattr(correction, name) for name in FOUND})


def _try(actor: User, correction: Correction) -> ListsPreview:
    awaiting = awaiting_revision()
    with _rolled_back():
        trial, correction.checksum = ListsPreview(), inputs_checksum()
        correction.gained, correction.lost = kinds.make(actor, correction)
        trial.capture(correction.players)
        correction.is_hypothetical = correction.kind == Correction.Kind.RULEBOOK and trial.is_after_the_last_list(
            correction.arguments["list"]
        )
        if correction.is_hypothetical:
            trial.try_on_last_list(kinds.rulebook_edit(correction))
    if not correction.is_hypothetical:
        trial.include(awaiting)
    correction.includes_earlier = bool(awaiting)
    return trial
