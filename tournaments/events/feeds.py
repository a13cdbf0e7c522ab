from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet

from federation.web.feeds import sitemap_section
from tournaments.events.models import Event
from tournaments.events.queries import public_events


@sitemap_section("events")
class EventSitemap(Sitemap):
    limit = 10_000

    def items(self) -> QuerySet[Event]:
        return public_events()
