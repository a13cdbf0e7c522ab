from functools import partial
from typing import Any

from django.http import HttpRequest

from federation.site.permissions import Can, can
from federation.site.queries import the_federation
from federation.site.switches import SYSTEMS, is_on
from federation.web import inbox
from federation.web.navigation import Navigation


def site(request: HttpRequest) -> dict[str, Any]:
    navigation = Navigation(request)
    return {
        "federation": the_federation(),
        "on": {system: is_on(system) for system in SYSTEMS},
        "navigation": navigation,
        "home_menu": lambda: navigation.home,
        "next_task": partial(inbox.next_task, request),
        "can": {action.name.lower(): can(request.user, action) for action in Can},
    }
