from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.states import move_all
from federation.jobs.models import Job
from federation.jobs.services import OPEN, announce
from federation.site.permissions import Can, require


@transaction.atomic
def retry(actor: User, job: Job) -> None:
    require(actor, Can.ADMINISTER)
    under_way = Job.objects.filter(kind=job.kind, key=job.key, state__in=OPEN).exclude(pk=job.pk)
    stopped = Job.objects.filter(pk=job.pk, state__in=(Job.State.WAITING, Job.State.FAILED))
    if under_way.exists() or not move_all(stopped, Job.State.WAITING, attempts=0, available_at=timezone.now()):
        raise RefusalError(_("This job is already under way, or done."))
    audit.record(actor, gettext_noop("Started a job again"), job)
    transaction.on_commit(partial(announce, job.pk))
