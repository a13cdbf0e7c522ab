from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from federation.extensions import panels
from federation.views.base import page_of
from ratings.engine.records import System
from tournaments import queries
from tournaments.crosstable import crosstable
from tournaments.extensions import public_event_panels
from tournaments.models import Event
from tournaments.report.standings import ranks


def calendar(request: HttpRequest) -> HttpResponse:
    events = Event.objects.filter(sanction=Event.Sanction.GRANTED).select_related("host")
    today = timezone.localdate()
    page = page_of(request, events.filter(last_day__lt=today))
    coming = events.filter(last_day__gte=today).order_by("first_day") if page.number == 1 else ()
    return render(request, "tournaments/calendar.html", {"coming": coming, "page": page})


def event(request: HttpRequest, code: str) -> HttpResponse:
    found = get_object_or_404(Event, code=code, sanction=Event.Sanction.GRANTED)
    context: dict[str, object] = {"event": found, "panels": panels(public_event_panels, found)}
    if report := queries.approved_report(found):
        draft = queries.settled_draft(report)
        context["table"] = crosstable(draft, ranks(draft, System(found.system)))
    return render(request, "tournaments/event.html", context)
