"""A close computes outside any transaction, writes hidden rows, and then shows them in a short one."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.bulk import Writers
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.core.progress import Progress, no_progress, share
from federation.core.states import move_all
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.jobs.notices import notify
from federation.rulebook.models import RulebookVersion
from federation.site import services as site
from federation.site.permissions import Can, operator, require, those_who_can
from federation.site.switches import is_on
from ratings.national import queries
from ratings.national.closing import storage
from ratings.national.closing.computation import altered_results, amend_imported, work_out
from ratings.national.closing.digests import digest
from ratings.national.closing.inputs import Sources, Unsaved, gather, is_stale
from ratings.national.closing.patching import Moved, applied, patch_for
from ratings.national.models import Revision
from ratings.national.signals import list_revising, result_checks


def _opening_of(period: Period) -> Revision | None:
    """The result is None for the imported list, which is closed only to correct it."""
    if opening := queries.published(period.previous):
        return opening
    first = queries.current_revisions().first()
    if first is None:
        raise RefusalError(_("There is no opening list yet. Import the players with their ratings first."))
    if period == first.period and (is_stale(first) or queries.pending(period)):
        return None
    if period <= first.period:
        raise RefusalError(_("Lists up to %s were worked out elsewhere, and can't be closed here.") % first.list_name)
    raise RefusalError(_("Publish the list %s first: each list starts from the one before.") % queries.next_period())


def close_period(
    actor: User, period: Period, progress: Progress = no_progress, by_patches: bool = False
) -> list[Revision]:
    """Returns the revisions that now await sign-off: none, if the published lists already agree with their inputs.

    `by_patches` is quicker for a small change, but trusts the stored rows that the change doesn't reach.
    """
    require(actor, Can.CLOSE_PERIODS)
    opening = _opening_of(period)
    later = queries.current_revisions().filter(list_name__gt=period.name)
    targets = [period, *(revision.period for revision in later)]
    chain = []
    moved: Moved | None = {} if by_patches else None
    for done, target in enumerate(targets):
        with Writers() as writers:
            opening, moved = _revise(target, opening, moved, writers, share(progress, done, 1, len(targets)))
        if opening.state != Revision.State.PUBLISHED:
            chain.append(opening)
    chain = _show(actor, period, chain)
    storage.purge()
    return chain


def _revise(
    period: Period, opening: Revision | None, moved: Moved | None, writers: Writers, progress: Progress
) -> tuple[Revision, Moved | None]:
    """It returns the list as today's inputs give it; and if it was patched, who moved."""
    published, patch = queries.published(period), None
    wanted = Revision(list_name=period.name, opening=opening)
    begin = partial(storage.begin, wanted, writers)
    if opening is None:
        assert published is not None
        sources = Sources(period, period)
        _pin(wanted, sources.opening_pins, published.rulebook)
        content = amend_imported(published, sources, Unsaved())
    else:
        inputs = gather(period, opening)
        _pin(wanted, inputs.pinned, inputs.rulebook)
        _require_approved(period)
        if published and moved is not None and (patch := patch_for(published, inputs, moved)):
            content = applied(patch, published)
        else:
            # No stored revision can turn out to be the same, so the writing need not wait for the digest.
            is_new = not published and not _drafts_from_inputs_of(wanted).exists()
            standings, step = queries.standings(opening), share(progress, 1, 5, 10)
            content = work_out(period, inputs, standings, published, step, begin if is_new else None)
            del standings
    wanted.content_digest = content.digest()
    if not wanted.pk:
        if existing := _existing(wanted, published):
            return existing, patch.moved if patch else None
        begin(content.ledger)
    storage.write(wanted, writers, content, share(progress, 6, 4, 10))
    if published:
        rows, among = (patch.content.rows, patch.players) if patch else (content.rows, None)
        list_revising.send(Revision, published=published, revision=wanted, rows=rows, among=among)
    return wanted, patch.moved if patch else None


def _pin(revision: Revision, pinned: dict[str, Any], rulebook: RulebookVersion) -> None:
    revision.inputs, revision.input_digest, revision.rulebook = pinned, digest(pinned), rulebook


