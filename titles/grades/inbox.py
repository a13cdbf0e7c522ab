from collections.abc import Iterator
from typing import Any

from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.inbox import Task, task_sources
from titles.grades.models import Promotion
from tournaments.competitions.inbox import for_each_competition
from tournaments.events.models import Event


@task_sources.register(order=19, system="grades")
def promotions(user: User) -> Iterator[Task]:
    def task_for(event: Any) -> Task:
        return Task(_("Award the promotions"), reverse("promotions", args=[event.pk]), event.name, count=event.proposed)

    if can(user, Can.DECIDE_TITLES):
        waiting = Event.objects.filter(promotions__state=Promotion.State.PROPOSED).annotate(
            proposed=Count("promotions")
        )
        yield from for_each_competition(waiting.order_by("last_day", "pk"), task_for)
