from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import Q
from django.utils import timezone

from federation.core.bulk import Writers, analyse, write_rows
from federation.core.progress import Progress
from federation.core.querysets import batches
from federation.core.states import move_all
from ratings.national.closing.computation import Content
from ratings.national.closing.summary import highlights_of
from ratings.national.engine.listing import ListRow
from ratings.national.engine.records import ChangeLine
from ratings.national.models import BulkRow, LedgerLine, ListEntry, Revision

BATCH = 20_000  # each is its own short transaction
TABLES = ((ListEntry, ListRow._fields), (LedgerLine, ("player_id", *ChangeLine._fields[1:])))
ABANDONED_AFTER = timedelta(hours=6)


def _writes(revision: Revision, model: type[BulkRow], parts: Iterable[Iterable[Any]]) -> list[Callable[[], None]]:
    return [partial(write_rows, model, dict(TABLES)[model], batch, revision_id=revision.pk) for batch in parts]


def begin(revision: Revision, writers: Writers, ledger: Sequence[ChangeLine]) -> None:
    """It saves the hidden revision, and starts on its ledger."""
    revision.save()
    writers.add(_writes(revision, LedgerLine, _whole_players(ledger)))


def write(revision: Revision, writers: Writers, content: Content, progress: Progress) -> None:
    """It stores the rest of a revision that was begun."""
    writers.add(_writes(revision, ListEntry, _in_list_order(content.rows)))
    writers.finish(progress)
    revision.rated = sum(row.rating is not None for row in content.rows)
    revision.listed = sum(row.listed for row in content.rows)
    revision.save(update_fields=["content_digest", "rated", "listed"])
    highlights_of(revision, content).save()
    if len(content.rows) > BATCH:
        # A later list's other columns are much like the first one's.
        analyse(ListEntry, LedgerLine, column="revision_id" if revision.opening_id else "")


def _in_list_order(rows: Sequence[ListRow]) -> Iterator[Iterable[tuple[Any, ...]]]:
    """The order makes a page's rows lie together. A batch's rows are fetched only when it is written."""
    women_from = len(rows)
    keys = [(row.position or 0) + (row.sex == "F") * women_from for row in rows]
    for indexes in batches(sorted(range(len(rows)), key=keys.__getitem__), BATCH):
        yield map(rows.__getitem__, indexes)


def _whole_players(rows: Sequence[tuple[Any, ...]]) -> Iterator[Sequence[tuple[Any, ...]]]:
    """Batches may be stored in any order, and a player's lines must keep theirs."""
    start = 0
    while start < len(rows):
        end = start + BATCH
        while end < len(rows) and rows[end][0] == rows[end - 1][0]:
            end += 1
        yield rows[start:end]
        start = end


def stored_tables(revision: Revision) -> list[Iterator[tuple[Any, ...]]]:
    """It returns the rows and the ledger, as they were written."""
    return [
        model.objects.filter(revision=revision).order_by("player", "pk").values_list(*columns).iterator(10_000)
        for model, columns in TABLES
    ]


def purge() -> None:
    """It drops the rows of drafts that were replaced, or left half-written by a killed worker."""
    abandoned = Q(state=Revision.State.BUILDING, created_at__lt=timezone.now() - ABANDONED_AFTER)
    move_all(Revision.objects.filter(abandoned), Revision.State.DISCARDED)
    for revision in Revision.objects.filter(state=Revision.State.DISCARDED).values_list("pk", flat=True):
        for model, _columns in TABLES:
            while keys := list(model.objects.filter(revision=revision).values_list("pk", flat=True)[:BATCH]):
                model.objects.filter(pk__in=keys).delete()
