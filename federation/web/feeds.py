from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps import views as sitemap_views
from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed

from federation.site.queries import the_federation
from federation.site.switches import System, is_on
from federation.web import menus
from federation.web.panels import SystemRegistry

MAX_NEWS = 50

sitemaps: dict[str, Any] = {}
_systems: dict[str, System | None] = {}


class News(NamedTuple):
    """This is an item of the Atom feed."""

    key: str
    title: str
    link: str
    at: datetime


news: SystemRegistry[Callable[[int], Iterable[News]]] = SystemRegistry()


def sitemap_section(name: str, system: System | None = None) -> Callable[[type[Sitemap]], type[Sitemap]]:
    def decorate(section: type[Sitemap]) -> type[Sitemap]:
        sitemaps[name], _systems[name] = section, system
        return section

    return decorate


class NewsFeed(Feed):
    feed_type = Atom1Feed
    link = "/"

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpRequest:
        return request

    def news(self, request: HttpRequest) -> list[News]:
        return [item for source in news.switched_on() for item in source(MAX_NEWS)]

    def title(self) -> str:
        return the_federation().name or "Dengji"

    author_name = title

    def items(self, request: HttpRequest) -> list[News]:
        site = request.build_absolute_uri("/")
        latest = sorted(self.news(request), key=lambda item: item.at, reverse=True)[:MAX_NEWS]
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
        links = (link for entry in menus.PUBLIC for link in entry.links)
        return ["home", *(link.route for link in links if is_on(link.system))]

    def location(self, route: str) -> str:
        return reverse(route)


def sitemap(request: HttpRequest, section: str = "") -> HttpResponse:
    if section:
        return sitemap_views.sitemap(request, sitemaps, section)
    listed = {name: each for name, each in sitemaps.items() if is_on(_systems[name])}
    return sitemap_views.index(request, listed, sitemap_url_name="sitemap")


def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Disallow: /desk/", "Disallow: /accounts/", "Disallow: /language/"]
    return HttpResponse(
        "\n".join([*lines, f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}\n"]), "text/plain"
    )
