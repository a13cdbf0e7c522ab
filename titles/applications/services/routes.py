from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site import services as site
from federation.site.permissions import Can, require
from titles.applications.models import Route
from tournaments.events.models import Event

ROUTE_FIELDS = ("title", "championship", "group", "division", "places", "times", "years", "valid_from", "valid_until")


@transaction.atomic
def save_route(actor: User, route: Route, reason: str) -> Route:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    if route.title.for_women and route.division != Event.Division.WOMEN:
        raise RefusalError(_("%s is a women's title.") % route.title)
    if route.pk and audit.changes(route, ROUTE_FIELDS[:-2]) and route.proposals.exists():
        raise RefusalError(
            _("Titles were proposed by this route, so only its dates can change. End it and add another.")
        )
    action = gettext_noop("Changed a placing route") if route.pk else gettext_noop("Added a placing route")
    audit.save(actor, action, route, ROUTE_FIELDS, reason)
    return route
