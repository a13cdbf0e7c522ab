from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.inbox import MAX_TASKS, Task, task_sources
from ratings.rankings.queries import rankings


@task_sources.register(order=30, system="rankings")
def stale_editions(user: User) -> Iterator[Task]:
    if can(user, Can.CLOSE_PERIODS):
        for edition in rankings.current_editions().filter(awaits_revision=True)[:MAX_TASKS]:
            url = reverse("revise_ranking_list", args=[edition.ranking.code, edition.number])
            yield Task(_("Revise the ranking list"), url, str(edition))
