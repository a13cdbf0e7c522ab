"""Working out a list. It computes outside any transaction, writes hidden rows, and then shows them in a short one."""

from collections.abc import Mapping, Set
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, operator, require, those_who_can
from federation.bulk import collector_paused
from federation.errors import RefusalError
from federation.models import Award, Job, User
from federation.periods import Period
from federation.progress import Progress, no_progress, share
from federation.queries import batches
from federation.services import audit, jobs, site
from federation.services.notices import notify
from ratings import queries
from ratings.digests import digest
from ratings.engine.listing import Identity, list_rows
from ratings.engine.records import Outcome, Standing
from ratings.inputs import (
    Content,
    Inputs,
    Sources,
    Unsaved,
    compute,
    frozen_identities,
    gather,
    is_stale,
    registered_identities,
)
from ratings.models import Participation, Revision
from ratings.revising import revision_listeners
from ratings.services import storage


def _opening_of(period: Period) -> Revision | None:
    """None for the imported list, which is closed only to correct it."""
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


@collector_paused()
def close_period(actor: User, period: Period, progress: Progress = no_progress) -> list[Revision]:
    """Returns the revisions that now await sign-off: none, if the published lists already agree with their inputs."""
    require(actor, Can.CLOSE_PERIODS)
    opening = _opening_of(period)
    later = queries.current_revisions().filter(list_name__gt=period.name)
    targets = [period, *(revision.period for revision in later)]
    chain = []
    for done, target in enumerate(targets):
        opening = _revise(target, opening, share(progress, done, 1, len(targets)))
        if opening.state != Revision.State.PUBLISHED:
            chain.append(opening)
    chain = _show(actor, period, chain)
    storage.purge()
    return chain


def _revise(period: Period, opening: Revision | None, progress: Progress) -> Revision:
    """The revision that holds this list as today's inputs give it: an existing one where there is one."""
    published = queries.published(period)
    if opening:
        inputs = gather(period, opening)
        pinned, rulebook = inputs.pinned, inputs.rulebook
        content = work_out(period, inputs, queries.standings(opening), published, share(progress, 1, 5, 10))
    else:
        assert published is not None
        sources = Sources(period, period)
        pinned, rulebook = sources.opening_pins, published.rulebook
        content = amend_imported(published, sources, Unsaved())
    input_digest, content_digest = digest(pinned), content.digest()
    if published and published.content_digest == content_digest:
        if input_digest not in (published.input_digest, *published.equivalent_inputs):
            published.equivalent_inputs.append(input_digest)
            published.save(update_fields=["equivalent_inputs"])
        return published

    same: dict[str, Any] = {"opening": opening, "input_digest": input_digest, "content_digest": content_digest}
    if draft := Revision.objects.filter(list_name=period.name, state__in=queries.PENDING, **same).first():
        return draft
    revision = Revision.objects.create(list_name=period.name, rulebook=rulebook, inputs=pinned, **same)
    storage.write(revision, content, share(progress, 6, 4, 10))
    if published:
        for listener in revision_listeners.all():
            listener(published, revision, content.rows)
    return revision


def work_out(
    period: Period, inputs: Inputs, opening: Mapping[int, Standing], published: Revision | None, progress: Progress
) -> Content:
    """Writes nothing. `ratings.trial` calls it too, with inputs that were never saved."""
    unsaved = inputs.unsaved
    players = {player for player, standing in opening.items() if standing.peak is not None}
    players.update(player for player, _title in inputs.pinned["awards"])
    results = {key for key, _digest in inputs.pinned["results"]}
    for keys in batches(results - unsaved.results.keys()):
        players.update(Participation.objects.filter(result__in=keys).values_list("player", flat=True))
    for key in results & unsaved.results.keys():
        players.update(player for game in unsaved.results[key].games for player in game[:2])
    return compute(inputs, opening, _people(players, period, published, unsaved), progress)


def amend_imported(imported: Revision, sources: Sources, unsaved: Unsaved) -> Content:
    """Writes nothing."""
    standings = queries.standings(imported) | sources.amended(imported)
    standings = {player: standing for player, standing in standings.items() if standing.peak is not None}
    people = _people(standings.keys(), imported.period, imported, unsaved)
    return Content(list_rows({}, Outcome(standings, []), people, imported.rulebook.rules), [])


def _people(players: Set[int], period: Period, published: Revision | None, unsaved: Unsaved) -> dict[int, Identity]:
    """A revision keeps the names, units and titles of the published list. Sexes, and titles that lift, are inputs."""
    people = registered_identities(players, period)
    people.update((player, person) for player, person in unsaved.people.items() if player in players)
    if published is None:
        return people
    placed = set(Award.objects.filter(basis=Award.Basis.PLACING).values_list("player", flat=True))
    for player, frozen in frozen_identities(published).items():
        if person := people.get(player):
            lifted = player in placed and published.opening_id
            people[player] = frozen._replace(sex=person.sex, title=person.title if lifted else frozen.title)
    return people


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
        Revision.objects.filter(pk__in=keys, state=Revision.State.BUILDING).update(state=Revision.State.DISCARDED)
        keys = list(rivals.filter(list_name__in=[name for name, *_digests in wanted]).values_list("pk", flat=True))
    elif Revision.objects.filter(pk__in=keys, state=Revision.State.DISCARDED).exists():
        raise RefusalError(_("Another close of these lists ran at the same time. Start it again."))

    for replaced in rivals.exclude(pk__in=keys):
        replaced.state = Revision.State.DISCARDED
        audit.save(actor, gettext_noop("Replaced a draft list"), replaced, ["state"])
    for revision in Revision.objects.filter(pk__in=keys, state=Revision.State.BUILDING):
        revision.state = Revision.State.DRAFT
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


def draft_ended_period() -> None:
    """Keeps a current draft of the next list from the day that its period ends."""
    period = queries.next_period()
    if period is None or timezone.localdate() <= period.last_day:
        return
    job = latest_close_job(period)
    if job and job.state != Job.State.DONE:
        return  # under way, or failed and shown to the officer
    draft = queries.pending(period)
    if draft is None or is_stale(draft):
        request_close(operator(), period)
