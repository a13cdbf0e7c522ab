"""A form that arrives twice acts once, and both taps get the same answer.

Each rendering of a page has its own masked CSRF token. So the same address, token and fields mean the same tap again.
"""

import hashlib
import json
import time
from contextlib import nullcontext, suppress
from datetime import timedelta
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.files import locks
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from federation.jobs import services as jobs
from federation.web.models import Submission

REMEMBERED = timedelta(minutes=2)
LOCKS_KEPT = timedelta(hours=1)
LONGEST_WAIT_SECONDS = 25
CLAIMED, LOCK = "dengji.submission", "dengji.submission.lock"  # in request.META


class RepeatedSubmissionMiddleware(MiddlewareMixin):
    """It stands outside the session's middleware, so that the cookies of a login or a message are repeated too."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if not _is_a_form(request):
            return None
        key = _key(request)
        if (lock := _wait_for_lock(key)) is None:
            text = _("This form was already sent, and is still being worked on. Check before you send it again.")
            return render(request, "message.html", {"title": _("Already sent"), "text": text}, status=409)
        request.META[LOCK] = lock
        first = Submission.objects.filter(pk=key, at__gte=timezone.now() - REMEMBERED).first()
        if first and first.location:
            response = HttpResponseRedirect(first.location)
            response.cookies.load("\n".join(first.cookies))
            return response
        if first:  # Its lock was free, so the process that had it is gone.
            first.delete()
            text = _(
                "The server stopped while it worked on this form. "
                "Look whether it was saved. If not, go back and send it again."
            )
            return render(request, "message.html", {"title": _("The server was interrupted"), "text": text}, status=409)
        Submission(key=key).save()
        request.META[CLAIMED] = key
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Only a redirect is remembered. A form that was shown again has changed nothing."""
        with request.META.get(LOCK) or nullcontext():
            if key := request.META.get(CLAIMED):
                claim = Submission.objects.filter(pk=key)
                if (
                    isinstance(response, HttpResponseRedirect) and response.status_code == 302
                ):  # a 307 only passes it on
                    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
                    claim.update(location=response.url, cookies=cookies, at=timezone.now())
                else:
                    claim.delete()
        return response


def _is_a_form(request: HttpRequest) -> bool:
    """Programs, and a page's live checks, mean each of their requests."""
    if request.method != "POST" or request.path.startswith("/api/") or "HX-Request" in request.headers:
        return False
    return len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH


def _key(request: HttpRequest) -> str:
    files = []
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            content = hashlib.sha256()
            for chunk in file.chunks():
                content.update(chunk)
            file.seek(0)
            files.append((name, file.name, content.hexdigest()))
    sent = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()  # the fields may hold a password


def _locks() -> Path:
    return Path(settings.DENGJI_HOME, "submissions")


def _wait_for_lock(key: str) -> IO[bytes] | None:
    """A lock on a file lasts until the file is closed, or its process dies."""
    _locks().mkdir(parents=True, exist_ok=True)
    file, deadline = (_locks() / key).open("wb"), time.monotonic() + LONGEST_WAIT_SECONDS
    while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
        if time.monotonic() > deadline:
            file.close()
            return None
        time.sleep(0.1)
    return file


@jobs.schedule.register(order=90)
def forget_old() -> None:
    Submission.objects.filter(at__lt=timezone.now() - REMEMBERED).delete()
    for path in _locks().glob("*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - LOCKS_KEPT.total_seconds():
                path.unlink()
