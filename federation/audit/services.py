from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

from federation.audit.models import AuditEntry
from federation.core.models import User

TAP = "Entered a result"


def entry(actor: User, action: str, subject: Model, reason: str = "", /, **details: Any) -> AuditEntry:
    """`action` is an English phrase marked with gettext_noop."""
    return AuditEntry(
        actor=actor,
        action=action,
        subject_type=subject._meta.label_lower,
        subject_id=subject.pk,
        subject=str(subject),
        details=details,
        reason=reason,
    )


def record(actor: User, action: str, subject: Model, reason: str = "", /, **details: Any) -> None:
    entry(actor, action, subject, reason, **details).save()


def changes(instance: Model, fields: Iterable[str]) -> dict[str, list[Any]]:
    """It returns old and new values of the fields in which an unsaved instance differs from its row."""
    stored = type(instance)._default_manager.filter(pk=instance.pk).first() if instance.pk else None
    return between(stored, instance, fields)


def between(old: Model | None, new: Model, fields: Iterable[str]) -> dict[str, list[Any]]:
    def value(row: Model | None, name: str) -> Any:
        found = getattr(row, name, None)
        return str(found) if isinstance(found, Model) else found

    pairs = {name: [value(old, name), value(new, name)] for name in fields}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def save(actor: User, action: str, instance: Model, fields: Iterable[str], reason: str = "") -> None:
    """It saves, and records what changed."""
    changed = changes(instance, fields)
    instance.save()
    if changed:
        record(actor, action, instance, reason, **changed)


def history(*subjects: Model) -> QuerySet[AuditEntry]:
    """The subjects are of one model."""
    entries = AuditEntry.objects.filter(subject_type=subjects[0]._meta.label_lower).select_related("actor")
    return entries.filter(subject_id__in=[subject.pk for subject in subjects])


def last_key() -> int:
    return AuditEntry.objects.values_list("pk", flat=True).first() or 0


def has_only_taps_since(key: int) -> bool:
    """Nothing has changed but results in a hall. Only SQLite commits entries in the order of their keys."""
    return connection.vendor == "sqlite" and not AuditEntry.objects.filter(pk__gt=key).exclude(action=TAP).exists()
