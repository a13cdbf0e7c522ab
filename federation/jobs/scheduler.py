"""This module stands in for Celery's worker and beat when there is no broker."""

import logging
import threading

from django.conf import settings
from django.db import close_old_connections

from federation.jobs import services
from federation.jobs.tasks import tick

logger = logging.getLogger(__name__)


def _run_forever() -> None:
    while True:
        services.work_arrived.clear()
        try:
            close_old_connections()
            tick()
        except Exception:
            logger.exception("A scheduled run failed")
        services.work_arrived.wait(settings.SCHEDULE_SECONDS)


def start() -> None:
    services.take_over_running()
    threading.Thread(target=_run_forever, name="scheduler", daemon=True).start()
