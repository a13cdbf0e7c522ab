"""Recomputes published revisions from the inputs that they used, never from today's register."""

from django.utils.translation import gettext as _

from federation.bulk import collector_paused
from federation.progress import Progress, no_progress, share
from ratings import queries
from ratings.digests import content_digest, digest, result_digest
from ratings.engine.versions import ENGINES
from ratings.inputs import Inputs
from ratings.models import Revision
from ratings.services.storage import stored_tables
from ratings.working import compute, frozen_identities, stream_results


@collector_paused()
def faults_of(revision: Revision, progress: Progress = no_progress) -> list[str]:
    faults = []
    if content_digest(*stored_tables(revision)) != revision.content_digest:
        faults.append(_("its stored rows have been altered"))
    if revision.opening is None:
        return faults

    pinned = revision.inputs
    if pinned["engine"] not in ENGINES:
        return [*faults, _("it was worked out by a newer version of Dengji")]
    keys = [key for key, _digest in pinned["results"]]
    try:
        results = [result_digest(event) for event in stream_results(keys, share(progress, 2, 2, 10), {})]
    except KeyError:
        return [*faults, _("an event's results are missing")]
    found = {
        **pinned,
        "opening": revision.opening.content_digest,
        "rulebook": digest(revision.rulebook.data),
        "results": list(zip(keys, results, strict=True)),
    }
    if not digest(found) == digest(pinned) == revision.input_digest:
        return [*faults, _("its inputs have been altered")]

    inputs = Inputs(revision.opening, revision.rulebook, pinned)
    try:
        opening, people = queries.standings(revision.opening), frozen_identities(revision)
        again = compute(inputs, opening, people, share(progress, 5, 4, 10))
    except KeyError:
        return [*faults, _("a player's row is missing")]
    if again.digest() != revision.content_digest:
        faults.append(_("working it out again gives another list"))
    return faults
