"""A widget turns one cell into one value. A ValueError's message is shown beside the row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from import_export.widgets import Widget

from federation.core.findings import UnreadableError
from federation.core.names import name_key
from federation.core.tables.numbers import read_int
from federation.core.traditional import to_traditional
from federation.core.wording import in_words

BLANKS = {"", "-", "—", "–", "/", "无", "無", "n/a", "none", "null", "(空)", "(跳过)"}  # The last two are 问卷星's.


def spelled(english: str, chinese: str) -> str:
    """It returns a header or a value as a file may give it. A Chinese reader is shown only the Chinese."""
    language = get_language() or ""
    if not language.startswith("zh"):
        return f"{english} ({chinese})"
    return to_traditional(chinese) if language == "zh-hant" else chinese


class Cell(Widget):
    def __init__(self, read: Callable[[str], Any], required: bool = False) -> None:
        super().__init__(coerce_to_string=False)
        self.read, self.required = read, required
        self.validate: Callable[[Any], None] | None = None  # the model field's validators

    def clean(self, value: str, row: Any = None, **kwargs: Any) -> Any:
        if value.lower().removeprefix("'") in BLANKS:  # Our own files mark a dash as text, lest it be a formula.
            if self.required:
                raise ValueError(_("This can't be empty."))
            return None
        try:
            cleaned = self.read(value)
            if cleaned and self.validate:
                self.validate(cleaned)
        except ValidationError as fault:
            raise ValueError(" ".join(fault.messages)) from fault
        except UnreadableError as fault:
            raise ValueError(in_words(fault.finding)) from fault
        return cleaned

    def render(self, value: Any, obj: Any = None, **kwargs: Any) -> str:
        return "" if value is None else str(value)


def one_of(spellings: Mapping[str, Sequence[str]]) -> Callable[[str], str]:
    values = {name_key(text): value for value, others in spellings.items() for text in (value, *others)}

    def read(text: str) -> str:
        if name_key(text) not in values:
            allowed = _(", ").join(spelled(value, others[0]) for value, others in spellings.items())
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
