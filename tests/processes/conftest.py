import shutil
import tempfile
from itertools import count
from pathlib import Path

import pytest

from tests.benchmark import servers
from tests.processes.installation import Installation, scene
from tests.processes.servers import MailServer, PostgreSQL, Redis

HURRIED = {"DENGJI_SCHEDULE_SECONDS": "1", "DENGJI_LEASE_SECONDS": "2", "DENGJI_BACKUPS_KEPT": "0"}


@pytest.fixture(scope="session")
def postgresql():
    with tempfile.TemporaryDirectory() as scratch, servers.postgresql(folder := Path(scratch, "pg")) as url:
        yield PostgreSQL(folder, url)


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def mail_server():
    """Not started yet."""
    server = MailServer()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("migrated"))
    site.migrate()
    (site.home / "secret-key").unlink()  # so that each copy makes its own
    return site


@pytest.fixture(scope="session")
def seeded(migrated, tmp_path_factory):
    site = Installation(Path(shutil.copytree(migrated.home, tmp_path_factory.mktemp("seeded") / "site")))
    site.output(*scene("seed()"))
    return site


@pytest.fixture(scope="session")
def seeded_database(seeded, postgresql, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("moved"), postgresql.new_database()
    seeded.output("backup", folder / "seeded.zip")
    Installation(folder, DATABASE_URL=url).output("restore", folder / "seeded.zip")
    return url


@pytest.fixture
def site_on(migrated, seeded, tmp_path, request):
    """A copy of the seeded federation on "sqlite", on "postgresql", or on PostgreSQL and Redis with "celery".
    "empty" is SQLite with no federation yet."""
    numbers = count()

    def copy(stack, **environment):
        source = migrated if stack == "empty" else seeded
        home = Path(shutil.copytree(source.home, tmp_path / f"site{next(numbers)}"))
        if stack in ("postgresql", "celery"):
            template = request.getfixturevalue("seeded_database")
            environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database(like=template)
        if stack == "celery":
            environment["CELERY_BROKER_URL"] = request.getfixturevalue("redis").url
        return Installation(home, **HURRIED | environment)

    return copy


@pytest.fixture(scope="session")
def undisturbed(seeded, tmp_path_factory):
    """What is published after each piece of work when nothing goes wrong."""
    close = ("close_period", "2025-07", "--publish")
    works = {
        "close": [close],
        "approve and close": [scene("approve('rating')"), close],
        "revise": [scene("commit_voiding()"), scene("run_jobs()")],
    }
    outcomes = {}
    for name, commands in works.items():
        site = Installation(Path(shutil.copytree(seeded.home, tmp_path_factory.mktemp("calm") / "site")))
        for command in commands:
            site.output(*command)
        outcomes[name] = site.published()
    assert len({tuple(each) for each in (seeded.published(), *outcomes.values())}) == 4
    return outcomes
