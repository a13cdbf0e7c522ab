"""Recomputes the published ranking lists, and checks what they were computed from."""

from collections.abc import Iterator

from django.db.models import Max
from django.utils.translation import gettext as _

from ratings.rankings import queries
from ratings.rankings.models import Edition, RankedEvent
from ratings.rankings.services import editions


def differences() -> Iterator[str]:
    for event in RankedEvent.objects.iterator(100):
        found = sorted(event.finishes.values_list("rank", "player", "last_day"))
        stated = [(*pair, event.last_day) for pair in zip(event.ranks, event.players, strict=False)]
        if event.digest != event.content_digest() or found != (stated if event.is_current else []):
            yield _("The stored placings of %s have been altered.") % event
    for edition in Edition.objects.select_related("ranking", "table").iterator(1):
        name = f"{edition} #{edition.revision}"
        if edition.seal != edition.content_seal():
            yield _("%s differs from what was published.") % name
        elif edition.rows != editions.rows_from(edition.table, edition.day, edition.inputs):
            yield _("%s doesn't follow from the placings that it used.") % name
        revisions = Edition.objects.filter(ranking=edition.ranking, number=edition.number)
        is_latest = edition.revision == revisions.aggregate(last=Max("revision"))["last"]
        if edition.is_current != (is_latest and not edition.withdrawal_reason):
            yield _("%s is wrongly marked as current or as replaced.") % name


def awaiting_revision() -> Iterator[str]:
    """These are no failure: each still follows from the inputs that it used."""
    for edition in queries.current_editions():
        if editions.is_stale(edition):
            yield _("%s awaits a revision: its inputs have changed.") % edition
