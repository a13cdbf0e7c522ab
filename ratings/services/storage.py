"""A revision's rows, in and out of the database."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from federation.bulk import analyse, write_rows
from federation.queries import batches
from federation.services.jobs import Progress
from ratings.engine.listing import ListRow
from ratings.engine.records import Line
from ratings.models import Entry, LedgerLine, Revision
from ratings.summary import highlights_of
from ratings.working import Content

BATCH = 20_000  # each is its own short transaction
TABLES = ((Entry, ListRow._fields), (LedgerLine, ("player_id", *Line._fields[1:])))
ABANDONED_AFTER = timedelta(hours=6)


def write(revision: Revision, content: Content, progress: Progress) -> None:
    written = 0
    # In the order of the list, so that a page's rows lie together.
    in_order = sorted(content.rows, key=lambda row: (row.position or 0) + (row.sex == "F") * len(content.rows))
    tables: list[Sequence[tuple[Any, ...]]] = [in_order, content.ledger]
    for (model, columns), rows in zip(TABLES, tables, strict=True):
        for batch in batches(rows, BATCH):
            write_rows(model, ("revision_id", *columns), ((revision.pk, *row) for row in batch))
            written += len(batch)
            progress(written * 100 // sum(map(len, tables)))
    revision.rated, revision.listed = (
        sum(row.rating is not None for row in in_order),
        sum(row.listed for row in in_order),
    )
    revision.save(update_fields=["rated", "listed"])
    highlights_of(revision, content).save()
    if written > BATCH:
        analyse(Entry, LedgerLine)


def stored_tables(revision: Revision) -> list[Iterator[tuple[Any, ...]]]:
    """The rows and the ledger, as they were written."""
    return [
        model.objects.filter(revision=revision).order_by("player", "pk").values_list(*columns).iterator(10_000)
        for model, columns in TABLES
    ]


def purge() -> None:
    """Drop the rows of drafts that were replaced, or left half-written by a killed worker."""
    abandoned = Q(state=Revision.State.BUILDING, created_at__lt=timezone.now() - ABANDONED_AFTER)
    Revision.objects.filter(abandoned).update(state=Revision.State.DISCARDED)
    for revision in Revision.objects.filter(state=Revision.State.DISCARDED).values_list("pk", flat=True):
        for model, _columns in TABLES:
            while keys := list(model.objects.filter(revision=revision).values_list("pk", flat=True)[:BATCH]):
                model.objects.filter(pk__in=keys).delete()
