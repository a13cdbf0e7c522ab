"""This module recomputes the published ranking lists, and checks what they were computed from."""

from collections.abc import Iterator

from django.db.models import Max
from django.utils.translation import gettext as _

from ratings.national.signals import Fault, stale_lists, verifiers
from ratings.rankings.models import Edition, RankedEvent
from ratings.rankings.queries import rankings
from ratings.rankings.services import editions


@verifiers.register()
def faults() -> Iterator[Fault]:
    for event in RankedEvent.objects.iterator(100):
        found = sorted(event.finishes.values_list("rank", "player", "last_day"))
        stated = [(*pair, event.last_day) for pair in zip(event.ranks, event.players, strict=False)]
        if event.digest != event.content_digest() or found != (stated if event.is_current else []):
            yield Fault(str(event), _("its stored placings have been altered"))
    for edition in Edition.objects.select_related("ranking", "table").iterator(1):
        name = f"{edition} #{edition.revision}"
        if edition.checksum != edition.content_checksum():
            yield Fault(name, _("the ranking list differs from what was published"))
        elif edition.rows != editions.rows_from(edition.table, edition.day, edition.inputs):
            yield Fault(name, _("the ranking list doesn't follow from the placings that it used"))
        revisions = Edition.objects.filter(ranking=edition.ranking, number=edition.number)
        is_latest = edition.revision == revisions.aggregate(last=Max("revision"))["last"]
        if edition.is_current != (is_latest and not edition.withdrawal_reason):
            yield Fault(name, _("the revision shown is not the latest that was published"))


@stale_lists.register()
def awaiting_revision() -> Iterator[str]:
    """These are no failure: each still follows from the inputs that it used."""
    return (str(edition) for edition in rankings.current_editions() if editions.is_stale(edition))
