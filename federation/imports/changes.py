from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _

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
class Edit:
    """This is a row's `instance`."""

    record: Any  # as it will be saved
    stored: Any  # as the register has it; None for someone new
    changes: Changes = field(default_factory=dict)
    opening_changes: Changes = field(default_factory=dict)  # of the player's row on the opening list
    title: Any = None  # to be recorded
    changed_on: Any = None
    former_grade: Any = None  # as `arbiters.settle_grade` gives it

    @property
    def is_transfer_or_rename(self) -> bool:
        return "name" in self.changes or "unit" in self.changes

    @property
    def all_changes(self) -> Changes:
        return self.changes | self.opening_changes
