from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.desk import setup_steps
from federation.web.inbox import Task, task_sources


@task_sources.register(order=1)
def setup(user: User) -> Iterator[Task]:
    if can(user, Can.ADMINISTER) and not all(setup_steps().values()):
        yield Task(_("Continue the set-up"), reverse("setup"), _("The federation’s set-up is not finished."))
