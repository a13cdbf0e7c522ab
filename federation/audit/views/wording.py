"""The audit log and comparisons show a stored field's name and value in the reader's language."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import Field, Model
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from federation.audit.models import AuditEntry
from federation.imports.changes import LABELS as IMPORTED
from federation.register.models import Title
from federation.register.queries.titles import title_key
from federation.rulebook.figures import FIGURES
from federation.rulebook.models import RulebookVersion
from federation.rulebook.names import STARTS
from federation.rulebook.text import as_text
from federation.site.permissions import RoleKind

# No longer written, but stored rows have them, so they stay in the catalogue.
RETIRED_TEXTS = (
    gettext_noop("Called off an open event"),
    gettext_noop("Hid a player from the open and ladder pages"),
    gettext_noop("Chose the player for the ladder"),
)

# For details that are no field of their subject, or whose field has no label.
LABELS = {
    **IMPORTED,
    "alias": _("Alias"), "arbiter": _("Arbiter"), "arbiters": _("Arbiters"), "attached": _("Attachments"),
    "awarded_on": _("Awarded on"), "basis": _("Basis"), "boards": _("Boards"), "categories": _("Category"),
    "certifies": _("It certifies"), "changed": _("Changed"), "closed_at": _("Closed at"), "count": _("Changes"),
    "email": _("Email"), "entries_until": _("Last day for entries"),
    "entries_close_at": _("Entries close"), "entries_open_at": _("Entries open"), "event": _("Event"),
    "expires_at": _("Valid until"), "file": _("File"), "highest": _("Highest grade"), "is_active": _("Can log in"),
    "is_site": _("A playing site"), "kind": _("Kind"), "language": _("Language"), "list": _("Rating list"),
    "lost_on": _("Lost on"), "lowest": _("Lowest grade"), "merge": _("The merge"), "new": _("Added"),
    "norms": _("Norms to rely on"), "notes": _("Notes for the players"), "number": _("Version"),
    "opening_list": _("Opening list"), "organiser": _("Club organiser"), "pairing_officer": _("Pairing officer"),
    "places": _("Most players"), "player": _("Player"), "plays_up": _("Plays up"), "public_id": _("ID"),
    "result": _("Result"), "revoked_at": _("Revoked"), "revoked_on": _("Revoked"), "role": _("Role"),
    "same": _("Unchanged"), "sanction": _("Approval to hold"), "start": _("Start on the ladder"), "state": _("State"),
    "user": _("Account"), "regulations": _("Regulations"), "schedule": _("Schedule"),
    "rounds": _("Rounds"), "attachment_name": _("File"),
    "level": _("Ranking level"), "edition": _("Number of the list"), "off": _("Switched off"),
    "wrong": _("Rows with errors"), "is_unrated": _("An unrated event"), "checksum": _("Checksums"),
}  # fmt: skip
CODES: dict[str, Mapping[Any, object]] = {
    "language": dict(settings.LANGUAGES),
    "role": dict(RoleKind.choices),
    "start": STARTS,
}
TITLES = ("title", "grades_up_to", "grade", "lowest", "highest", "categories")


def _field(model: type[Model] | None, name: str) -> Field | None:
    return next((field for field in model._meta.fields if field.name == name), None) if model else None


def label_of(model: type[Model] | None, name: str) -> str:
    """The result is empty for a detail that only a program would read, such as a digest."""
    if model is RulebookVersion:
        return str(FIGURES[name].label) if name in FIGURES else ""
    field = _field(model, name)
    return str(field.verbose_name if field and isinstance(field.verbose_name, Promise) else LABELS.get(name, ""))


def value_of(model: type[Model] | None, name: str, value: object) -> str:
    if model is RulebookVersion:
        return as_text(value, name)
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    if not isinstance(value, str):
        return "" if value is None else " ".join(map(str, value)) if isinstance(value, list) else str(value)
    field = _field(model, name)
    words = dict(field.flatchoices if field else ()) or CODES.get(name, {})
    return str(words.get(value, value))


def _with_title_names(text: str, titles: Mapping[str, Title]) -> str:
    """A title is stored by its code, or by its name in the writer's language."""
    if title := titles.get(title_key(text)):
        return str(title)
    return re.sub(r"[a-z][a-z-]+", lambda code: str(titles.get(title_key(code[0]), code[0])), text)


def _model_of(entry: AuditEntry) -> type[Model] | None:
    return next((model for model in apps.get_models() if model._meta.label_lower == entry.subject_type), None)


def details_in_words(entry: AuditEntry, titles: Mapping[str, Title]) -> Iterator[tuple[str, str]]:
    """Each is a value, or a pair of old and new. `titles` go by their spellings."""
    model = _model_of(entry)
    for name, value in entry.details.items():
        if label := label_of(model, name):
            sides = value if isinstance(value, list) and len(value) == 2 else [value]
            texts = [value_of(model, name, side) or "—" for side in sides]
            yield label, " → ".join(_with_title_names(text, titles) if name in TITLES else text for text in texts)


def raw_details(entry: AuditEntry) -> str:
    """It returns those that have no words."""
    model = _model_of(entry)
    raw = {name: value for name, value in entry.details.items() if value and not label_of(model, name)}
    return json.dumps(raw, ensure_ascii=False) if raw else ""
