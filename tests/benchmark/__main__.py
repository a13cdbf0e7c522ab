"""Starts the servers, and then Django with their addresses."""

import argparse
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from tests.benchmark import servers
from tests.benchmark.workload import SMALLEST


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--close-on", choices=["postgresql", "sqlite"], help="only time a close, and print JSON")
    parser.add_argument("--office", action="store_true", help="only what runs on plain `dengji serve` with SQLite")
    options = parser.parse_args()
    if not SMALLEST <= options.scale <= 1:
        parser.error(f"the scale is from {SMALLEST} to 1")

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dengji-bench-")))
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="federation.settings",
            DENGJI_HOME=str(folder / "home"),
            CELERY_BROKER_URL=stack.enter_context(servers.redis(folder)),
        )
        if options.close_on != "sqlite" and not options.office:
            os.environ["DATABASE_URL"] = stack.enter_context(servers.postgresql(folder / "postgresql"))
        if options.office:
            del os.environ["CELERY_BROKER_URL"]
        django.setup()
        from tests.benchmark import runs

        (runs.close_only if options.close_on else runs.office if options.office else runs.everything)(options.scale)


main()
