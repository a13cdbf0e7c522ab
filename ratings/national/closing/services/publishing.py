"""A list is signed off, and then released on its day."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.jobs import services as jobs
from federation.jobs.notices import notify
from federation.site import services as site
from federation.site.permissions import Can, operator, require, those_who_can
from ratings.national import queries
from ratings.national.closing.digests import digest
from ratings.national.closing.inputs import is_stale, waiting_for
from ratings.national.closing.services.verification import has_altered_rows
from ratings.national.models import Revision


def awaiting_sign_off(period: Period) -> list[Revision]:
    """It returns the draft of a new list; or for a published one, the revisions of all the lists that its
    correction moves."""
    if queries.published(period):
        return list(queries.pending_corrections())
    draft = queries.pending(period)
    return [draft] if draft else []


def checksum(revisions: Sequence[Revision]) -> str:
    """It binds a sign-off to what the officer saw."""
    return digest([[revision.input_digest, revision.content_digest] for revision in revisions])


def require_ended(period: Period) -> None:
    if timezone.localdate() <= period.last_day:
        raise RefusalError(_("The period runs until %s. Its list can be signed off after that day.") % period.last_day)


def require_earlier_lists_revised(period: Period, revisions: Sequence[Revision] = ()) -> None:
    if earlier := waiting_for(period, revisions):
        message = _("The list %s awaits a revision, and later lists start from it. Revise it first.")
        raise RefusalError(message % earlier.list_name)


def sign_off(actor: User, period: Period, seen: str) -> list[Revision]:
    """A list whose day has come is published at once."""
    require(actor, Can.CLOSE_PERIODS)
    if _discard_if_altered(actor, awaiting_sign_off(period)):
        raise RefusalError(_("The draft's stored rows were altered after it was worked out. Work it out again."))
    return _sign_off(actor, period, seen)


def _discard_if_altered(actor: User, revisions: Sequence[Revision]) -> bool:
    """It reads every row, so it comes before the lock. The next close would take up a draft that stayed."""
    if not any(map(has_altered_rows, revisions)):
        return False
    with transaction.atomic():
        site.lock()
        for revision in Revision.objects.filter(pk__in=[each.pk for each in revisions], state__in=queries.PENDING):
            revision.move_to(Revision.State.DISCARDED)
            audit.save(actor, gettext_noop("Discarded a draft list whose rows had been altered"), revision, ["state"])
    return True


@transaction.atomic
def _sign_off(actor: User, period: Period, seen: str) -> list[Revision]:
    site.lock()
    revisions = awaiting_sign_off(period)
    if not revisions:
        raise RefusalError(_("No draft of this list awaits a sign-off."))
    require_ended(period)
    require_earlier_lists_revised(period, revisions)
    if seen != checksum(revisions) or any(map(is_stale, revisions)):
        raise RefusalError(_("The list's inputs have changed since you saw it. Work it out again, and check it."))
    for revision in revisions:
        if revision.state == Revision.State.DRAFT:
            revision.move_to(Revision.State.SIGNED)
            revision.signed_by, revision.signed_at = actor, timezone.now()
            revision.save()
            audit.record(actor, gettext_noop("Signed a list off"), revision, digest=revision.input_digest)
        if revision.period.takes_effect <= timezone.localdate():
            publish(actor, revision)
    return revisions


@transaction.atomic
def withdraw_sign_off(actor: User, period: Period, reason: str) -> None:
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    revision = queries.pending(period)
    if revision is None or revision.state != Revision.State.SIGNED:
        raise RefusalError(_("This list is not waiting for its release."))
    _unsign(actor, revision, reason)


def _unsign(actor: User, revision: Revision, reason: str = "") -> None:
    revision.move_to(Revision.State.DRAFT)
    revision.signed_by, revision.signed_at = None, None
    revision.save()
    audit.record(actor, gettext_noop("Ended a list's sign-off"), revision, reason)


def publish(actor: User, revision: Revision) -> None:
    """The caller holds `site.lock()`."""
    siblings = Revision.objects.filter(list_name=revision.list_name)
    siblings.filter(is_current=True).update(is_current=False)
    revision.number = (siblings.aggregate(last=Max("number"))["last"] or 0) + 1
    revision.move_to(Revision.State.PUBLISHED)
    revision.is_current, revision.published_at = True, timezone.now()
    revision.save()
    audit.record(actor, gettext_noop("Published a list"), revision)
    jobs.enqueue("list-files", str(revision.pk), revision_id=revision.pk)


@jobs.schedule.register(order=10)
def release_due_lists() -> None:
    """It publishes a signed list on its day, unless its inputs have changed: then the sign-off lapses.

    While an earlier list awaits a revision, the list stays signed and waits.
    """
    for revision in Revision.objects.filter(state=Revision.State.SIGNED):
        is_due = revision.period.takes_effect <= timezone.localdate()
        is_ready = is_due and not waiting_for(revision.period)  # a list that waits is not read again at every tick
        if is_ready and _discard_if_altered(operator(), [revision]):
            message = gettext_noop("The list %(list)s was not released, because its stored rows had been altered.")
            link = reverse("period", args=[revision.list_name])
            notify(those_who_can(Can.CLOSE_PERIODS), message, link, list=revision.list_name)
        elif is_due or is_stale(revision):
            _release(revision.pk, is_ready)


@transaction.atomic
def _release(key: int, is_ready: bool) -> None:
    site.lock()
    revision = Revision.objects.filter(pk=key, state=Revision.State.SIGNED).first()
    if revision is None:
        return
    if is_stale(revision):
        _unsign(operator(), revision)
        notify(
            those_who_can(Can.CLOSE_PERIODS),
            gettext_noop("The sign-off of the list %(list)s has lapsed, because its inputs changed. Check it again."),
            reverse("period", args=[revision.list_name]),
            list=revision.list_name,
        )
    elif earlier := waiting_for(revision.period):
        notify(
            those_who_can(Can.CLOSE_PERIODS),
            gettext_noop("The list %(list)s is not released until the list %(earlier)s has been revised."),
            reverse("period", args=[earlier.list_name]),
            once_key=f"held:{revision.pk}:{earlier.pk}",
            list=revision.list_name,
            earlier=earlier.list_name,
        )
    elif is_ready:
        publish(operator(), revision)
