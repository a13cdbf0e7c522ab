"""Real `dengji` processes, with a data folder of their own."""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psycopg

from federation.core.features import FEATURES
from tests.benchmark.servers import free_port
from tests.paths import ROOT
from tests.processes.visitor import Visitor
from tests.world import players_file

CELERY = ("celery", "--app", "federation.celery")


class Installation:
    def __init__(self, home, **environment):
        self.home = home
        home.mkdir(exist_ok=True)
        ours = ("DATABASE_URL", "CELERY_BROKER_URL", "EMAIL_URL", "DENGJI_", "DJANGO_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment |= {
            "DJANGO_SETTINGS_MODULE": "federation.settings",
            "DENGJI_HOME": str(home),
            "DENGJI_LANGUAGE": "en",
            **environment,
        }

    def run(self, *args, today=None):
        """`today` sets the process's clock."""
        travel = f"import time_machine; time_machine.travel('{today}').start(); " if today else ""
        command = [sys.executable, "-c", f"{travel}from federation.cli import main; main()", *map(str, args)]
        return subprocess.run(
            command, env=self.environment, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=120
        )

    def output(self, *args, **options):
        done = self.run(*args, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def query(self, sql):
        url = self.environment.get("DATABASE_URL")
        with closing(psycopg.connect(url) if url else sqlite3.connect(self.home / "dengji.sqlite3")) as database:
            return database.execute(sql).fetchall()

    def published(self):
        """Each public revision, with the digest that `verify` checks its rows against."""
        columns = "list_name, number, is_current, content_digest"
        return self.query(f"SELECT {columns} FROM ratings_revision WHERE state = 'published' ORDER BY 1, 2")

    def migrate(self):
        """Migrating takes seconds, so a new SQLite database is a copy of the first that these migrations made."""
        sources = sorted(path for app in FEATURES for path in (ROOT / app).glob("**/migrations/*.py"))
        version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
        template, database = ROOT / ".pytest_cache" / f"{version}.sqlite3", self.home / "dengji.sqlite3"
        is_new = "DATABASE_URL" not in self.environment and not database.exists()
        if is_new and template.exists():
            shutil.copyfile(template, database)
        self.output("migrate")
        if is_new and not template.exists():
            template.parent.mkdir(exist_ok=True)
            shutil.copyfile(database, template.with_suffix(f".{os.getpid()}")).replace(template)

    def load_opening_list(self):
        (self.home / "players.csv").write_text(players_file(), "utf-8")
        self.migrate()
        self.output("import_players", self.home / "players.csv", "--list", "2024-01")

    @property
    def log(self):
        return (self.home / "log").read_text("utf-8")

    @contextmanager
    def process(self, *args, tripwire=None):
        """Runs a module. On leaving, it is killed with all its children, with no chance to tidy up."""
        command = [sys.executable, *map(str, (*(tripwire.arguments if tripwire else ["-m"]), *args))]
        with (
            (self.home / "log").open("a") as log,
            subprocess.Popen(
                command,
                env=self.environment,
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                start_new_session=True,
            ) as child,
        ):
            try:
                if tripwire:
                    eventually(lambda: tripwire.is_reached() or child.poll() is not None)
                    assert tripwire.is_reached(), f"{tripwire.arguments[-2:]} was not reached\n{self.log}"
                yield child
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)

    @contextmanager
    def serve(self, *flags):
        """Yields the site's address, and what was printed before it."""
        with self.process("manage", "serve", "--port", "0", *flags) as server:
            printed = ""
            while not (line := server.stdout.readline()).startswith("Dengji is at"):
                assert line, self.log
                printed += line
            yield line.split()[-1].rstrip("/"), printed

    def worker(self, tripwire=None):
        """Whatever runs this installation's jobs: Celery, or with no broker `serve`."""
        if "CELERY_BROKER_URL" in self.environment:
            return self.process(*CELERY, "worker", "--concurrency", 1, "--without-mingle", tripwire=tripwire)
        return self.process("manage", "serve", "--port", 0, tripwire=tripwire)

    @contextmanager
    def beat(self):
        if "CELERY_BROKER_URL" not in self.environment:
            yield
            return
        with self.process(*CELERY, "beat"):
            yield

    @contextmanager
    def pages(self):
        """A web server that runs no jobs. Yields the rating officer's browser."""
        port = free_port()
        with self.process("gunicorn", "--bind", f"127.0.0.1:{port}", "--log-level", "warning", "federation.wsgi"):
            officer = Visitor(f"http://127.0.0.1:{port}")
            assert eventually(officer.is_connected), self.log
            officer.log_in("rating", "aaaa")
            yield officer


def scene(call):
    """The arguments of a command that runs a function of `scenes`."""
    return "shell", "--no-imports", "--command", f"from tests.processes import scenes; scenes.{call}"


def fetch(url, patience=30):
    """The page, or None for an error."""
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=patience) as response:
            return response.read().decode()
    except HTTPError:
        return None


def eventually(attempt, seconds=90):
    give_up = time.monotonic() + seconds
    while not (found := attempt()) and time.monotonic() < give_up:
        time.sleep(0.1)
    return found
