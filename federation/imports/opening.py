"""A register file's rating columns make or correct the opening list."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.core.models import User
from federation.core.packed import PackedList
from federation.core.periods import Period
from federation.imports import signals, writing
from federation.imports.rows import Row
from federation.imports.signals import OpeningRow

RATING_COLUMNS = OpeningRow._fields[1:]


def require_loadable(actor: User, period: Period) -> None:
    for load in signals.opening_lists.all():
        load(actor, period, [], dry_run=True)


class OpeningList:
    """It follows the file a batch at a time, and loads the list once all the players are saved."""

    def __init__(self, actor: User, period: Period) -> None:
        self._actor, self._period = actor, period
        self._rows: PackedList[OpeningRow] = PackedList()
        self._updated: set[int] = set()
        self._blank: Counter[str] = Counter()
        self._notes: dict[str, None] = {}

    def check(self, rows: Sequence[Row]) -> None:
        registered = [row for row in rows if row.instance.stored]
        rated = [row for row in rows if row.values["rating"]]
        for load in signals.opening_lists.all():
            effect = load(self._actor, self._period, list(map(_opening_row, registered)), dry_run=True)
            for row in registered:
                row.instance.opening_changes = effect.changes.get(row.instance.stored.pk, {})
                if problem := effect.problems.get(row.instance.stored.pk):
                    row.refuse(problem)
            rated = [row for row in rated if row.instance.record.pk not in effect.already_rated]
            self._notes |= dict.fromkeys(effect.warnings)
        self._blank.update(column for row in rated for column in RATING_COLUMNS if row.values[column] is None)

    def add(self, rows: Sequence[Row], reason: str) -> None:
        edits = [row.instance for row in rows]
        self._rows.extend(map(_opening_row, rows))
        self._updated.update(edit.record.pk for edit in edits if edit.changes.keys() - {"birth_date"})
        changed = ((edit.record, edit.opening_changes) for edit in edits if edit.opening_changes)
        writing.record_all(self._actor, gettext_noop("Corrected the opening list"), reason, changed)

    def load(self) -> None:
        for load in signals.opening_lists.all():
            load(self._actor, self._period, self._rows, updated=self._updated)

    def warnings(self) -> Iterator[str]:
        meanings = {
            "last_played": _(
                "Rated players with no day of their last game: %s. "
                "They count as active on this list, so their inactivity starts here."
            ),
            "peak": _(
                "Rated players with no peak: %s. "
                "Their rating counts as their highest, which decides K and a title's lift."
            ),
            "games": _(
                "Rated players with no count of games: %s. With no events either, they are past the newcomer's K."
            ),
        }
        yield from (meaning % self._blank[column] for column, meaning in meanings.items() if self._blank[column])
        yield from self._notes
        yield _("Its ratings become the opening list %(name)s, which is public at once.") % {"name": self._period}


def _opening_row(row: Row) -> OpeningRow:
    return OpeningRow(row.instance.record.pk, *(row.values[column] for column in RATING_COLUMNS))
