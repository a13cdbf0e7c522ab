"""What each app knows about a person. It says so in its `services/personal_data.py`, with any of these:

- `holdings(person)` yields the `Holding`s for the person's download;
- `erase(person)` empties the app's own rows about the person;
- `sealing_again(person)` is a context manager around the whole erasure, for whatever has a digest;
- `rows_of_namesakes(person)` yields querysets that the search of free text must leave alone;
- `accounts_in_use(person)` gives the keys of accounts that someone else still needs;
- `NOT_SEARCHED` names the models that hold no free text, or only what `erase` deals with;
- `NAMED_THINGS` names the models whose `name` may hold a person's without meaning them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from typing import Any

from django.apps import apps
from django.utils import timezone
from django.utils.module_loading import module_has_submodule
from django.utils.translation import gettext as _

MODULE = "services.personal_data"


def parts(name: str) -> list[Any]:
    """Of every app that has one of this name, the lowest app first."""
    found = (config for config in apps.get_app_configs() if module_has_submodule(config.module, MODULE))
    modules = (import_module(f"{config.name}.{MODULE}") for config in found)
    return [getattr(module, name) for module in modules if hasattr(module, name)]


@dataclass(frozen=True)
class Holding:
    """One sheet of the download."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    files: Sequence[tuple[str, Any]] = ()  # each one's name and stored file


def holding(title: str, rows: Iterable[Any], columns: dict[str, str], files: Sequence[tuple[str, Any]] = ()) -> Holding:
    """`columns` gives the heading for each path of attributes, such as `event.name`."""
    return Holding(title, list(columns.values()), [[_cell(row, path) for path in columns] for row in rows], files)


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
