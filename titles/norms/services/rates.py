from datetime import date

from django.db import transaction
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from federation.site import services as site
from federation.site.dated_tables.services import add_version
from federation.site.permissions import Can, require
from titles.norms.models import RATES_JSON, RateTable
from titles.rules.standards import Rates


@transaction.atomic
def replace_rates(actor: User, rates: Rates, reason: str, valid_from: date | None = None) -> RateTable:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    table = RateTable(
        data=RATES_JSON.dump_python(rates, mode="json"), valid_from=valid_from, reason=reason, created_by=actor
    )
    add_version(table)
    audit.record(actor, gettext_noop("Replaced the category rates"), table, reason)
    return table
