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
def verify_lists(progress: Progress, in_rotation: bool = False) -> None:
    published = Revision.objects.filter(state=Revision.State.PUBLISHED).defer("inputs")
    revisions = {f"{each.pk}:{each.content_digest}": each for each in published}
    last = Verification.objects.first()
    # The one that has waited longest is due again, with all that are new or have changed.
    resting = [key for key in last.passed if key in revisions][1:] if last and in_rotation else []
    due = [key for key in revisions if key not in resting]
    faults: list[tuple[str, str]] = []
    for done, key in enumerate(due, 1):
        revision = Revision.objects.get(pk=revisions[key].pk)
        with translation.override(None):
            faults += ((str(revision), fault) for fault in faults_of(revision))
        progress(100 * done // len(due))
    with translation.override(None):
        faults += other_faults({revisions[key].period for key in resting} - {revisions[key].period for key in due})
    # After a fault nothing rests, so that the fault stays on the desk until it is mended.
    Verification.objects.create(checked=len(due), faults=faults, passed=[] if faults else resting + due)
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
        jobs.enqueue("verify", "all", in_rotation=True)
