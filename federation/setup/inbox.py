from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.setup.steps import steps_of
from federation.site.permissions import Can, can
from federation.site.queries import the_federation
from federation.web.inbox import Task, task_sources


@task_sources.register(order=1)
def setup(user: User) -> Iterator[Task]:
    if not can(user, Can.ADMINISTER):
        return
    federation = the_federation()
    if not federation.name or any(step.is_needed and not step.is_done for step in steps_of(federation)):
        yield Task(_("Continue the set-up"), reverse("setup"), _("The federation’s set-up is not finished."))
