"""Jobs are rows claimed with a lease, so that a lost message or a killed worker loses nothing."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from federation.core import disk
from federation.core.errors import RefusalError
from federation.core.features import import_features
from federation.core.registry import Registry
from federation.core.states import move_all
from federation.jobs.models import Job, ScheduledRun

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=settings.LEASE_SECONDS)  # renewed for as long as the worker lives
MAX_ATTEMPTS = 10
MAX_PAUSE_TICKS = 30
BROKER_PAUSE_SECONDS = 5
OPEN = (Job.State.WAITING, Job.State.RUNNING)

# With no broker, this wakes the thread in `serve`.
work_arrived = threading.Event()
_broker_failed_at = float("-inf")

Handler = TypeVar("Handler", bound=Callable[..., object])
handlers: dict[str, Callable[..., object]] = {}
# These run at every tick. Each looks at the data for what is due, so the next run makes up for a missed one.
schedule: Registry[Callable[[], None]] = Registry()


class OutageError(Exception):
    """Something that the job needs is away. The job waits for it, and is never given up."""


def handler(kind: str) -> Callable[[Handler], Handler]:
    """The function gets a progress callback and the job's arguments. Kinds are stored, so never rename one."""

    def decorate(function: Handler) -> Handler:
        handlers[kind] = function
        return function

    return decorate


def enqueue(kind: str, key: str, **arguments: Any) -> Job:
    """A job with this kind and key that is still open is not added again."""
    job, _created = Job.objects.get_or_create(kind=kind, key=key, state__in=OPEN, defaults={"arguments": arguments})
    transaction.on_commit(partial(announce, job.pk))
    return job


def announce(job_id: int) -> None:
    global _broker_failed_at
    if not settings.CELERY_BROKER_URL:
        work_arrived.set()
        return
    if time.monotonic() - _broker_failed_at < BROKER_PAUSE_SECONDS:
        return  # or a page that sends twenty notices would wait for twenty time-outs

    from federation.jobs.tasks import run_job

    try:
        run_job.delay(job_id)
    except Exception:  # whatever it is, the user's change is committed and must not look failed
        _broker_failed_at = time.monotonic()
        logger.warning("The broker is unreachable; job %s waits for the next tick", job_id)


def dispatch(job_id: int) -> None:
    """A tick calls it to hand the job to a worker, or with no broker to run it here."""
    if settings.CELERY_BROKER_URL:
        announce(job_id)
    else:
        run(job_id)


def due() -> list[int]:
    return list(
        Job.objects.filter(state__in=OPEN, available_at__lte=timezone.now()).order_by("pk").values_list("pk", flat=True)
    )


def run(job_id: int) -> None:
    now = timezone.now()
    claimable = Job.objects.filter(pk=job_id, state__in=OPEN, available_at__lte=now)
    # A job that kills its worker every time, say by filling the memory, must not do so for ever.
    move_all(claimable.filter(state=Job.State.RUNNING, attempts__gte=MAX_ATTEMPTS), Job.State.FAILED, error="Killed")
    if not move_all(claimable, Job.State.RUNNING, attempts=F("attempts") + 1, available_at=now + LEASE):
        return
    job = Job.objects.get(pk=job_id)
    # Once another worker has taken over an expired lease, this one's updates match nothing.
    own = Job.objects.filter(pk=job_id, attempts=job.attempts, state=Job.State.RUNNING)

    def progress(percent: int) -> None:
        own.update(progress=percent)

    try:
        with _lease_renewed(own):
            import_features()
            handlers[job.kind](progress, **job.arguments)
    except RefusalError as refusal:
        move_all(own, Job.State.FAILED, error=str(refusal))
    except Exception as fault:
        logger.exception("Job %s (%s) failed", job.pk, job.kind)
        _try_later(own, job.attempts, fault)
    else:
        move_all(own, Job.State.DONE, progress=100, error="", arguments={})


def _try_later(own: QuerySet[Job], attempts: int, fault: Exception) -> None:
    is_outage = isinstance(fault, OutageError | OperationalError | InterfaceError) or disk.caused(fault)
    pause = timedelta(seconds=settings.SCHEDULE_SECONDS * min(2 ** (attempts - 1), MAX_PAUSE_TICKS))
    move_all(
        own,
        Job.State.WAITING if is_outage or attempts < MAX_ATTEMPTS else Job.State.FAILED,
        attempts=min(attempts, MAX_ATTEMPTS - 2) if is_outage else attempts,
        available_at=timezone.now() + pause,
        error=type(fault.__cause__ or fault).__name__,
    )


@contextmanager
def _lease_renewed(own: QuerySet[Job]) -> Iterator[None]:
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 4):
            with suppress(DatabaseError, InterfaceError):
                own.update(available_at=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def take_over_running() -> None:
    """For the only worker, when it starts: a job that is marked as running died with the last one."""
    Job.objects.filter(state=Job.State.RUNNING).update(available_at=timezone.now())


def run_schedule() -> None:
    failed = []
    for step in schedule.all():
        try:
            step()
        except Exception:
            logger.exception("The scheduled step %s failed", step.__name__)
            failed.append(step.__name__)
    ScheduledRun.objects.update_or_create(pk=1, defaults={"at": timezone.now(), "failed_steps": failed})
