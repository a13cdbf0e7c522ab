"""Figures are written in the reader's language, and read back."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from federation.core.names import name_key
from federation.core.periods import Period
from federation.register.queries.titles import title_key, titles_by_spelling
from federation.rulebook.edits import NAMED_TABLES, Edit, differences
from federation.rulebook.figures import FIGURES
from federation.rulebook.models import RulebookVersion
from federation.rulebook.names import key_names, value_names
from federation.rulebook.queries import governing
from federation.rulebook.rules import EXPECTANCY_STEPS, Rulebook


def as_text(value: object, figure: str = "", between_rows: str = "") -> str:
    """Given the figure's name, its codes are put into words."""
    if isinstance(value, bool):
        return _("On") if value else _("Off")
    if isinstance(value, dict):
        keys = key_names(figure) if figure in NAMED_TABLES else {}
        rows = (f"{keys.get(key, key)}: {as_text(cell, figure)}" for key, cell in value.items())
        return (between_rows or _(", ")).join(rows)
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    return "—" if value is None else str(value_names(figure).get(value, value))


def edit_in_words(edit: Edit) -> Iterator[tuple[str, str, str]]:
    """For each figure its label, it gives the old value and the new."""
    for (name, row), (old, new) in edit.items():
        label = f"{FIGURES[name].label} · {key_names(name).get(row, row)}" if row else str(FIGURES[name].label)
        yield label, as_text(old, name), as_text(new, name)


def edit_in_a_line(edit: Edit) -> str:
    return _(", ").join(f"{label} {old} → {new}" for label, old, new in edit_in_words(edit))


class VersionInWords(NamedTuple):
    version: RulebookVersion
    changes: list[tuple[str, str, str]]
    is_replaced: bool  # a newer version governs all of its lists


def versions_in_words(versions: Sequence[RulebookVersion]) -> Iterator[VersionInWords]:
    for version in versions:
        if not version.first_list:
            yield VersionInWords(version, [], False)
            continue
        first = Period.named(version.first_list)
        before = governing((each for each in versions if each.number < version.number), first)
        changes = list(edit_in_words(differences(before.rules, version.rules)))
        yield VersionInWords(version, changes, governing(versions, first) != version)


def _pairs(text: str) -> dict[str, str]:
    pairs = [re.split(r"\s*[:：]\s*", part.strip()) for part in re.split(r"[,，;\n]", text) if part.strip()]
    return dict(pairs)


def _points(text: str) -> int:
    if not 0 < int(text) < 4000:
        raise ValueError(text)
    return int(text)


def _share(text: str) -> Fraction:
    if not re.fullmatch(r"\d{1,3}([./]\d{1,3})?%?", text):
        raise ValueError(text)
    share = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
    if not 0 < share <= 1:
        raise ValueError(text)
    return share


def _steps(text: str) -> tuple[int, ...]:
    steps = tuple(map(_points, re.split(r"[\s,，]+", text)))
    if len(steps) != len(EXPECTANCY_STEPS) or any(a >= b for a, b in pairwise(steps)):
        raise ValueError(text)
    return steps


def _k_table(text: str) -> dict[int, int]:
    """It starts at 0, and K never rises with the rating."""
    table = dict(sorted((0 if low == "0" else _points(low), _points(k)) for low, k in _pairs(text).items()))
    if 0 not in table or any(a < b for a, b in pairwise(table.values())):
        raise ValueError(text)
    return table


def _title(spelling: str) -> str:
    return titles_by_spelling()[title_key(spelling)].code


def _rung(figure: str) -> Callable[[str], str]:
    """It reads one of the ladder's starts or bands, by its name or its code."""

    def read(text: str) -> str:
        codes = {name_key(str(each)): code for code, name in key_names(figure).items() for each in (code, name)}
        return codes[name_key(text)]

    return read


def _table(key: Callable[[str], Any], cell: Callable[[str], Any] = _points, rows_of: str = "") -> Callable[[str], Any]:
    """With `rows_of`, it must have exactly the rows of that figure."""

    def read(text: str) -> dict[Any, Any]:
        table = {key(name): cell(value) for name, value in _pairs(text).items()}
        if rows_of and table.keys() != getattr(Rulebook(), rows_of).keys():
            raise ValueError(text)
        return table

    return read


READERS: dict[str, Callable[[str], Any]] = {
    "open_starts": _table(_title),
    "open_k": _k_table,
    "ladder_k": _k_table,
    "ladder_starts": _table(_rung("ladder_starts"), rows_of="ladder_starts"),
    "ladder_bands": _table(_rung("ladder_bands"), rows_of="ladder_bands"),
    "deductions": _table(_points),
    "lifts": _table(_title),
    "entrant_titles": _table(_title, _title, rows_of="entrant_titles"),
    "norm_targets": _table(_title, rows_of="norm_targets"),
    "expectancy_steps": _steps,
    **{name: _share for name, value in vars(Rulebook()).items() if isinstance(value, Fraction)},
}
