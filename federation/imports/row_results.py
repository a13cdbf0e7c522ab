"""This module covers what an import makes of one row."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _

from federation.imports.table import FileRow
from federation.register.models import Arbiter, Sex
from federation.register.queries.titles import title_names

Changes = dict[str, list[Any]]  # for each field, the old value and the new
LABELS = {
    "name": _("Name"), "sex": _("Sex"), "unit": _("Unit"), "birth_date": _("Birth date"), "title": _("Title"),
    "guardian": _("Guardian"), "phone": _("Telephone"), "coach": _("Coach"), "club": _("Club or school"),
    "latin_name": _("Name in Latin letters"), "grade": _("Grade"), "grade_since": _("Grade held since"),
    "valid_until": _("Registered until"), "changed_on": _("Day of the transfer or rename"),
    "rating": _("Rating"), "peak": _("Highest rating so far"), "events": _("Events so far"),
    "games": _("Games so far"), "idle": _("Periods without a game"),
}  # fmt: skip


@dataclass(slots=True)
class RowResult:
    line: FileRow
    instance: Any = None
    stored: Any = None  # as the register has it; None for someone new
    extras: dict[str, Any] = field(default_factory=dict)  # columns that are not fields of the model
    changes: Changes = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    opening_changes: Changes | None = None  # of the player's row on the opening list

    @property
    def status(self) -> str:
        if self.problems:
            return "wrong"
        if self.stored is None:
            return "new"
        return "changed" if self.all_changes else "same"

    @property
    def is_transfer_or_rename(self) -> bool:
        return "name" in self.changes or "unit" in self.changes

    @property
    def all_changes(self) -> Changes:
        return self.changes | self.opening_changes if self.opening_changes else self.changes

    def changes_in_words(self) -> Iterator[tuple[object, list[Any]]]:
        words: dict[str, Any] = {"sex": dict(Sex.choices), "grade": dict(Arbiter.Grade.choices), "title": title_names()}
        for name, pair in self.all_changes.items():
            yield LABELS[name], [words.get(name, {}).get(value, value) for value in pair]


@dataclass
class OpeningEffect:
    """It says what a file's rating columns do to the opening list. The keys are players'."""

    changes: dict[int, Changes] = field(default_factory=dict)
    problems: dict[int, str] = field(default_factory=dict)
    already_rated: set[int] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
