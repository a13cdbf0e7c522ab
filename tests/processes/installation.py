"""Real `dengji` processes, with a data folder of their own."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from tests.world import players_file

ROOT = Path(__file__).parents[2]


class Installation:
    def __init__(self, home, **environment):
        self.home = home
        ours = ("DATABASE_URL", "CELERY_BROKER_URL", "DJANGO_SETTINGS_MODULE")
        self.environment = {name: value for name, value in os.environ.items() if name not in ours}
        self.environment |= {"DENGJI_HOME": str(home), "DENGJI_LANGUAGE": "en", **environment}

    def run(self, *args, today=None):
        """`today` sets the process's clock."""
        travel = f"import time_machine; time_machine.travel('{today}').start(); " if today else ""
        command = [sys.executable, "-c", f"{travel}from federation.cli import main; main()", *map(str, args)]
        return subprocess.run(
            command, env=self.environment, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=120
        )

    def load_opening_list(self):
        (self.home / "players.csv").write_text(players_file(), "utf-8")
        for args in (["migrate"], ["import_players", self.home / "players.csv", "--list", "2024-01"]):
            done = self.run(*args)
            assert done.returncode == 0, done.stderr

    @contextmanager
    def process(self, *args):
        command = [sys.executable, *args]
        child = subprocess.Popen(command, env=self.environment, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
        try:
            yield child
        finally:
            child.send_signal(signal.SIGTERM)
            child.communicate(timeout=60)

    @contextmanager
    def serve(self, *flags):
        """Yields the site's address, and what was printed before it."""
        with self.process("manage.py", "serve", "--port", "0", *flags) as server:
            printed = ""
            while not (line := server.stdout.readline()).startswith("Dengji is at"):
                assert line, "serve stopped"
                printed += line
            yield line.split()[-1].rstrip("/"), printed


def fetch(url):
    """The page, or None for an error."""
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
            return response.read().decode()
    except HTTPError:
        return None


def eventually(attempt, seconds=90):
    give_up = time.monotonic() + seconds
    while not (found := attempt()) and time.monotonic() < give_up:
        time.sleep(0.2)
    return found
