from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site import services as site
from federation.site.permissions import Can, require
from titles.norms.models import RATES_JSON, RateTable
from titles.rules.standards import Rates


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
