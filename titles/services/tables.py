"""Changing the category rates and the placing routes."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation import uploads
from federation.access import Can, require
from federation.errors import RefusalError
from federation.models import User
from federation.services import audit, site
from titles.models import RateTable, Route
from titles.models.tables import RATES_JSON
from titles.rules.standards import Rates
from tournaments.models import Event

ROUTE_FIELDS = ("title", "championship", "group", "division", "places", "times", "years", "valid_from", "valid_until")


@transaction.atomic
def replace_rates(actor: User, rates: Rates, reason: str, file: bytes = b"") -> RateTable:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    if RateTable.objects.latest().rates == rates:
        raise RefusalError(_("These are the rates already in force."))
    table = RateTable(data=RATES_JSON.dump_python(rates, mode="json"), reason=reason, created_by=actor)
    if file:
        uploads.keep(table.file, file)
    table.save()
    audit.record(actor, gettext_noop("Replaced the category rates"), table, reason)
    return table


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
