"""The Atom feed of lists and awards, and the sitemap."""

from collections.abc import Callable, Iterator
from datetime import datetime, time
from typing import Any

from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps import views as sitemap_views
from django.contrib.syndication.views import Feed
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _

from federation import extensions, menus
from federation.extensions import News, news
from federation.models import Federation, Player, Unit
from federation.queries import awards_shown
from federation.systems.switches import is_on

MOST_NEWS = 50

sitemaps: dict[str, Any] = {}


def sitemap_section(name: str) -> Callable[[type[Sitemap]], type[Sitemap]]:
    def decorate(section: type[Sitemap]) -> type[Sitemap]:
        sitemaps[name] = section
        return section

    return decorate


@news.register()
def award_news(most: int) -> Iterator[News]:
    awards = awards_shown().filter(hides_day=False).exclude(awarded_on=None).select_related("player", "title")
    for award in awards.order_by("-awarded_on", "-pk")[:most]:
        if award.awarded_on:
            title = _("%(player)s is awarded the title %(title)s") % {"player": award.player, "title": award.title}
            at = timezone.make_aware(datetime.combine(award.awarded_on, time()))
            yield News(f"award-{award.pk}", title, award.player.get_absolute_url(), at)


class NewsFeed(Feed):
    feed_type = Atom1Feed
    link = "/"

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> str:
        return request.build_absolute_uri("/")

    def title(self) -> str:
        return Federation.objects.get().name or "Dengji"

    author_name = title

    def items(self, site: str) -> list[News]:
        found = [item for source in extensions.news.all() for item in source(MOST_NEWS)]
        latest = sorted(found, key=lambda item: item.at, reverse=True)[:MOST_NEWS]
        return [
            item._replace(key=f"{site}#{item.key}", title=" ".join(filter(str.isprintable, item.title.split())))
            for item in latest
        ]

    def item_title(self, item: Any) -> Any:
        return item.title

    def item_description(self, item: Any) -> str:
        return ""

    def item_link(self, item: Any) -> Any:
        return item.link

    def item_guid(self, item: News) -> str:
        return item.key

    def item_updateddate(self, item: News) -> datetime:
        return item.at


@sitemap_section("pages")
class PageSitemap(Sitemap):
    def items(self) -> list[str]:
        return ["home", *(link.route for link in menus.PUBLIC if is_on(link.system))]

    def location(self, route: str) -> str:
        return reverse(route)


@sitemap_section("players")
class PlayerSitemap(Sitemap):
    limit = 10_000

    def items(self) -> QuerySet[Player]:
        return Player.objects.filter(merged_into=None, is_hidden=False).only("public_id").order_by("pk")


@sitemap_section("units")
class UnitSitemap(Sitemap):
    def items(self) -> QuerySet[Unit]:
        return Unit.objects.all()


def sitemap(request: HttpRequest, section: str = "") -> HttpResponse:
    if section:
        return sitemap_views.sitemap(request, sitemaps, section)
    return sitemap_views.index(request, sitemaps, sitemap_url_name="sitemap")


def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Disallow: /desk/", "Disallow: /accounts/", "Disallow: /language/"]
    return HttpResponse(
        "\n".join([*lines, f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}\n"]), "text/plain"
    )
