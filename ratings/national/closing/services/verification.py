"""This module recomputes published revisions from the inputs that they used, never from today's register."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Set
from functools import partial
from itertools import groupby

from django.utils.translation import gettext as _

from federation.core.periods import Period
from federation.core.progress import Progress, no_progress, share
from ratings.national import queries
from ratings.national.closing.computation import compute, frozen_identities, stream_results
from ratings.national.closing.digests import content_digest, digest, result_digest
from ratings.national.closing.inputs import Inputs
from ratings.national.closing.storage import stored_tables
from ratings.national.engine.versions import ENGINES
from ratings.national.models import ListFile, Revision
from ratings.national.signals import Fault, report_verifiers, verifiers


def has_altered_rows(revision: Revision) -> bool:
    return content_digest(*stored_tables(revision)) != revision.content_digest


def other_faults(skipped: Set[Period] = frozenset()) -> list[Fault]:
    """Everything public but the lists' rows is checked, except the reports of the `skipped` periods.

    The site may be in use, so a fault counts once it shows twice.
    """
    faults = []
    of_reports: list[Callable[[], Iterable[Fault]]] = [
        partial(verifier, skipped) for verifier in report_verifiers.all()
    ]
    for verifier in [_current_revisions, _files, *of_reports, *verifiers.all()]:
        if first := set(verifier()):
            faults += sorted(first.intersection(verifier()))
    return faults


def _current_revisions() -> Iterator[Fault]:
    revisions = Revision.objects.exclude(state=Revision.State.DISCARDED, is_current=False).order_by("list_name")
    for name, own in groupby(revisions.defer("inputs"), lambda revision: revision.list_name):
        found = list(own)
        published = [each for each in found if each.state == Revision.State.PUBLISHED]
        published.sort(key=lambda each: each.number or 0)
        if [each for each in found if each.is_current] != published[-1:]:
            yield Fault(name, _("the revision shown is not the latest that was published"))


def _files() -> Iterator[Fault]:
    for made in ListFile.objects.select_related("revision").defer("revision__inputs"):
        try:
            with made.file.open("rb") as file:
                is_whole = hashlib.file_digest(file, "sha256").hexdigest() == made.sha256
        except FileNotFoundError:
            is_whole = False
        if not is_whole:
            yield Fault(f"{made.revision} {made.extension.upper()}", _("its file is missing, or has been altered"))


def faults_of(revision: Revision, progress: Progress = no_progress) -> list[str]:
    faults = []
    if has_altered_rows(revision):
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
