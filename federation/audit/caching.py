"""The one way into Django's cache. What is cached holds until the audit log grows.

The log is in the database, so a change that any process commits invalidates the cache of every process. Only requests
that read use the cache. Forms, jobs, commands and transactions, which may be rolled back, always ask the database.
"""

import hashlib
import threading
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import get_language

from federation.audit.models import AuditEntry

T = TypeVar("T")
Handler = Callable[[HttpRequest], HttpResponse]

# Entries can be committed out of the order of their keys, so the last one alone would not do.
ENTRIES_COMPARED = 20


def data_version() -> object:
    """Typing in a draft and play in a hall come by the second, so drafts and plays count their own versions."""
    entries = AuditEntry.objects.exclude(action="Edited a draft").exclude(subject_type__startswith="rounds.")
    return timezone.localdate(), list(entries.values_list("pk", "at")[:ENTRIES_COMPARED])


@dataclass
class _ReadingRequest:
    transaction_depth: int
    tables: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def version(self) -> str:
        return _hash(data_version())


_request: ContextVar[_ReadingRequest | None] = ContextVar("reading_request", default=None)
_locks: WeakValueDictionary[str, Any] = WeakValueDictionary()


def middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        token = _request.set(
            _ReadingRequest(len(connection.atomic_blocks)) if request.method in ("GET", "HEAD") else None
        )
        try:
            return get_response(request)
        finally:
            _request.reset(token)

    return handle


def _reading_request() -> _ReadingRequest | None:
    request = _request.get()
    return request if request and request.transaction_depth == len(connection.atomic_blocks) else None


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def cached(
    key: object, compute: Callable[[], T], *, version: object = None, seconds: int | None = None, large: bool = False
) -> T:
    """The value is kept for each language. `version` stands for whatever it shows that the audit log does not follow.

    `key` and `version` are compared by their `repr`. Only a few `large` values are kept at a time.
    """
    request, longest = _reading_request(), settings.PAGE_CACHE_SECONDS
    if request is None or not longest:
        return compute()
    cache, name = caches["large" if large else "pages"], _hash((key, get_language()))
    wanted = _hash((request.version, version))
    with _locks.setdefault(name, threading.RLock()):  # Concurrent requests share one computation.
        # The version is not in the key, so that a new value takes the place of the old one.
        # A large one's version is also kept apart, so that an old value is not unpickled in vain.
        is_old = large and caches["pages"].get(f"{name}-version") != wanted
        found, value = (None, None) if is_old else cache.get(name, (None, None))
        if found != wanted:
            value, seconds = compute(), min(seconds or longest, longest)
            cache.set(name, (wanted, value), seconds)
            if large:
                caches["pages"].set(f"{name}-version", wanted, seconds)
    return cast(T, value)


def cached_table(read: Callable[[], T]) -> Callable[[], T]:
    """This decorates a query that a page may need for each of its rows. Callers must not change what it returns."""

    @wraps(read)
    def table() -> T:
        if (request := _reading_request()) is None:
            return read()
        if read not in request.tables:
            request.tables[read] = cached((read.__module__, read.__name__), read)
        return cast(T, request.tables[read])

    return table


def is_personal(request: HttpRequest) -> bool:
    return bool(request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, "messages"})


def cached_page(
    request: HttpRequest, render: Callable[[], HttpResponse], *, version: object = None, seconds: int | None = None
) -> HttpResponse:
    """Visitors without a session or a message share one rendering of each URL."""
    if is_personal(request):
        return render()
    url = request.build_absolute_uri()
    return HttpResponse(cached(url, lambda: render().content, version=version, seconds=seconds))
