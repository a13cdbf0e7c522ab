"""Most pages need the same few rows: titles, units, rulebooks and the published lists' headings.

A request that can't change them fetches each once. Requests without a login share what a process fetched within the
last `SMALL_TABLES_SECONDS`. Forms, jobs and commands always ask the database.
"""

import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse

T = TypeVar("T")
Handler = Callable[[HttpRequest], HttpResponse]

_memory: ContextVar[dict[object, Any] | None] = ContextVar("small_tables", default=None)


def remembered(read: Callable[[], T]) -> Callable[[], T]:
    """Callers must not change what it returns."""

    @wraps(read)
    def recall() -> T:
        memory = _memory.get()
        if memory is None:
            return read()
        if read not in memory:
            memory[read] = read()
        found: T = memory[read]
        return found

    return recall


@lru_cache(maxsize=1)
def _shared(_moment: float) -> dict[object, Any]:
    return {}


def middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") and not request.path.startswith("/api/"):
            return get_response(request)
        is_shared = settings.SMALL_TABLES_SECONDS and settings.SESSION_COOKIE_NAME not in request.COOKIES
        token = _memory.set(_shared(time.monotonic() // settings.SMALL_TABLES_SECONDS) if is_shared else {})
        try:
            return get_response(request)
        finally:
            _memory.reset(token)

    return handle
