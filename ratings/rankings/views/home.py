from collections.abc import Iterator

from django.http import HttpRequest
from django.utils import timezone

from federation.web.feeds import News, news
from federation.web.panels import Panel, home_panels
from ratings.rankings.queries import rankings
from ratings.rankings.queries import rows as row_queries
from ratings.rankings.wording import SEXES

TOP = 10


@home_panels.register(order=20, system="rankings")
def home_panel(request: HttpRequest) -> Panel | None:
    """It returns the top of the first public ranking."""
    today = timezone.localdate()
    if not (tables := rankings.tables_on(today, rankings.visible_rankings())):
        return None
    tops = [(sex, label, rankings.cached_rows(tables[0], today, sex)[:TOP]) for sex, label in SEXES.items()]
    context = {"ranking": tables[0].ranking, "others": [table.ranking for table in tables[1:]], "day": today}
    shown = [(sex, label, row_queries.lines(rows, ())) for sex, label, rows in tops if rows]
    return Panel("ratings/rankings/home_panel.html", {**context, "tops": shown})


@news.register(system="rankings")
def list_news(most: int) -> Iterator[News]:
    published = rankings.current_editions().filter(ranking__is_public=True)
    for edition in published.order_by("-published_at")[:most]:
        key = f"ranking-{edition.ranking.code}-{edition.number}-{edition.revision}"
        yield News(key, str(edition), edition.get_absolute_url(), edition.published_at)
