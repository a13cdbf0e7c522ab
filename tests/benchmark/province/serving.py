"""Plain `dengji serve`, by day: it makes no nightly backup, and is measured once its first schedule has run."""

import time
from contextlib import contextmanager

from django.utils import timezone

from federation.jobs.models import Job, ScheduledRun
from federation.jobs.services import LEASE, OPEN
from tests.benchmark import servers


@contextmanager
def serve():
    ScheduledRun.objects.all().delete()
    with servers.serve(DENGJI_BACKUPS_KEPT="0") as (port, _memory):
        while not ScheduledRun.objects.exists():
            time.sleep(0.2)
        wait_for_jobs()
        yield port


def wait_for_jobs():
    """One that is put off until the hall is quiet is not waited for."""
    while job := Job.objects.filter(state__in=OPEN, available_at__lt=timezone.now() + 2 * LEASE).first():
        assert job.error in ("", "OutageError"), (job.kind, job.error)
        time.sleep(0.2)
