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
    def answer(request: HttpRequest, memory: dict[object, Any]) -> HttpResponse:
        token = _memory.set(memory)
        try:
            return get_response(request)
        finally:
            _memory.reset(token)

    def handle(request: HttpRequest) -> HttpResponse:
        is_api = request.path.startswith("/api/")
        if request.method not in ("GET", "HEAD") and not is_api:
            return get_response(request)
        if not settings.SMALL_TABLES_SECONDS or settings.SESSION_COOKIE_NAME in request.COOKIES:
            return answer(request, {})
        response = answer(request, _shared(time.monotonic() // settings.SMALL_TABLES_SECONDS))
        # Another process may already link to a list that was published a moment ago.
        is_missing = response.status_code == 404 and request.resolver_match and not is_api
        return answer(request, {}) if is_missing else response

    return handle
