"""This module runs an import in batches. A preview checks the rows, and a confirmation also saves them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.progress import Progress, no_progress
from federation.core.querysets import batches
from federation.imports.columns import Column
from federation.imports.importer import Importer, TableResource
from federation.imports.reading import Table, read
from federation.imports.rows import Outcome, Row, Status

CELLS_CACHED = 40_000  # for each column: a century of birth dates
ROWS_NAMED = 50  # of each status, where there is no page to list them all


def check(resource: TableResource, table: Table) -> Outcome:
    outcome = Outcome(table.unread())
    for _batch in _checked_batches(resource, table, outcome, no_progress):
        pass
    return outcome


def preview(importer: Importer, table: Table) -> Outcome:
    importer.require_permission()
    outcome = check(importer, table)
    outcome.warnings += importer.warnings()
    return outcome


def confirm(
    importer: Importer, table: Table, seen: str = "", progress: Progress = no_progress, outcome: Outcome | None = None
) -> Outcome:
    """`seen` is the checksum of the preview that the user agreed to."""
    importer.require_permission()
    outcome = outcome or Outcome(table.unread())
    with transaction.atomic():
        importer.lock()
        save(importer, _checked_batches(importer, table, outcome, progress), outcome, seen)
    return outcome


def check_ahead(importer: Importer, table: Table) -> tuple[list[list[Row]], Outcome]:
    """What it gives may be saved only while nothing that it read has changed."""
    importer.require_permission()
    outcome = Outcome(table.unread())
    return list(_checked_batches(importer, table, outcome, no_progress)), outcome


def save(importer: Importer, checked: Iterable[list[Row]], outcome: Outcome, seen: str) -> None:
    """It runs in a transaction, which a refusal rolls back."""
    for batch in checked:
        if not (outcome.refused and importer.is_all_or_nothing):
            importer.save_rows(batch)
    if seen and seen != outcome.checksum:
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    if outcome.refused and importer.is_all_or_nothing:
        heading = _("Nothing was imported. Wrong rows: %s.") % outcome.refused
        raise RefusalError("\n".join([heading, *outcome.lines(Status.REFUSED)[:ROWS_NAMED]]))
    outcome.warnings += importer.warnings()
    importer.finish(outcome)


def read_unattended(resource: TableResource, data: bytes, encoding: str = "") -> Table:
    """Nobody checks the columns of a command's file, so a doubt about one refuses it."""
    table = read(resource, data, encoding)
    for layout in table.layouts.values():
        for index in sorted(layout.unsure):
            values = _(", ").join(layout.samples[index])
            raise RefusalError(_("It isn't clear what “%s” is. Remove it, or give the list a header.") % values)
    return table


def read_whole(resource: TableResource, data: bytes) -> tuple[list[Row], list[str]]:
    """A table of figures is of use only whole. This gives its rows, and warnings about what was not read."""
    outcome = check(resource, read_unattended(resource, data))
    if outcome.refused:
        raise RefusalError("\n".join([_("Nothing was saved."), *outcome.lines(Status.REFUSED)[:ROWS_NAMED]]))
    if not (rows := _usable(outcome.rows)):
        raise RefusalError(_("The file has no rows under its header."))
    return rows, [*outcome.warnings, *outcome.lines(*Status)[:ROWS_NAMED]]


def import_file(importer: Importer, data: bytes, encoding: str = "", progress: Progress = no_progress) -> Outcome:
    """This is the whole flow in one step, for a command. It keeps few rows, so that a long file needs little memory."""
    table = read_unattended(importer, data, encoding)
    del data
    return confirm(importer, table, progress=progress, outcome=Outcome(table.unread(), ROWS_NAMED))


def _checked_batches(
    resource: TableResource, table: Table, outcome: Outcome, progress: Progress
) -> Iterator[list[Row]]:
    """It yields each batch's usable rows. It empties the table, so that a batch's memory is free once it is saved."""
    if faults := table.faults(resource):
        raise RefusalError("\n".join(faults))
    total, size = len(table.rows), resource.batch_size
    if resource.packs_rows:
        resource.survey(_UsableRows(table.rows))
        waiting = batches(table.rows, size)
    else:
        resource.prepare(_usable(table.rows))
        queue = deque(batches(table.rows, size))
        waiting = (queue.popleft() for _each in range(len(queue)))
    table.rows = []
    readers = {name: cached_reader(column) for name, column in resource.columns.items()}
    for done, batch in enumerate(waiting):
        progress(done * size * 100 // total)
        for row in _usable(batch):
            for name, read_cell in readers.items():
                row.values[name], fault = read_cell(row.cells.get(name, ""))
                if fault:
                    row.refuse(fault)
        resource.check_rows(_usable(batch))
        for row in batch:
            outcome.add(row, list(resource.describe(row)) if row.is_usable else None)
        yield _usable(batch)


@dataclass
class _UsableRows:
    rows: Sequence[Row]

    def __iter__(self) -> Iterator[Row]:
        return (row for row in self.rows if row.is_usable)


def _usable(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.is_usable]


def cached_reader(column: Column) -> Callable[[str], tuple[Any, str]]:
    @lru_cache(maxsize=CELLS_CACHED)
    def read_cell(text: str) -> tuple[Any, str]:
        try:
            return column.widget.clean(text), ""
        except (ValueError, RefusalError) as fault:
            return None, _("%(place)s: %(message)s") % {"place": column.heading, "message": fault}

    return read_cell
