from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from federation.core import disk
from federation.jobs import services as jobs
from federation.jobs.models import Job, ScheduledRun
from federation.operations.hosting.database import is_unicode

MISSED_RUNS = 10
FAILURES_SHOWN_FOR = timedelta(days=14)


@dataclass(frozen=True)
class Schedule:
    state: str  # ok, late, failing or unknown
    last_run: datetime | None = None
    failed_steps: tuple[str, ...] = ()


def schedule() -> Schedule:
    run, now = ScheduledRun.objects.first(), timezone.now()
    if run is None:
        return Schedule("late")
    is_late = now - run.at > timedelta(seconds=MISSED_RUNS * settings.SCHEDULE_SECONDS)
    # A long job can keep the only worker from the schedule.
    if is_late and not Job.objects.filter(state=Job.State.RUNNING, available_at__gt=now).exists():
        return Schedule("late", run.at)
    return Schedule("failing" if run.failed_steps else "ok", run.at, tuple(run.failed_steps))


def broker() -> str:
    if not settings.CELERY_BROKER_URL:
        return "none"
    from federation.celery import app

    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except Exception:
        return "down"
    return "ok"


def report() -> dict[str, object]:
    try:
        database, runs = "ok" if is_unicode() else "not UTF-8", schedule()
    except (DatabaseError, InterfaceError):
        database, runs = "down", Schedule("unknown")
    queue, room = broker(), disk.room()
    is_well = database == "ok" and runs.state == "ok" and queue != "down" and room != "full"
    return {
        "ok": is_well,
        "database": database,
        "broker": queue,
        "disk": room,
        "schedule": runs.state,
        "last_scheduled_run": runs.last_run,
    }


def unfinished_jobs() -> QuerySet[Job]:
    """It returns those that are open, and recent failures that no later job has made good."""
    later = Job.objects.filter(kind=OuterRef("kind"), key=OuterRef("key"), pk__gt=OuterRef("pk"))
    failed = Q(~Exists(later), state=Job.State.FAILED, available_at__gt=timezone.now() - FAILURES_SHOWN_FOR)
    return Job.objects.filter(Q(state__in=jobs.OPEN) | failed)


def held_up_jobs() -> QuerySet[Job]:
    overdue = timezone.now() - timedelta(seconds=2 * settings.SCHEDULE_SECONDS)
    return unfinished_jobs().filter(~Q(error="") | Q(available_at__lt=overdue))
