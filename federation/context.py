from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from federation import extensions
from federation.access import Can, can
from federation.models import Federation


def site(request: HttpRequest) -> dict[str, Any]:
    def menu(links: list[extensions.Link]) -> list[dict[str, Any]]:
        shown = [link for link in sorted(links) if link.needs is None or can(request.user, link.needs)]
        items = [{"label": link.label, "url": reverse(link.route)} for link in shown]
        here = max((item["url"] for item in items if request.path.startswith(str(item["url"]))), key=str, default="")
        return [{**item, "current": item["url"] == here} for item in items]

    return {
        "federation": Federation.objects.get(),
        "public_menu": menu(extensions.public_links),
        "desk_menu": menu(extensions.desk_links) if request.user.is_authenticated else [],
        "can": {action.name.lower(): can(request.user, action) for action in Can},
    }
