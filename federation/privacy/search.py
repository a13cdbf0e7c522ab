"""A name also stands in reasons, comments, findings, messages and files. The registered models are searched."""

import re
from collections import defaultdict
from collections.abc import Set
from functools import partial
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import FileField, JSONField, Model, QuerySet, TextField
from django.utils.translation import gettext as _

from federation.audit.models import AuditEntry
from federation.core import uploads
from federation.core.fields import KeyField
from federation.core.models import User
from federation.core.querysets import batches
from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import fields_of_kind, registered
from federation.register.models import Player

# In JSON: a report's rows, which are told apart one by one, and names that are never a person's.
SKIPPED_KEYS = {"rows", "teams", "team", "unit", "club", "host"}
CODE = re.compile(r"[a-z_.-]+")
NOTE_NAME = "removed.txt"


def forget_history(rows: QuerySet[Any]) -> None:
    """The audit log keeps who did what to these rows and when, and nothing that the rows said."""
    for keys in batches(rows.values_list("pk", flat=True)):
        entries = AuditEntry._base_manager.filter(subject_type=rows.model._meta.label_lower, subject_id__in=keys)
        entries.update(subject=STAND_IN, details={}, reason="")


def delete_files(rows: QuerySet[Any], field: str = "file") -> None:
    for name in filter(None, rows.values_list(field, flat=True)):
        delete_on_commit(Path(settings.MEDIA_ROOT, name))


def delete_on_commit(path: Path) -> None:
    transaction.on_commit(partial(path.unlink, missing_ok=True), robust=True)


def files_naming(person: Person) -> set[str]:
    """It reads every stored file, so it runs before the lock is taken."""
    found, root = set(), Path(settings.MEDIA_ROOT)
    for path in (each for each in root.rglob("*") if each.is_file()):
        try:
            if person.mentions.are_in_file(path.read_bytes()):
                found.add(path.relative_to(root).as_posix())
        except FileNotFoundError:
            continue
    return found


def _searched_texts() -> list[tuple[type[Model], Any]]:
    fields = fields_of_kind(TextField, JSONField)
    return [(model, field) for model, field, is_searched in fields if is_searched and not isinstance(field, KeyField)]


def search_long_tables(person: Person) -> None:
    """It runs before the lock is taken."""
    changing = {model: rows for app in registered for model, rows in app.still_changing.items()}
    for model, field in (each for each in _searched_texts() if each[0] in changing):
        person.search_ahead(model, field.name, changing[model])


class Sweep:
    """It is made before anything is erased, while the namesakes' rows can still be told from the person's."""

    def __init__(self, person: Person) -> None:
        self.person, self.namesakes = person, {each.public_id for each in person.namesakes}
        self.spared: dict[type[Model], set[int]] = defaultdict(set)
        for rows in (rows for app in registered for rows in app.rows_of_namesakes(person)):
            self.spared[rows.model].update(rows.values_list("pk", flat=True))

    def texts(self) -> None:
        for model, field in _searched_texts():
            rows = model._base_manager.all()
            for row in (row for key in self.person.likely_keys(model, field.name) for row in rows.filter(pk=key)):
                old = getattr(row, field.name)
                if (new := self._cleaned(old)) != old and not self._is_a_namesakes(row):
                    rows.filter(pk=row.pk).update(**{field.name: new})

    def files(self, names: Set[str]) -> None:
        """A file can't be edited and stay as it was received, so a note takes its place."""
        kept, note = set(), _("This file named a person whose data was erased on request, so it was removed.")
        for model, field, is_searched in fields_of_kind(FileField):
            for batch in batches(names, 500):
                for row in model._base_manager.filter(**{f"{field.name}__in": batch}):
                    file = getattr(row, field.name)
                    if not is_searched or self._is_a_namesakes(row):
                        kept.add(file.name)
                        continue
                    uploads.keep(file, note.encode("utf-8-sig"))
                    labels = (name for name in ("filename", f"{field.name}_name") if hasattr(row, name))
                    changes = {field.name: file.name, **dict.fromkeys(labels, NOTE_NAME)}
                    model._base_manager.filter(pk=row.pk).update(**changes)
        for name in names - kept:
            delete_on_commit(Path(settings.MEDIA_ROOT, name))

    def _cleaned(self, value: Any) -> Any:
        if isinstance(value, str):
            return value if CODE.fullmatch(value) else self.person.mentions.replaced(value, STAND_IN)
        if isinstance(value, list):
            return list(map(self._cleaned, value))
        if isinstance(value, dict) and str(value.get("id") or value.get("public_id")) not in self.namesakes:
            return {key: each if key in SKIPPED_KEYS else self._cleaned(each) for key, each in value.items()}
        return value

    def _is_a_namesakes(self, row: Model | None, steps: int = 2) -> bool:
        """It says whether it hangs on a namesake's record, or on an event that only a namesake played in."""
        if isinstance(row, AuditEntry):
            model = next((each for each in apps.get_models() if each._meta.label_lower == row.subject_type), None)
            row = model._base_manager.filter(pk=row.subject_id).first() if model else None
        if row is None:
            return False
        if row.pk in self.spared[type(row)]:
            return True
        links = [field for field in row._meta.fields if field.is_relation and field.related_model is not User]
        if any(each.related_model is Player and each.value_from_object(row) in self.person.players for each in links):
            return False
        return steps > 0 and any(self._is_a_namesakes(getattr(row, each.name, None), steps - 1) for each in links)
