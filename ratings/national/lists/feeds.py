from collections.abc import Iterator

from django.contrib.sitemaps import Sitemap
from django.utils.translation import gettext as _

from federation.web.feeds import News, news, sitemap_section
from ratings.national import queries
from ratings.national.models import Revision


@news.register(system="national")
def list_news(most: int) -> Iterator[News]:
    for revision in (
        Revision.objects.filter(state=Revision.State.PUBLISHED).defer("inputs").order_by("-published_at")[:most]
    ):
        title = _("Rating list %(name)s") % {"name": revision.list_name}
        if revision.published_at:
            title = title if revision.number == 1 else f"{title} · " + _("Version %s") % revision.number
            yield News(
                f"list-{revision.list_name}-{revision.number}",
                title,
                revision.get_absolute_url(),
                revision.published_at,
            )


@sitemap_section("lists", system="national")
class ListSitemap(Sitemap):
    def items(self) -> list[Revision]:
        return list(queries.current_revisions())
