from datetime import date

from django.db import transaction
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from federation.site import services as site
from federation.site.dated_tables.services import add_version
from federation.site.permissions import Can, require
from titles.grades.models import TABLE_JSON, PromotionTable
from titles.grades.services import proposals
from titles.rules.promotions import PromotionRules
from tournaments.events.models import Event


@transaction.atomic
def save_table(actor: User, table: PromotionRules, valid_from: date, reason: str) -> PromotionTable:
    """Events that began on or after that day are worked out again, as after a correction."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    data = TABLE_JSON.dump_python(table, mode="json")
    saved = PromotionTable(valid_from=valid_from, data=data, reason=reason, created_by=actor)
    add_version(saved)
    audit.record(actor, gettext_noop("Replaced the promotion table"), saved, reason)
    for event in Event.objects.filter(grades_up_to__isnull=False, first_day__gte=valid_from).order_by("last_day"):
        proposals.work_out(actor, event)
    return saved
