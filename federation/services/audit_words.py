"""A stored field's name and value in the reader's language, for the audit log and for comparisons."""

from django.db.models import Field, Model
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

# No longer written, but stored rows have them, so they stay in the catalogue.
RETIRED_TEXTS = (gettext_noop("Called off an open event"),)


def _field(model: type[Model] | None, name: str) -> Field | None:
    return next((field for field in model._meta.fields if field.name == name), None) if model else None


def label_of(model: type[Model] | None, name: str) -> str:
    field = _field(model, name)
    return str(field.verbose_name) if field and isinstance(field.verbose_name, Promise) else name


def value_of(model: type[Model] | None, name: str, value: object) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if value in (None, ""):
        return ""
    field = _field(model, name)
    return str(dict(field.flatchoices).get(value, value) if field and isinstance(value, str) else value)
