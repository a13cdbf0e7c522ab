"""This module is for every address that names a player: keeps a merged ID working, and keeps the public from a
hidden player."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from federation.accounts.models import Claim
from federation.register.models import Player
from federation.site.permissions import Can, can


def may_see_hidden(request: HttpRequest, public_id: str) -> bool:
    """It is true for staff, and the account that looks after the player."""
    if not request.user.is_authenticated:
        return False
    own = Claim.objects.filter(user=request.user.pk, player__public_id=public_id, state=Claim.State.CONFIRMED)
    return can(request.user, Can.SEE_STAFF_PAGES) or own.exists()


class MergedIdMiddleware(MiddlewareMixin):
    """A page redirects, though not for good: a merge can be undone. The API and forms get the kept record at once."""

    def process_view(
        self, request: HttpRequest, _view: object, _args: object, arguments: dict[str, Any]
    ) -> HttpResponse | None:
        match, is_api = request.resolver_match, request.path.startswith("/api/")
        name = "id" if is_api and "/players/" in request.path else "public_id"
        if match is None or name not in arguments:
            return None
        named = Player.objects.filter(public_id=arguments[name])
        found = named.values_list("is_hidden", "merged_into__public_id", "merged_into__is_hidden").first()
        is_hidden, kept, is_kept_hidden = found or (False, None, False)
        if (is_kept_hidden if kept else is_hidden) and not may_see_hidden(request, kept or arguments[name]):
            if is_api:
                raise Http404
            return render(request, "message.html", {"title": _("This player’s pages are not public.")}, status=404)
        # An old revision has the merged record's own row, and the calculation is of that row.
        if not kept or (match.url_name == "calculation" and "revision" in request.GET):
            return None
        arguments[name] = kept
        if is_api or request.method not in ("GET", "HEAD"):
            return None
        return HttpResponseRedirect(reverse(match.view_name, kwargs=arguments, query=request.GET))
