from collections.abc import Iterator
from datetime import datetime, time

from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.register.models import Award, Player, Unit
from federation.register.queries.titles import awards_shown
from federation.web.feeds import News, news, sitemap_section


@news.register()
def award_news(most: int) -> Iterator[News]:
    awards = awards_shown().filter(hides_day=False).exclude(awarded_on=None).select_related("player", "title")
    awards = awards.filter(basis__in=dict(Award.bases_in_use()))
    for award in awards.order_by("-awarded_on", "-pk")[:most]:
        if award.awarded_on:
            title = _("%(player)s is awarded the title %(title)s") % {"player": award.player, "title": award.title}
            at = timezone.make_aware(datetime.combine(award.awarded_on, time()))
            yield News(f"award-{award.pk}", title, award.player.get_absolute_url(), at)


@sitemap_section("players")
class PlayerSitemap(Sitemap):
    limit = 10_000

    def items(self) -> QuerySet[Player]:
        return Player.objects.filter(merged_into=None, is_hidden=False).only("public_id").order_by("pk")


@sitemap_section("units")
class UnitSitemap(Sitemap):
    def items(self) -> QuerySet[Unit]:
        return Unit.objects.all()
