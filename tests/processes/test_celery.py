import os
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.processes.installation import Installation, eventually

pytestmark = pytest.mark.broker
CELERY = ("-m", "celery", "--app", "federation.celery")


@pytest.fixture
def database_url():
    server = os.environ["DATABASE_URL"]
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute("CREATE DATABASE dengji_celery_test")
        yield urlsplit(server)._replace(path="/dengji_celery_test").geturl()
        connection.execute("DROP DATABASE dengji_celery_test WITH (FORCE)")


def test_beat_and_a_worker_draft_the_list_of_an_ended_period(tmp_path, database_url):
    site = Installation(tmp_path, DATABASE_URL=database_url, CELERY_BROKER_URL=os.environ["CELERY_BROKER_URL"])
    site.load_opening_list()
    assert site.run("export_list", "2024-07").returncode == 1
    with site.process(*CELERY, "worker", "--concurrency", "2"), site.process(*CELERY, "beat"):
        draft = eventually(lambda: site.run("export_list", "2024-07").stdout)
    assert "1,00001,温柏川,M,北京,grade-1,2510,0,0" in draft
    assert "2024-07 #1: Published" in site.run("close_period", "2024-07", "--publish").stderr
    assert site.run("verify").returncode == 0
