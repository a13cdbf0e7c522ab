"""`verify` as a nightly job, whose result is kept for the desk."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from federation.core.progress import Progress
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.jobs.notices import notify
from federation.site.permissions import Can, require, those_who_can
from ratings.national.closing.services.verification import faults_of, other_faults
from ratings.national.models import Revision
from tournaments.corrections.models import Verification

HOUR = 3  # local time


@jobs.handler("verify")
def verify_lists(progress: Progress) -> None:
    keys = list(Revision.objects.filter(state=Revision.State.PUBLISHED).values_list("pk", flat=True))
    faults: list[tuple[str, str]] = []
    for done, key in enumerate(keys, 1):
        revision = Revision.objects.get(pk=key)
        with translation.override(None):
            faults += ((str(revision), fault) for fault in faults_of(revision))
        progress(100 * done // len(keys))
    with translation.override(None):
        faults += other_faults()
    Verification.objects.create(checked=len(keys), faults=faults)
    if faults:
        message = gettext_noop("The check of the published lists has failed. See the desk.")
        notify(those_who_can(Can.CLOSE_PERIODS), message, reverse("desk"), once_key=f"verify:{timezone.localdate()}")


def latest_job() -> Job | None:
    return Job.objects.filter(kind="verify", key="all").order_by("pk").last()


@transaction.atomic
def request_verification(actor: User) -> None:
    require(actor, Can.CLOSE_PERIODS)
    audit.record(actor, gettext_noop("Asked for the lists to be verified"), jobs.enqueue("verify", "all"))


@jobs.schedule.register()
def verify_nightly() -> None:
    """It works from the first night after a list is published."""
    night = (timezone.localtime() - timedelta(hours=HOUR)).replace(hour=HOUR, minute=0, second=0, microsecond=0)
    last = latest_job()
    if (last is None or last.created_at < night) and Revision.objects.filter(published_at__lt=night).exists():
        jobs.enqueue("verify", "all")
