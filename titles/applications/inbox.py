from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.accounts.permissions import represented_by
from federation.core.models import User
from federation.register.models import Award
from federation.site.permissions import Can, can
from federation.site.switches import is_on
from federation.web.inbox import MAX_TASKS, Task, task_sources
from titles.applications import queries
from titles.applications.models import Application
from titles.applications.progress import progress_towards_titles
from titles.norms.queries import disputed_calculations, standing_norms


@task_sources.register(order=20)
def decisions(user: User) -> Iterator[Task]:
    if not can(user, Can.DECIDE_TITLES):
        return
    if is_on("national"):
        waiting = Application.objects.filter(state=Application.State.SUBMITTED).count()
        yield Task(_("Decide applications for titles"), reverse("title_queue"), count=waiting)
    for review in queries.open_reviews().filter(award__basis__in=dict(Award.bases_in_use()))[:MAX_TASKS]:
        yield Task(
            _("Review a title whose evidence has changed"), reverse("settle_review", args=[review.pk]), str(review)
        )
    for each in disputed_calculations()[:MAX_TASKS] if is_on("national") else ():
        yield Task(_("Decide the category"), reverse("decide_category", args=[each.pk]), each.event.name)


@task_sources.register(order=21, system="national")
def own_applications(user: User) -> Iterator[Task]:
    represented = represented_by(user)
    unsent = Application.objects.filter(represented, state__in=Application.EDITABLE).select_related("player", "title")
    for application in unsent[:MAX_TASKS]:
        yield Task(_("Finish and send the application"), application.get_absolute_url(), str(application))
    for road in progress_towards_titles(standing_norms().filter(represented)):
        if road.invites and not road.application:
            url = reverse("apply_for_title", args=[road.player.public_id, road.title.code])
            yield Task(_("Apply for the title"), url, f"{road.player} · {road.title}")
