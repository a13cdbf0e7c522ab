"""One cell to one value. A ValueError's message is shown beside the row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from import_export.widgets import Widget

from federation.findings import UnreadableError
from federation.names import name_key
from federation.tables.numbers import read_int
from federation.wording import in_words

BLANKS = {"", "-", "—", "–", "/", "无", "無", "n/a", "none", "null"}


class Cell(Widget):
    def __init__(self, read: Callable[[str], Any], required: bool = False) -> None:
        super().__init__(coerce_to_string=False)
        self.read, self.required = read, required

    def clean(self, value: str, row: Any = None, **kwargs: Any) -> Any:
        if value.lower() in BLANKS:
            if self.required:
                raise ValueError(_("This can't be empty."))
            return None
        try:
            return self.read(value)
        except UnreadableError as fault:
            raise ValueError(in_words(fault.finding)) from fault

    def render(self, value: Any, obj: Any = None, **kwargs: Any) -> str:
        return "" if value is None else str(value)


def one_of(spellings: Mapping[str, Sequence[str]]) -> Callable[[str], str]:
    values = {name_key(text): value for value, others in spellings.items() for text in (value, *others)}

    def read(text: str) -> str:
        if name_key(text) not in values:
            allowed = ", ".join(f"{value} ({others[0]})" for value, others in spellings.items())
            raise ValueError(_("“%(text)s” is not one of: %(allowed)s.") % {"text": text, "allowed": allowed})
        return values[name_key(text)]

    return read


def between(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not lowest <= (number := read_int(text)) <= highest:
            limits = {"text": text, "lowest": lowest, "highest": highest}
            raise ValueError(_("%(text)s is not between %(lowest)s and %(highest)s.") % limits)
        return number

    return read
