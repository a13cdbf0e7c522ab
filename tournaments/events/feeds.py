from datetime import timedelta

from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from icalendar import Calendar
from icalendar import Event as CalendarEvent

from federation.core.tables.controls import without_controls
from federation.site.models import Federation
from federation.web.feeds import sitemap_section
from tournaments.events.models import Event
from tournaments.events.queries import public_events

KEPT = timedelta(days=730)


def calendar_feed(request: HttpRequest) -> HttpResponse:
    calendar = Calendar(prodid="-//Dengji//Events//EN", version="2.0")
    calendar.add("x-wr-calname", Federation.objects.get().name or "Dengji")
    for event in public_events().filter(last_day__gte=timezone.localdate() - KEPT):
        entry, link = CalendarEvent(), request.build_absolute_uri(event.get_absolute_url())
        fields = {"uid": link, "url": link, "summary": event.name, "location": event.place, "dtstamp": timezone.now()}
        # A calendar's last day is the first that is not included.
        for name, value in {**fields, "dtstart": event.first_day, "dtend": event.last_day + timedelta(days=1)}.items():
            entry.add(name, without_controls(value) if isinstance(value, str) else value)
        calendar.add_component(entry)
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


@sitemap_section("events")
class EventSitemap(Sitemap):
    limit = 10_000

    def items(self) -> QuerySet[Event]:
        return public_events()
