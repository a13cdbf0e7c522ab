from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, require
from federation.errors import RefusalError
from federation.models import User
from federation.services import audit, site
from ratings.models import Result
from tournaments import access, queries
from tournaments.extensions import void_listeners
from tournaments.models import Event, Report
from tournaments.services import events, workflow


@transaction.atomic
def void_event(actor: User, event: Event, reason: str) -> None:
    """A draft copy of the report remains, so sanctioning the event again and approving that reinstates it."""
    require(actor, Can.REVIEW_REPORTS)
    site.lock()
    events.lock(event)
    event.refresh_from_db()
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    approved = queries.approved_report(event)
    if approved is None:
        raise RefusalError(_("Only an event with an approved report can be voided."))
    if approved == queries.latest_report(event):
        copy = Report(event=event, number=approved.number + 1, correction_reason=_("The voided event is reinstated."))
        copy.draft = queries.settled_draft(approved)
        copy.save()
        copy.authors.set(approved.authors.all())
    workflow.begin_move(approved, Report.State.SUPERSEDED)
    approved.save()
    Result.objects.filter(code=event.code).update(is_current=False)
    event.sanction, event.sanction_reason = Event.Sanction.VOIDED, reason
    audit.save(actor, gettext_noop("Voided an event"), event, ["sanction"], reason)
    for listener in void_listeners.all():
        listener(actor, event)
    people = [*access.result_keepers(event), *access.host_officers(event)]
    workflow.tell(actor, people, gettext_noop("%(event)s was voided: %(reason)s"), approved, reason)
