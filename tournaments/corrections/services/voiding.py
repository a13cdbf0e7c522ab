from django.db import transaction
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site import services as site
from federation.site.permissions import Can, require
from tournaments.events.models import Event, Report
from tournaments.events.queries import approved_report, latest_report
from tournaments.events.services import events, states
from tournaments.events.signals import event_voided
from tournaments.reports.services import approval, side_effects, workflow


@transaction.atomic
def void_event(actor: User, event: Event, reason: str) -> None:
    """A draft copy of the report remains, so sanctioning the event again and approving that reinstates it."""
    require(actor, Can.REVIEW_REPORTS)
    site.lock()
    events.lock(event)
    event.refresh_from_db()
    approved = approved_report(event)
    if approved is None:
        raise RefusalError(_("Only an event with an approved report can be voided."))
    states.move(actor, event, Event.Sanction.VOIDED, reason)
    if approved == latest_report(event):
        workflow.next_version(approved, _("The voided event is reinstated."))
    side_effects.restate_renames(latest_report(event), side_effects.take_back(actor, event))
    workflow.begin_move(approved, Report.State.SUPERSEDED)
    approved.save()
    approval.withdraw_from_pool(actor, event)
    event_voided.send(Event, actor=actor, event=event)
