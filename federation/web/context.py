from functools import partial
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from federation.site.permissions import Can, can
from federation.site.queries import the_federation
from federation.web import inbox, menus


class MenuItem(NamedTuple):
    label: str
    url: str
    current: bool


def site(request: HttpRequest) -> dict[str, Any]:
    allowed = {action for action in Can if can(request.user, action)} if request.user.is_authenticated else set()
    federation = the_federation()
    off = federation.systems_off

    def is_shown(link: menus.Link) -> bool:
        return link.system not in off and link.unless in (None, *off)

    def menu(links: list[menus.Link]) -> tuple[MenuItem, ...]:
        mine = (link for link in links if link.needs in (None, *allowed))
        shown = [(link.label, reverse(link.route)) for link in mine if is_shown(link)]
        here = max((url for _label, url in shown if request.path.startswith(url)), default="")
        return tuple(MenuItem(str(label), url, url == here) for label, url in shown)

    return {
        "federation": federation,
        "public_menu": menu(menus.PUBLIC),
        "home_menu": partial(menu, menus.HOME),
        "desk_menu": menu(menus.DESK) if request.user.is_authenticated else [],
        "next_task": partial(inbox.next_task, request),
        "can": {action.name.lower(): action in allowed for action in Can},
    }
