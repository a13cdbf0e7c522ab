"""Jobs are rows claimed with a lease, so that a lost message or a killed worker loses nothing."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from federation import extensions
from federation.errors import RefusalError
from federation.models import Job

logger = logging.getLogger(__name__)

Progress = Callable[[int], None]

LEASE = timedelta(minutes=5)  # renewed whenever the job reports progress
MAX_ATTEMPTS = 10
OPEN = (Job.State.WAITING, Job.State.RUNNING)

# With no broker, this wakes the thread in `serve`.
work_arrived = threading.Event()


def enqueue(kind: str, key: str, **arguments: Any) -> Job:
    """A job with this kind and key that is still open is not added again."""
    job, _created = Job.objects.get_or_create(kind=kind, key=key, state__in=OPEN, defaults={"arguments": arguments})
    transaction.on_commit(partial(_announce, job.pk))
    return job


def _announce(job_id: int) -> None:
    if not settings.CELERY_BROKER_URL:
        work_arrived.set()
        return
    from kombu.exceptions import OperationalError

    from federation.tasks import run_job

    try:
        run_job.delay(job_id)
    except OperationalError:
        logger.warning("The broker is unreachable; job %s waits for the next tick", job_id)


def dispatch(job_id: int) -> None:
    """From a tick: hand the job to a worker, or with no broker run it here."""
    if settings.CELERY_BROKER_URL:
        _announce(job_id)
    else:
        run(job_id)


def due() -> list[int]:
    return list(
        Job.objects.filter(state__in=OPEN, available_at__lte=timezone.now()).order_by("pk").values_list("pk", flat=True)
    )


def run(job_id: int) -> None:
    now = timezone.now()
    claimable = Job.objects.filter(pk=job_id, state__in=OPEN, available_at__lte=now)
    if not claimable.update(state=Job.State.RUNNING, attempts=F("attempts") + 1, available_at=now + LEASE):
        return
    job = Job.objects.get(pk=job_id)
    # Once another worker has taken over an expired lease, this one's updates match nothing.
    own = Job.objects.filter(pk=job_id, attempts=job.attempts)

    def progress(percent: int) -> None:
        own.update(progress=percent, available_at=timezone.now() + LEASE)

    try:
        import_string(extensions.job_handlers[job.kind])(progress, **job.arguments)
    except RefusalError as refusal:
        own.update(state=Job.State.FAILED, error=str(refusal))
    except Exception as fault:
        logger.exception("Job %s (%s) failed", job.pk, job.kind)
        own.update(
            state=Job.State.WAITING if job.attempts < MAX_ATTEMPTS else Job.State.FAILED,
            available_at=timezone.now() + timedelta(minutes=2 ** (job.attempts - 1)),
            error=type(fault).__name__,
        )
    else:
        own.update(state=Job.State.DONE, progress=100, error="", arguments={})


def run_schedule() -> None:
    for step in extensions.schedule.all():
        try:
            step()
        except Exception:
            logger.exception("The scheduled step %s failed", step.__name__)
