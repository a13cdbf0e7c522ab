import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from federation.core.checksums import checksum_of
from federation.core.errors import RefusalError
from federation.core.packed import PackedList
from federation.core.wording import in_words

KEPT_OF_EACH_STATUS = 50_000


class Status(models.TextChoices):
    """The preview lists the rows in this order."""

    REFUSED = "refused", pgettext_lazy("of a row", "Refused")
    SUGGESTED = "suggested", pgettext_lazy("of a row", "To confirm")
    LEFT_OUT = "left_out", pgettext_lazy("of a row", "Left out")
    WAITING = "waiting", gettext_lazy("Awaiting consent")
    CHANGED = "changed", gettext_lazy("Changed")
    ADDED = "added", pgettext_lazy("of a row", "Added")
    UNCHANGED = "unchanged", gettext_lazy("Unchanged")


@dataclass(slots=True, eq=False)
class Row:
    place: str
    cells: dict[str, str]  # the text of each column that is read
    status: Status = Status.ADDED
    values: dict[str, Any] = field(default_factory=dict)  # what the widgets made of it, with None for an empty cell
    instance: Any = None  # what the importer will save
    reasons: tuple[str, ...] = ()  # why it is refused or left out
    remarks: tuple[str, ...] = ()
    choices: tuple[tuple[str, str], ...] = ()  # what a person may confirm it as, each with its label
    titles: tuple[str, ...] = ()  # the last lines left out above it, and for a sheet's first row the sheet's name

    @property
    def is_usable(self) -> bool:
        return not self.reasons

    @property
    def question(self) -> str:
        """This is the name of the field in which its choice is made."""
        return f"row {self.place}"

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells.values()))

    def in_words(self) -> str:
        place = _("line %s") % self.place + (f" ({self.text})" if self.text else "")
        return _("%(place)s: %(message)s") % {"place": place, "message": " ".join((*self.reasons, *self.remarks))}

    def refuse(self, reason: str) -> None:
        self.status, self.reasons = Status.REFUSED, (*self.reasons, reason)

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """A refusal inside the block becomes this row's."""
        try:
            yield
        except RefusalError as refusal:
            self.refuse(" ".join([str(refusal), *map(in_words, refusal.findings)]))

    def leave_out(self, reason: str) -> None:
        self.status, self.reasons = Status.LEFT_OUT, (reason,)

    def remark(self, remark: str) -> None:
        self.remarks = (*self.remarks, remark)


class Outcome:
    """Every row is counted. A very long table's rows are not all kept."""

    def __init__(self, warnings: Iterable[str] = (), kept: int = KEPT_OF_EACH_STATUS) -> None:
        self.rows: list[Row] = []
        self.counts: Counter[str] = Counter()
        self.warnings = list(warnings)
        self._kept, self._hash = kept, hashlib.sha256()
        self._further_lines: PackedList[tuple[Status, str]] = PackedList()  # of the rows that are not kept
        self._seen: Counter[tuple[str, bool]] = Counter()

    def add(self, row: Row, facts: object) -> None:
        self.counts[row.status.value] += 1
        self._seen[kind := (row.status, bool(row.remarks))] += 1
        self._hash.update(repr((row.cells, row.status.value, facts)).encode())
        if self._seen[kind] <= self._kept:
            self.rows.append(row)
        elif row.status != Status.REFUSED and (row.reasons or row.remarks):
            self._further_lines.extend([(row.status, row.in_words())])

    @property
    def checksum(self) -> str:
        return checksum_of(self._hash.hexdigest())

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def refused(self) -> int:
        return self.counts[Status.REFUSED]

    @property
    def remarked(self) -> int:
        return sum(count for (_status, has_remarks), count in self._seen.items() if has_remarks)

    @property
    def saves_something(self) -> bool:
        return any(self.counts[status] for status in (Status.ADDED, Status.CHANGED, Status.WAITING, Status.SUGGESTED))

    def totals(self) -> list[tuple[Status, int]]:
        always = (Status.ADDED, Status.CHANGED, Status.UNCHANGED, Status.LEFT_OUT, Status.REFUSED)
        shown = (*always, *(each for each in (Status.WAITING, Status.SUGGESTED) if self.counts[each]))
        return [(status, self.counts[status]) for status in shown]

    def in_words(self) -> str:
        totals = _(", ").join(f"{status.label} {count}" for status, count in self.totals() if count)
        return _("Rows read: %(total)s (%(totals)s).") % {"total": self.total, "totals": totals}

    def worst_first(self) -> list[Row]:
        order = list(Status)
        return sorted(self.rows, key=lambda row: (order.index(row.status), not row.remarks))

    def messages(self) -> list[str]:
        """This is what a command tells its user."""
        return [*self.warnings, *self.lines(*Status), self.in_words()]

    def lines(self, *statuses: Status) -> list[str]:
        """It returns a line for each such row that has a reason or a remark."""
        found = (row for row in self.rows if row.status in statuses and (row.reasons or row.remarks))
        further = (line for status, line in self._further_lines if status in statuses)
        return [*(row.in_words() for row in found), *further]
