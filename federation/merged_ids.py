"""Keeps a merged player's ID working, in every address that names a player."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from federation.models import Player


class MergedIdMiddleware(MiddlewareMixin):
    """A page redirects, though not for good: a merge can be undone. The API and forms get the kept record at once."""

    def process_view(
        self, request: HttpRequest, _view: object, _args: object, arguments: dict[str, Any]
    ) -> HttpResponse | None:
        match, is_api = request.resolver_match, request.path.startswith("/api/")
        name = "id" if is_api and "/players/" in request.path else "public_id"
        if match is None or name not in arguments:
            return None
        kept = list(Player.objects.filter(aliases__public_id=arguments[name]).values_list("public_id", flat=True))
        if not kept:
            return None
        arguments[name] = kept[0]
        if is_api or request.method not in ("GET", "HEAD"):
            return None
        return HttpResponseRedirect(reverse(match.view_name, kwargs=arguments, query=request.GET))
