from federation.register.models import Arbiter
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess


def change(actor, event, arbiters=None, **fields):
    stated = latest_report(Event.objects.get(pk=event.pk)).stated_event
    for name, value in fields.items():
        setattr(stated, name, value)
    named = [Arbiter.objects.get(public_id=each) for each in arbiters] if arbiters else stated.arbiters
    events.change_event(actor, stated, named, "改正")
    event.refresh_from_db()


def codes(event):
    return {finding.code for finding in assess(latest_report(event)).findings}
