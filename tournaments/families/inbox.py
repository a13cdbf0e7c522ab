from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.inbox import Task, task_sources
from tournaments.competitions.services import entry_requests
from tournaments.families import queries


@task_sources.register()
def signups(user: User) -> Iterator[Task]:
    if can(user, Can.VERIFY_GRADES) or user.unit_ids:
        yield Task(_("Verify sign-ups"), reverse("grade_queue"), count=queries.waiting_for(user).count())


@task_sources.register()
def own_children(user: User) -> Iterator[Task]:
    """Someone who works at the desk may be a parent too."""
    yield Task(
        _("Answer clubs’ requests to enter your child"),
        reverse("family"),
        count=entry_requests.for_family(user).count(),
    )
