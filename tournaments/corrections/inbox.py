from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.inbox import MAX_TASKS, Task, task_sources
from tournaments.corrections import kinds, queries
from tournaments.corrections.models import Complaint, Correction, Verification
from tournaments.events.permissions import events_kept_by


@task_sources.register(order=2)
def failed_check(user: User) -> Iterator[Task]:
    if can(user, Can.SEE_STAFF_PAGES) and (last := Verification.objects.first()) and last.faults:
        faults = " ".join(f"{revision} — {_(fault)}" for revision, fault in last.faults[:3])
        yield Task(_("Look into the failed check of the lists"), reverse("status"), faults, is_urgent=True)


@task_sources.register(order=25)
def complaints(user: User) -> Iterator[Task]:
    found = queries.visible_complaints(user).filter(state__in=Complaint.OPEN).reverse()
    if not can(user, Can.REVIEW_REPORTS):
        found = found.filter(queries.about_events(events_kept_by(user)))
    for complaint in found[:MAX_TASKS]:
        yield Task(_("Answer the reported mistake"), complaint.get_absolute_url(), str(complaint))


@task_sources.register(order=26)
def corrections(user: User) -> Iterator[Task]:
    """Once a correction is committed, what is left to do is a list's task."""
    own_kinds = [kind for kind, way in kinds.WAYS.items() if can(user, way.needs)]
    found = Correction.objects.filter(state__in=Correction.UNCOMMITTED, kind__in=own_kinds)
    for correction in found.select_related("event", "player").reverse()[:MAX_TASKS]:
        yield Task(_("Decide the correction"), correction.get_absolute_url(), str(correction))


@task_sources.register(order=90)
def duplicates(user: User) -> Iterator[Task]:
    if can(user, Can.CLOSE_PERIODS):
        yield Task(_("Check likely duplicates"), reverse("duplicates"), count=queries.likely_duplicates().count())
