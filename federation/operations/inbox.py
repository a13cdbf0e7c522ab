from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core import disk
from federation.core.models import User
from federation.operations import health
from federation.site.permissions import Can, can
from federation.web.inbox import Task, task_sources


@task_sources.register(order=0)
def troubles(user: User) -> Iterator[Task]:
    if not can(user, Can.SEE_STAFF_PAGES):
        return
    state, held_up = health.schedule().state, health.held_up_jobs().count()
    found = {
        _("The server's disk is full or nearly so. Make room, or nothing more can be saved."): disk.room() != "ok",
        _("Scheduled work is not running, so releases, reminders and mail are waiting."): state == "late",
        _("A scheduled step is failing."): state == "failing",
        _("Jobs held up or failed: %(number)s.") % {"number": held_up}: held_up,
    }
    if texts := [text for text, is_so in found.items() if is_so]:
        yield Task(_("Check the server"), reverse("status"), " ".join(texts), is_urgent=True)
