"""Long work is done in steps that are each complete, so that nobody waits long for SQLite's one write lock."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.utils import translation
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.progress import Progress, no_progress
from federation.jobs import services as jobs
from federation.jobs.models import Job

T = TypeVar("T")

STRETCH_SECONDS = 0.15
PAUSE_SECONDS = 0.11  # SQLite keeps no queue. A writer that waits tries again at least every 100 ms.


class Pacer:
    def __init__(self) -> None:
        self._since = time.monotonic()

    def give_way(self) -> None:
        """Call it between two transactions. After a stretch of them, it lets the other writers in."""
        is_due = time.monotonic() - self._since > STRETCH_SECONDS
        if is_due and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(PAUSE_SECONDS)
            self._since = time.monotonic()


def in_steps(items: Sequence[T], progress: Progress = no_progress) -> Iterator[T]:
    """The loop's body opens a transaction for each item, and skips one that an earlier run has done."""
    pacer = Pacer()
    for done, item in enumerate(items):
        if done:
            progress(100 * done // len(items))
            pacer.give_way()
        yield item


def handler(kind: str) -> Callable[[jobs.Handler], jobs.Handler]:
    """It is like `jobs.handler`, for work that someone waits for. A refusal is worded in their language."""

    def decorate(function: jobs.Handler) -> jobs.Handler:
        @jobs.handler(kind)
        def run(progress: Progress, language: str, **arguments: Any) -> None:
            with translation.override(language):
                try:
                    function(progress, **arguments)
                except PermissionDenied as denial:
                    raise RefusalError(_("You may no longer do this.")) from denial

        return function

    return decorate


def start(kind: str, key: str, /, *, is_long: bool, **arguments: Any) -> Job | None:
    """Short work is done at once by the job's handler, and has no job."""
    arguments["language"] = translation.get_language()
    with transaction.atomic():
        if Job.objects.filter(kind=kind, key=key, state__in=jobs.OPEN).exists():
            raise RefusalError(_("This is already being worked on. Look again in a moment."))
        if is_long:
            return jobs.enqueue(kind, key, **arguments)
    jobs.handlers[kind](no_progress, **arguments)
    return None
