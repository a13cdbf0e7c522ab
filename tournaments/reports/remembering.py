"""What a process keeps of its costly workings: a large report takes seconds to check or to lay out."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language

from federation.audit import services as audit

T = TypeVar("T")
LARGE = 300  # players. A smaller report is always worked out afresh
MAX_KEPT = 6


class Memory:
    """Keeps values as they are, so callers must not change them. Those who ask at once share one working."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._kept: dict[Hashable, tuple[float, object, Any]] = {}
        self._locks: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._guard = threading.Lock()

    def get(self, subject: Hashable, version: object, seconds: float, work_out: Callable[[], T]) -> T:
        if not settings.PAGE_CACHE_SECONDS:
            return work_out()
        key = (subject, get_language())
        with self._guard:
            lock = self._locks.setdefault(key, threading.Lock())
        with lock:
            until, known, value = self._kept.get(key, (0, None, None))
            if known != version or time.monotonic() >= until:
                value = work_out()
                self._put(key, (time.monotonic() + seconds, version, value))
            return cast(T, value)

    def _put(self, key: Hashable, kept: tuple[float, object, Any]) -> None:
        with self._guard:
            self._kept.pop(key, None)
            if self.is_worth_keeping(kept[2]):
                self._kept[key] = kept
            if len(self._kept) > self.most:
                del self._kept[next(iter(self._kept))]

    def is_worth_keeping(self, value: Any) -> bool:
        return True


class _LargeReports(Memory):
    def is_worth_keeping(self, value: tuple[object, int]) -> bool:
        return value[1] > LARGE


_reports = _LargeReports(MAX_KEPT)


def remembered(subject: Hashable, version: Hashable, work_out: Callable[[], tuple[T, int]]) -> T:
    """Until anything changes. `work_out` also gives the number of players."""
    state = (version, timezone.localdate(), settings.PAGE_CACHE_SECONDS and audit.latest_changes())
    return _reports.get(subject, state, settings.PAGE_CACHE_SECONDS, work_out)[0]
