from collections.abc import Iterator

from django.contrib.sitemaps import Sitemap
from django.utils.translation import gettext as _

from federation.extensions import News, news
from federation.feeds import sitemap_section
from ratings import queries
from ratings.models import Revision


@news.register()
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


@sitemap_section("lists")
class ListSitemap(Sitemap):
    def items(self) -> list[Revision]:
        return list(queries.current_revisions())
