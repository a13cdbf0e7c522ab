"""The desk's first page is the inbox, with the latest messages beside it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from federation.accounts.duties import works_at_desk
from federation.jobs import notices
from federation.web.inbox import tasks_of
from federation.web.views import UserRequest, allowed, page_of

LATEST_MESSAGES = 6


@allowed()
def desk(request: UserRequest) -> HttpResponse:
    if not works_at_desk(request.user):
        return redirect("family")
    latest = request.user.notices.all()[:LATEST_MESSAGES]
    context = {
        "tasks": tasks_of(request.user),
        "notices": latest,
        "unmailed": notices.unmailed(latest),
        "roles": request.user.roles.select_related("unit", "club"),
    }
    return render(request, "federation/web/desk.html", context)


@allowed()
def message_list(request: UserRequest) -> HttpResponse:
    page = page_of(request, request.user.notices.all())
    context = {"page": page, "notices": page.items, "unmailed": notices.unmailed(page.items)}
    return render(request, "federation/web/messages.html", context)
