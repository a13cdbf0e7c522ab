"""This module covers what holds for a whole file, gathered from its verdicts a part at a time."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.imports import signals
from federation.imports.models import RegisterImport
from federation.imports.players import RATING_COLUMNS, PlayerResource
from federation.imports.resource import RegisterResource
from federation.imports.row_results import OpeningEffect, RowResult
from federation.imports.signals import OpeningRow
from federation.imports.table import RegisterTable
from federation.register.queries.history import going_back

PROBLEMS_SHOWN = 50


def opening_rows(verdicts: list[RowResult]) -> list[OpeningRow]:
    return [OpeningRow(each.instance.pk, *(each.extras[column] for column in RATING_COLUMNS)) for each in verdicts]


class ImportSummary:
    def __init__(self, actor: User, upload: RegisterImport, table: RegisterTable, resource: RegisterResource) -> None:
        self._actor, self._opening_list, self._table, self._resource = actor, upload.opening_list, table, resource
        self.counts = {"new": 0, "changed": 0, "same": 0, "wrong": 0}
        self.row_warnings: list[str] = []
        self._problems: list[str] = []
        self._new_units: list[str] = []
        self._undone: list[str] = []
        self._list_notes: list[str] = []
        self._blank: Counter[str] = Counter()
        self._unnumbered, self._undated, self._has_ratings = 0, 0, False

    def add(self, verdicts: list[RowResult]) -> None:
        """It also adds the opening list's changes and problems to the verdicts."""
        resource, on_line = self._resource, _("line %s")
        if isinstance(resource, PlayerResource):
            sound = [verdict for verdict in verdicts if not verdict.problems]
            self._new_units += resource.new_units(sound)
            undone = going_back([(each.stored, each.instance) for each in sound if each.stored])
            self._undone += (f"{player} {player.public_id}" for player in undone)
            self._undated += sum(each.is_transfer_or_rename and not each.extras["changed_on"] for each in sound)
            self._has_ratings |= any(verdict.extras["rating"] for verdict in sound)
            if self._opening_list:
                self._try_opening_list(sound)
        for verdict in verdicts:
            self.counts[verdict.status] += 1
            self._unnumbered += not (verdict.stored or resource.cell(verdict.line.values, "id"))
            for warning in verdict.warnings:
                self.row_warnings.append(f"{on_line % verdict.line.place}: {warning}")
            if verdict.problems and len(self._problems) < PROBLEMS_SHOWN:
                self._problems.append(f"{on_line % verdict.line.place}: {' '.join(verdict.problems)}")

    def _try_opening_list(self, verdicts: list[RowResult]) -> None:
        registered = [verdict for verdict in verdicts if verdict.stored]
        rated = [verdict for verdict in verdicts if verdict.extras["rating"]]
        period = Period.named(self._opening_list)
        for load in signals.opening_lists.all():
            effect: OpeningEffect = load(self._actor, period, opening_rows(registered), dry_run=True)
            for verdict in registered:
                verdict.opening_changes = effect.changes.get(verdict.stored.pk)
                verdict.problems += filter(None, [effect.problems.get(verdict.stored.pk)])
            rated = [each for each in rated if not (each.stored and each.stored.pk in effect.already_rated)]
            self._list_notes += effect.warnings
        self._blank.update(column for each in rated for column, value in each.extras.items() if value is None)

    def require_sound(self) -> None:
        if wrong := self.counts["wrong"]:
            raise RefusalError("\n".join([_("Nothing was imported. Wrong rows: %s.") % wrong, *self._problems]))

    def warnings(self) -> Iterator[str]:
        yield from self._table.warnings
        if self._new_units:
            yield _("These units are new, and are added: %s.") % _(", ").join(dict.fromkeys(self._new_units))
        if self._undone:
            message = _("This may be an old file. It gives players a former name or unit again (%(count)s): %(names)s.")
            yield message % {"count": len(self._undone), "names": _(", ").join(self._undone[:PROBLEMS_SHOWN])}
        if self._undated:
            yield _("Transfers and renames with no day: %s. Their day is shown as unknown.") % self._undated
        if self._has_ratings and not self._opening_list:
            yield _("No opening list is named, so the file's ratings are not loaded.")
        yield from (meaning % self._blank[column] for column, meaning in _meanings().items() if self._blank[column])
        yield from dict.fromkeys(self._list_notes)
        if self._unnumbered:
            yield _("Rows without an ID: %s. Each gets a generated one.") % self._unnumbered


def _meanings() -> dict[str, str]:
    """It warns of a rated player's empty cells."""
    return {
        "last_played": _(
            "Rated players with no day of their last game: %s. "
            "They count as active on this list, so their inactivity starts here."
        ),
        "peak": _(
            "Rated players with no peak: %s. Their rating counts as their highest, which decides K and a title's lift."
        ),
        "games": _("Rated players with no count of games: %s. With no events either, they are past the newcomer's K."),
    }
