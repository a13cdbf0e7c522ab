from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from federation.accounts.services import two_factor
from federation.core.models import User
from federation.core.tables.controls import without_controls
from federation.web.api.root import problem

Handler = Callable[[HttpRequest], HttpResponse]

SECOND_FACTOR_PASSED = "second_factor_passed"  # in the session


class SecondFactorMiddleware:
    """However someone was logged in, they reach no other page until the second step is done."""

    OPEN_ROUTES = ("login", "logout", "switch_language", "set_password", "health")

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *args: Any) -> HttpResponse | None:
        """A view that is marked `login_not_required` never looks at the session, so it is spared reading it."""
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES and getattr(view, "login_required", True)
        if not has_session or request.path.startswith("/api/"):
            return None
        route = request.resolver_match and request.resolver_match.view_name
        user = request.user
        if route in self.OPEN_ROUTES or not isinstance(user, User) or request.session.get(SECOND_FACTOR_PASSED):
            return None
        if two_factor.is_on(user):
            step = "login_code"
        elif two_factor.is_required(user):
            step = "set_up_two_factor"
        else:
            return None
        return None if route == step else redirect_to_login(request.get_full_path(), step)


class RefuseNulMiddleware(MiddlewareMixin):
    """It screens the text of a request before any view reads it."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "%00" in request.get_full_path():  # PostgreSQL can't compare text that holds NUL
            return HttpResponseBadRequest()
        if request.method == "POST" and not request.path.startswith("/api/"):
            try:
                request.POST = _without_controls(request.POST)  # type: ignore[assignment]
            except RequestDataTooBig as fault:
                return self.process_exception(request, fault)
        return None

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        if not isinstance(fault, RequestDataTooBig):
            return None
        request.POST = QueryDict()
        text = _(
            "More than %s MB of text was sent, and none of it was saved. Go back, and send it in parts or as a file."
        )
        text %= f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g}"
        if "text/html" not in request.headers.get("Accept", ""):  # a page's script is asking
            return JsonResponse({"refusal": text}, status=413)
        return render(request, "message.html", {"title": _("Too much text"), "text": text}, status=413)


def _without_controls(posted: QueryDict) -> QueryDict:
    cleaned = posted.copy()
    for name, values in posted.lists():
        if "password" not in name:
            cleaned.setlist(name, [without_controls(value) for value in values])
    return cleaned


class ApiErrorMiddleware(MiddlewareMixin):
    """Errors that Django itself answers, such as an unknown address, take the API's one format too."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not request.path.startswith("/api/") or response.status_code < 400 or "json" in response["Content-Type"]:
            return response
        answer = problem(request, response.status_code, response.reason_phrase)
        if "Allow" in response:
            answer["Allow"] = response["Allow"]
        return answer
