"""A form opened earlier never undoes what a colleague has saved since.

The page carries the values that it opened with. A field that its user left alone takes the present value, and one
that both have changed is handed back.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

OPENED = "opened_with"  # the hidden field
VALUES = TypeAdapter(dict[str, list[str]])
NOT_EDITED = (forms.HiddenInput, forms.FileInput, forms.PasswordInput)


def _fields(group: Sequence[forms.BaseForm]) -> Iterator[forms.BoundField]:
    for field in (field for form in group for field in form):
        if not (field.field.disabled or isinstance(field.field.widget, NOT_EDITED)):
            yield field


def _plain(values: Sequence[object]) -> list[str]:
    return sorted(text for value in values if (text := "\n".join(str(value).strip().splitlines())))


def _stored(field: forms.BoundField) -> list[str]:
    """It returns what a browser would post for the field as it is stored."""
    widget, value = field.field.widget, field.field.prepare_value(field.initial)
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown: Any = widget.format_value(value)
    return _plain(shown if isinstance(shown, list) else [shown or ""])


def opened_with(group: Sequence[forms.BaseForm]) -> str:
    return json.dumps({field.html_name: _stored(field) for field in _fields(group)}, ensure_ascii=False)


def merge(group: Sequence[forms.BaseForm], posted: QueryDict) -> None:
    """It is for bound forms that have not been validated yet."""
    try:
        opened = VALUES.validate_json(posted.get(OPENED, "{}"))
    except ValidationError:
        return
    merged, clashes = posted.copy(), []
    for field in _fields(group):
        name, theirs = field.html_name, _stored(field)
        was, mine = opened.get(name, theirs), _plain(posted.getlist(name))
        if was != theirs and mine == was:
            merged.setlist(name, theirs) if theirs else merged.pop(name, None)
        elif was != theirs and mine != theirs:
            clashes.append((field, theirs))
    for form in group:
        form.data = merged
    for field, theirs in clashes:
        message = _("Someone else has changed this to “%s” meanwhile. Save again to replace it with yours.")
        field.form.add_error(field.name, message % _in_words(field, theirs))


def _in_words(field: forms.BoundField, values: list[str]) -> str:
    if isinstance(field.field.widget, forms.CheckboxInput):
        return _("Yes") if values else _("No")
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    return _(", ").join(labels.get(value, value) for value in values) or "—"
