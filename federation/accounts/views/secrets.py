"""A link, a token or a set of recovery codes is shown only just after it is made.

The form answers with a redirect, so that reloading the page shows the same secret and makes no new one. The server
keeps only a digest of most of them, so the secret waits in a signed cookie that is good for this login alone.
"""

import secrets
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

COOKIE = "just_made"
SHOWN_FOR = timedelta(minutes=15)


def show_at(request: HttpRequest, path: str, made: dict[str, Any], **query: str) -> HttpResponse:
    serial = secrets.token_hex(4)
    response = redirect(f"{path}?{urlencode({'made': serial, **query})}")
    response.set_cookie(
        COOKIE,
        signing.dumps(made, salt=_salt(request, serial)),
        max_age=SHOWN_FOR,
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def just_made(request: HttpRequest) -> dict[str, Any]:
    """The result is empty once its time is up, or a newer secret has taken its place."""
    if request.method != "GET" or "made" not in request.GET:
        return {}
    try:
        salt = _salt(request, request.GET["made"])
        return dict(signing.loads(request.COOKIES.get(COOKIE, ""), salt=salt, max_age=SHOWN_FOR))
    except signing.BadSignature:
        return {}


def _salt(request: HttpRequest, serial: str) -> str:
    return f"{COOKIE} {request.session.session_key} {serial}"
