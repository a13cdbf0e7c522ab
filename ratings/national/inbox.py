from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.audit.caching import cached
from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.inbox import Task, task_sources
from ratings.national import queries
from ratings.national.closing.inputs import awaiting_revision
from ratings.national.models import Revision

PREPARED_WITHIN = timedelta(days=21)


@task_sources.register(order=5, system="national")
def lists(user: User) -> Iterator[Task]:
    if not can(user, Can.CLOSE_PERIODS) or not (period := queries.next_period()):
        return
    today = timezone.localdate()
    for revision in _awaiting_revision() or ():
        yield Task(_("Revise the rating list"), reverse("period", args=[revision.list_name]), revision.list_name, today)
    if today <= period.last_day:
        text = _("Prepare the rating list") if period.last_day - today <= PREPARED_WITHIN else ""
    elif draft := queries.pending(period):
        text = _("Check and sign off the rating list") if draft.state != Revision.State.SIGNED else ""
    else:
        text = _("Work out the list")
    if text:
        yield Task(text, reverse("period", args=[period]), period.name, period.takes_effect)


def _awaiting_revision() -> list[Revision] | None:
    """The check reads every result there ever was, so its answer is kept until anything changes."""
    checked = list(queries.current_revisions().values_list("pk", "equivalent_inputs"))
    return cached("awaiting revision", awaiting_revision, version=checked)
