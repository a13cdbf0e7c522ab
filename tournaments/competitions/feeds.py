"""The calendar as iCalendar and as Atom. Both take the filters of its page."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from icalendar import Calendar
from icalendar import Event as CalendarEvent

from federation.core.tables.controls import without_controls
from federation.site.models import Federation
from federation.web.feeds import MAX_NEWS, News, NewsFeed, news, sitemap_section
from tournaments.competitions import listings
from tournaments.competitions.forms.calendar import CalendarForm
from tournaments.competitions.models import Competition

KEPT = timedelta(days=730)


def calendar_feed(request: HttpRequest) -> HttpResponse:
    calendar = Calendar(prodid="-//Dengji//Events//EN", version="2.0")
    calendar.add("x-wr-calname", Federation.objects.get().name or "Dengji")
    for row in CalendarForm(request.GET).competitions(event__last_day__gte=timezone.localdate() - KEPT):
        entry, link = CalendarEvent(), request.build_absolute_uri(row.get_absolute_url())
        fields = {"uid": link, "url": link, "summary": row.name, "location": row.place, "dtstamp": timezone.now()}
        # A calendar's last day is the first that is not included.
        for name, value in {**fields, "dtstart": row.first_day, "dtend": row.last_day + timedelta(days=1)}.items():
            entry.add(name, without_controls(value) if isinstance(value, str) else value)
        calendar.add_component(entry)
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


def _announcements(rows: listings.Rows, most: int) -> Iterator[News]:
    for row in rows.order_by("-announced_at", "-pk")[:most]:
        title = f"{row.name} {row.first_day} {row.place}"
        yield News(f"competition-{row.pk}", title, row.get_absolute_url(), row.announced_at)


@news.register()
def competition_news(most: int) -> Iterator[News]:
    """Only those to come, which would otherwise bury the lists and the awards."""
    return _announcements(listings.public(event__last_day__gte=timezone.localdate()), most)


class CompetitionFeed(NewsFeed):
    link = "/events/"

    def news(self, request: HttpRequest) -> list[News]:
        return list(_announcements(CalendarForm(request.GET).competitions(), MAX_NEWS))


@sitemap_section("competitions")
class CompetitionSitemap(Sitemap):
    limit = 10_000

    def items(self) -> QuerySet[Competition]:
        return Competition.objects.filter(pk__in=listings.public().values("pk")).only("pk")
