"""A published revision never changes, so its pages are kept until another is published."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers

from federation.site.queries import the_federation
from ratings.national import queries
from ratings.national.closing.digests import digest

BROWSER_SECONDS = 60


def _key(request: HttpRequest) -> str:
    # An erasure changes a revision's digest, and a renamed opening list its key. The cache is this process's own.
    shown = hash(tuple((each.pk, each.content_digest) for each in queries.published_revisions()))
    counts = shown, len(queries.list_files())
    return digest([counts, the_federation().systems_off, request.LANGUAGE_CODE, request.build_absolute_uri()])


def until_revised(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def cached(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, "messages"}:
            return view(request, *args, **kwargs)
        key = _key(request) if settings.PAGE_CACHE_SECONDS else ""
        if key and (page := caches["pages"].get(key)):
            response = HttpResponse(page)
        else:
            response = view(request, *args, **kwargs)
            if key:
                caches["pages"].set(key, response.content, settings.PAGE_CACHE_SECONDS)
        patch_cache_control(response, public=True, max_age=BROWSER_SECONDS)
        patch_vary_headers(response, ["Cookie", "Accept-Language"])
        return response

    return cached
