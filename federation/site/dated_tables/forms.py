from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.errors import RefusalError
from federation.core.forms import DayField, UploadField, text_box, uploaded_or_typed
from federation.core.wording import in_words

MAX_BYTES = 5 * 2**20


def as_text(rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(", ".join(map(str, row)) for row in rows)


class DatedTableForm(forms.Form):
    """Each kind of table adds its own figures to these fields, and says how its lines are read and written."""

    lines = text_box(
        _("Table"), required=False, rows=12, max_length=100_000, help_text=_("You can paste from a spreadsheet.")
    )
    file = UploadField(
        MAX_BYTES,
        required=False,
        help_text=_("XLSX or CSV, laid out like the present table. It replaces any table typed here."),
    )
    valid_from = DayField(
        label=_("Takes effect on"),
        required=False,
        help_text=_("Leave it empty to replace every table that has begun. One that is scheduled for later stays."),
    )
    reason = text_box(_("Reason"), rows=2)

    content: Any  # what `read` made of the lines and the figures
    warnings: Sequence[str] = ()

    def read(self, lines: bytes) -> tuple[Any, Sequence[str]]:
        """A kind gives its content, and warnings about what was not read. The other fields are clean by then."""
        raise NotImplementedError

    def rows(self, content: Any) -> Iterable[Sequence[object]]:
        raise NotImplementedError

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.content, self.warnings = self.read(uploaded_or_typed(self, "lines"))
        except RefusalError as refusal:
            faults = [*str(refusal).splitlines(), *map(in_words, refusal.findings)]
            self.add_error("file" if self.cleaned_data["file"] else "lines", forms.ValidationError(faults))
        else:
            # A browser doesn't send the file again, so its table takes the place of the text.
            self.data = {**dict(self.data.items()), "lines": as_text(self.rows(self.content))}

    @property
    def short_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("lines", "file", "reason")]
