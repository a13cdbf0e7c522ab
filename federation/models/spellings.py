from collections.abc import Iterable

from django.db import models

from federation.fields import KeyField
from federation.names import SEVERAL_READINGS, other_spellings


class OtherSpelling(models.Model):
    """A way to type a name that is not its usual pinyin or initials. All who bear the name share it."""

    spelling = KeyField()
    name_key = KeyField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["spelling", "name_key"], name="spelling_once")]


def spelling_rows(names: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """For each name's key and pinyin key, the spellings to store with that key."""
    keys = {key for key, pinyin in names if "v" in pinyin or SEVERAL_READINGS.search(key)}
    return sorted((spelling, key) for key in keys for spelling in other_spellings(key))


def store_spellings(names: Iterable[tuple[str, str]]) -> None:
    rows = (OtherSpelling(spelling=spelling, name_key=key) for spelling, key in spelling_rows(names))
    OtherSpelling.objects.bulk_create(rows, batch_size=2000, ignore_conflicts=True)
