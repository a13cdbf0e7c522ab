from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _


@dataclass(frozen=True)
class DataSheet:
    """This is one sheet of the download."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    files: Sequence[tuple[str, Any]] = ()  # each one's name and stored file


def data_sheet(
    title: str, rows: Iterable[Any], columns: dict[str, str], files: Sequence[tuple[str, Any]] = ()
) -> DataSheet:
    """`columns` gives the heading for each path of attributes, such as `event.name`."""
    return DataSheet(title, list(columns.values()), [[_cell(row, path) for path in columns] for row in rows], files)


def _cell(value: Any, path: str) -> object:
    for name in path.split("."):
        if value is None:
            break
        in_words = getattr(value, f"get_{name}_display", None)
        value = in_words() if in_words else getattr(value, name)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
    return value if value is None or isinstance(value, int) else str(value)
