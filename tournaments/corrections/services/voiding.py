from django.db import transaction
from django.utils.translation import gettext as _

from federation.access import Can, require
from federation.errors import RefusalError
from federation.models import User
from federation.services import site
from tournaments import queries
from tournaments.models import Event, Report
from tournaments.services import approval, events, life, workflow
from tournaments.signals import event_voided


@transaction.atomic
def void_event(actor: User, event: Event, reason: str) -> None:
    """A draft copy of the report remains, so sanctioning the event again and approving that reinstates it."""
    require(actor, Can.REVIEW_REPORTS)
    site.lock()
    events.lock(event)
    event.refresh_from_db()
    approved = queries.approved_report(event)
    if approved is None:
        raise RefusalError(_("Only an event with an approved report can be voided."))
    life.move(actor, event, Event.Sanction.VOIDED, reason)
    if approved == queries.latest_report(event):
        workflow.next_version(approved, _("The voided event is reinstated."))
    workflow.begin_move(approved, Report.State.SUPERSEDED)
    approved.save()
    approval.withdraw_from_pool(actor, event)
    event_voided.send(Event, actor=actor, event=event)