def _drafts_from_inputs_of(wanted: Revision) -> QuerySet[Revision]:
    same = {name: getattr(wanted, name) for name in ("list_name", "opening", "input_digest")}
    return Revision.objects.filter(state__in=queries.PENDING, **same)


def _require_approved(period: Period) -> None:
    for check in result_checks.all():
        if codes := sorted(check(period)):
            raise altered_results(codes)


def _existing(wanted: Revision, published: Revision | None) -> Revision | None:
    if published and published.content_digest == wanted.content_digest:
        published.accept_inputs(wanted.inputs, wanted.input_digest)
        published.save(update_fields=["equivalent_inputs", "input_changes", "inputs_accepted_at"])
        return published
    return _drafts_from_inputs_of(wanted).filter(content_digest=wanted.content_digest).first()


@transaction.atomic
def _show(actor: User, period: Period, chain: list[Revision]) -> list[Revision]:
    site.lock()
    keys = [revision.pk for revision in chain]
    wanted = {(revision.list_name, revision.input_digest, revision.content_digest) for revision in chain}
    rivals = Revision.objects.filter(Q(list_name=period.name) | Q(pk__in=keys), state__in=queries.PENDING)
    if queries.published(period):
        rivals = queries.pending_corrections()
    existing = Revision.objects.filter(Q(pk__in=rivals.values("pk")) | Q(is_current=True))
    if wanted and wanted <= set(existing.values_list("list_name", "input_digest", "content_digest")):
        # Nothing changed, or another close got here first.
        move_all(Revision.objects.filter(pk__in=keys, state=Revision.State.BUILDING), Revision.State.DISCARDED)
        keys = list(rivals.filter(list_name__in=[name for name, *_digests in wanted]).values_list("pk", flat=True))
    elif Revision.objects.filter(pk__in=keys, state=Revision.State.DISCARDED).exists():
        raise RefusalError(_("Another close of these lists ran at the same time. Start it again."))

    for replaced in rivals.exclude(pk__in=keys):
        replaced.move_to(Revision.State.DISCARDED)
        audit.save(actor, gettext_noop("Replaced a draft list"), replaced, ["state"])
    for revision in Revision.objects.filter(pk__in=keys, state=Revision.State.BUILDING):
        revision.move_to(Revision.State.DRAFT)
        revision.save()
        audit.record(actor, gettext_noop("Worked out a list"), revision, digest=revision.input_digest)
    return list(Revision.objects.filter(pk__in=keys, state__in=queries.PENDING))


@transaction.atomic
def request_close(actor: User, period: Period) -> Job:
    require(actor, Can.CLOSE_PERIODS)
    _opening_of(period)
    job = jobs.enqueue("close", period.name, name=period.name, actor_id=actor.pk)
    audit.record(actor, gettext_noop("Asked for a list to be worked out"), job, list=period.name)
    return job


def latest_close_job(period: Period) -> Job | None:
    return Job.objects.filter(kind="close", key=period.name).order_by("pk").last()


@jobs.handler("close")
def run_close_job(progress: Progress, name: str, actor_id: int) -> None:
    actor = User.objects.get(pk=actor_id)
    if close_period(actor, Period.named(name), progress) and actor.is_operator:
        notify(
            those_who_can(Can.CLOSE_PERIODS),
            gettext_noop("The draft of the list %(list)s is ready for your sign-off."),
            reverse("period", args=[name]),
            once_key=f"draft:{name}",
            list=name,
        )


@jobs.schedule.register(order=20)
def draft_ended_period() -> None:
    """It keeps a current draft of the next list from the day that its period ends."""
    period = queries.next_period()
    if period is None or timezone.localdate() <= period.last_day or not is_on("national"):
        return
    job = latest_close_job(period)
    if job and job.state != Job.State.DONE:
        return  # under way, or failed and shown to the officer
    draft = queries.pending(period)
    if draft is None or is_stale(draft):
        request_close(operator(), period)
