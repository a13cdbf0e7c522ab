"""Builds the federation through the product's commands, services and jobs, and times them."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import timedelta
from tempfile import TemporaryFile

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from federation.core.models import User
from federation.core.periods import Period
from federation.jobs.models import Job
from federation.register.models import Player, Unit
from federation.site.permissions import RoleKind, operator
from ratings.national.closing.services import closing, publishing
from ratings.national.closing.services.results import record_result
from tests.benchmark import servers
from tests.benchmark.report import say, timed
from tests.benchmark.workload import NEWCOMERS, Workload

EARLIER_LISTS = 6  # the first is imported
FIXED_SECONDS, FIXED_BYTES = 1.5, 100e6  # a process's own start and size


@dataclass
class Cost:
    seconds: float
    memory: int


def wait_for(job):
    while job.is_open:
        assert not job.error, job.error
        time.sleep(0.02)
        job.refresh_from_db()
    assert job.state == Job.State.DONE, job.error


def run_job(request):
    """From the request until a Celery worker has finished the job that it returns."""
    with servers.worker() as peak_memory, timed() as clock:
        wait_for(request())
        peak = peak_memory()
    return Cost(clock.seconds, peak)


class Site:
    def __init__(self, scale):
        self.dengji("migrate")
        self.folder, self.scale, self.operator = settings.DENGJI_HOME, scale, operator()
        self.officer = User.objects.create(username="officer", name="闻致远")
        self.officer.roles.create(kind=RoleKind.RATING_OFFICER)
        self.workload = Workload(scale, list(Unit.objects.values_list("name", flat=True)))
        self.period = Period.first_after(timezone.localdate()).previous  # the latest that can be public
        self.opening = Period(self.period.index - EARLIER_LISTS)
        self.earlier_periods = [Period(index) for index in range(self.opening.index + 1, self.period.index)]
        self.archive = None
        self.keys, self.load_seconds = [], max(1, 20 * scale**0.5)

    def allowed(self, target, fixed):
        """The target at full size, and at a smaller one with the part that doesn't shrink."""
        return target * self.scale + fixed * (1 - self.scale)

    @staticmethod
    def dengji(*args):
        """Runs a command. Its output shows only if it fails: a nation's register has a thousand look-alikes."""
        with TemporaryFile() as output, timed() as clock:
            child = subprocess.Popen([sys.executable, "manage.py", *map(str, args)], stdout=output, stderr=output)
            peak = 0
            # A child's resource usage would include this process's memory from before the exec.
            while child.poll() is None:
                peak = servers.peak_memory(child.pid) or peak
                time.sleep(0.05)
            output.seek(0)
            assert child.returncode == 0, output.read().decode()
        return Cost(clock.seconds, peak)

    def import_players(self):
        """The rated players with the opening list, and then those who will be newcomers in each period."""
        workload = self.workload
        workload.write_players(self.folder / "players.csv", workload.size, self.opening)
        say(f"Importing {workload.size:,} players")
        cost = self.dengji("import_players", self.folder / "players.csv", "--list", self.opening)
        self.newcomers = round(workload.size * NEWCOMERS)
        workload.write_players(self.folder / "newcomers.csv", self.newcomers * EARLIER_LISTS)
        self.dengji("import_players", self.folder / "newcomers.csv")
        (self.folder / "arbiters.csv").write_text(
            "id,name,grade,valid_until\nA1,沈观澜,national,2099-12-31\nA2,卫明钧,national,2099-12-31", "utf-8"
        )
        self.dengji("import_arbiters", self.folder / "arbiters.csv")
        self.keys = list(Player.objects.order_by("public_id").values_list("pk", flat=True))
        self.skip_files()
        return cost

    def play(self, period):
        """Hands the period's results to `ratings`, as their approvals would."""
        say(f"Playing the period of {period}")
        registered = self.workload.size + self.newcomers * (period.index - self.opening.index)
        events = list(self.workload.events(period, self.keys, registered))
        with transaction.atomic():
            for event in events:
                result = record_result(event, event.code, 1)
                if self.archive:
                    self.archive.add(event, result)
        self.settle()
        return events

    def settle(self):
        """Results come in over half a year, so the database has long digested them when their list is closed."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM ANALYZE")
                cursor.execute("CHECKPOINT")
        os.sync()

    def field(self, size):
        """Rated men, from many units."""
        men = [person for person in self.workload.people[: self.workload.size] if person[2] == "M"]
        return self.workload.random.sample(men, min(size, len(men) // 2 * 2))

    def file_report(self, code, period, people, *options):
        self.workload.write_report(self.folder / f"{code}.csv", people, 9)
        days = ("--start", period.last_day - timedelta(9), "--end", period.last_day - timedelta(2))
        details = ("--code", code, "--name", code, "--system", "swiss", "--arbiter", "A1", "--arbiter", "A2")
        self.dengji("import_report", self.folder / f"{code}.csv", *details, *days, *options)

    def close(self, period):
        say(f"Closing {period}")
        return run_job(lambda: closing.request_close(self.officer, period))

    def sign_off(self, period):
        publishing.sign_off(self.operator, period, publishing.checksum(publishing.awaiting_sign_off(period)))

    def publish(self, period):
        self.sign_off(period)
        self.skip_files()

    def skip_files(self):
        """Only the measured list gets its downloads."""
        Job.objects.filter(state=Job.State.WAITING).delete()
