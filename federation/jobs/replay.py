"""A replay works ratings out again after a change to the past, for the pools and for the ladder.

Rating a row marks the next row of each player whose figures moved. The marks are stored, so a replay can stop anywhere
and go on later, and it ends where the figures no longer differ.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from federation.core.progress import Progress, no_progress
from federation.jobs import services as jobs
from federation.jobs.steps import Pacer

M = TypeVar("M", bound=Model)


@dataclass(eq=False)
class Replay(Generic[M]):
    job_kind: str
    stale: QuerySet[M]  # the marked rows, earliest first
    rate: Callable[[M], None]  # clears the row's mark, and marks what follows from it
    at_once: int  # rows that a request replays; a job takes the rest
    lock: Callable[[], object] | None = None  # is taken before the next row is chosen

    def __post_init__(self) -> None:
        jobs.handler(self.job_kind)(self.finish)
        jobs.schedule.register()(self.schedule_replay)

    def is_running(self) -> bool:
        return self.stale.exists()

    def start(self) -> None:
        if all(self._rate_next() for _row in range(self.at_once)):
            self.schedule_replay()

    def schedule_replay(self) -> None:
        if self.is_running():
            jobs.enqueue(self.job_kind, "")

    def finish(self, progress: Progress = no_progress) -> None:
        """Each row has its own transaction. How many there will be is not known, so the progress is an estimate."""
        pacer = Pacer()
        for done in count(1):
            if not (self.is_running() and self._rate_next()):
                return
            if done % self.at_once == 0:
                progress(100 * done // (done + 10 * self.at_once))
            pacer.give_way()

    @transaction.atomic
    def _rate_next(self) -> bool:
        if self.lock:
            self.lock()
        if row := self.stale.first():
            self.rate(row)
        return row is not None
