"""Starts the servers, and then Django with their addresses."""

import argparse
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from tests.benchmark import servers
from tests.benchmark.workload import SMALLEST

PROVINCE_ROWS = ("squad", "approvals", "import", "erasure", "pages", "hall", "signups", "report", "pairing")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--close-only", action="store_true", help="only time a close, and print JSON")
    parser.add_argument("--province", action="store_true", help="only what runs on plain `dengji serve` with SQLite")
    province = parser.add_argument_group("with --province")
    province.add_argument("--rows", nargs="+", choices=PROVINCE_ROWS, default=PROVINCE_ROWS)
    province.add_argument("--years", nargs="+", type=int, choices=[1, 10], default=[1, 10], help="the province's age")
    province.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the built databases for today's next run")
    options = parser.parse_args()
    if not SMALLEST <= options.scale <= 1:
        parser.error(f"the scale is from {SMALLEST} to 1")

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dengji-bench-")))
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="federation.settings", DENGJI_HOME=str(folder / "home"))
        if options.province:
            return province_only(options, options.keep or folder)
        os.environ["CELERY_BROKER_URL"] = stack.enter_context(servers.redis(folder))
        os.environ["DATABASE_URL"] = stack.enter_context(servers.postgresql(folder / "postgresql"))
        django.setup()
        from tests.benchmark import runs

        return (runs.close_only if options.close_only else runs.everything)(options.scale)


def province_only(options, folder):
    os.environ.pop("CELERY_BROKER_URL", None)
    django.setup()
    from tests.benchmark.province.run import run

    folder.mkdir(parents=True, exist_ok=True)
    run(options.scale, options.rows, options.years, folder)


main()
