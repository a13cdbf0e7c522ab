"""A large report takes seconds to check or to lay out, so each process keeps the last few that it has shown."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language

from federation.models import AuditEntry

T = TypeVar("T")
LARGE = 300  # players. A smaller report is always worked out afresh
MOST_KEPT = 6
# Entries can be committed out of the order of their keys, so the last one alone would not do.
ENTRIES_COMPARED = 20

_kept: dict[Hashable, tuple[float, Any]] = {}
_locks: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_guard = threading.Lock()


def _latest_changes() -> tuple[int, ...]:
    """Every change is audited. Typing in a draft and play in a hall come by the second, and reach no other report."""
    entries = AuditEntry.objects.exclude(action="Edited a draft").exclude(subject_type__startswith="rounds.")
    return tuple(entries.values_list("pk", flat=True)[:ENTRIES_COMPARED])


def remembered(subject: Hashable, version: Hashable, work_out: Callable[[], tuple[T, int]]) -> T:
    """`work_out` also gives the number of players. Those who ask meanwhile wait for its answer, and don't repeat it."""
    if not settings.PAGE_CACHE_SECONDS:
        return work_out()[0]
    key, state = (subject, get_language()), (version, timezone.localdate(), _latest_changes())
    with _guard:
        lock = _locks.setdefault(key, threading.Lock())
    with lock:
        until, (known_state, value) = _kept.get(key, (0, (None, None)))
        if known_state == state and time.monotonic() < until:
            return value  # type: ignore[return-value]
        value, players = work_out()
        with _guard:
            _kept.pop(key, None)
            if players > LARGE:
                _kept[key] = (time.monotonic() + settings.PAGE_CACHE_SECONDS, (state, value))
            while len(_kept) > MOST_KEPT:
                del _kept[next(iter(_kept))]
        return value
