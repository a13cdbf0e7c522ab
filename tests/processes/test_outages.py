"""Redis, the database or the mail server goes away while the site runs."""

import pytest

from tests.processes.installation import eventually
from tests.processes.tripwire import Tripwire
from tests.world import NAMES

pytestmark = pytest.mark.faults

PERIOD = "/desk/periods/2025-07/"
E4 = 4
TOLD_OF_APPROVAL = ["chief@example.org", "deputy@example.org", "host@example.org"]


def told_of_approval(mail_server):
    return sorted(address for address, subject in mail_server.received if subject.endswith("is approved."))


def sign_off_when_ready(site, officer):
    assert eventually(lambda: officer.field(PERIOD, "checksum")), site.log
    officer.sign_off("2025-07")


def assert_impersonal(log):
    assert log and [word for word in (*NAMES.split(), "@example.org", "Chief") if word in log] == []


@pytest.mark.smoke
def test_redis_is_down(site_on, redis, mail_server, undisturbed):
    site = site_on("celery", EMAIL_URL=mail_server.url)
    mail_server.start()
    with site.beat(), site.worker(), site.pages() as officer:
        assert eventually(lambda: officer.field(PERIOD, "checksum") and officer.get("/health/").ok)
        redis.stop()
        officer.approve(E4)
        assert "Waiting for a worker" in officer.post(f"{PERIOD}close/").text
        status, health = officer.text("/desk/status/"), officer.get("/health/")
        assert all(words in status for words in ("The job queue is down", "Working a list out", "Sending an e-mail"))
        assert (health.status_code, health.json()["database"], health.json()["broker"]) == (503, "ok", "down")
        assert eventually(lambda: "Jobs held up or failed" in officer.text("/desk/"))

        redis.start()
        sign_off_when_ready(site, officer)
        assert eventually(lambda: told_of_approval(mail_server) == TOLD_OF_APPROVAL), site.log
    assert site.published() == undisturbed["approve and close"]
    assert_impersonal(site.log)


def test_redis_is_flushed(site_on, redis, mail_server, undisturbed):
    site = site_on("celery", EMAIL_URL=mail_server.url)
    mail_server.start()
    with site.pages() as officer:
        officer.approve(E4)
        officer.post(f"{PERIOD}close/")
        assert redis.client.llen("celery") >= 4
        redis.client.flushall()
        busy = Tripwire(site.home, "ratings.national.closing.services.closing.work_out", "close_period")
        with site.beat(), site.worker(busy):
            redis.client.flushall()
            busy.release()
            sign_off_when_ready(site, officer)
            assert eventually(lambda: told_of_approval(mail_server) == TOLD_OF_APPROVAL), site.log
    assert site.published() == undisturbed["approve and close"]


@pytest.mark.parametrize("stack", ["postgresql", "celery"])
def test_the_database_crashes_during_a_close(site_on, postgresql, undisturbed, stack):
    site = site_on(stack)
    half_written = Tripwire(site.home, "ratings.national.closing.storage.write_rows", "close_period")
    with site.beat(), site.pages() as officer:
        officer.approve(E4)
        with site.worker(half_written):
            postgresql.crash()
            try:
                half_written.release()
                page, health = officer.get(PERIOD), officer.get("/health/")
                assert page.status_code == 503 and "The database is busy or restarting" in page.text
                assert (health.status_code, health.json()["database"]) == (503, "down")
                assert eventually(lambda: "(close) failed" in site.log)
            finally:
                postgresql.start()
            sign_off_when_ready(site, officer)
    assert site.published() == undisturbed["approve and close"]
    site.output("verify")
    assert_impersonal(site.log)


@pytest.mark.parametrize("stack", ["sqlite", "celery"])
def test_the_mail_server_is_down(site_on, mail_server, stack):
    site = site_on(stack, EMAIL_URL=mail_server.url)
    with site.beat(), site.worker(), site.pages() as officer:
        officer.approve(E4)
        assert eventually(lambda: "ConnectionRefusedError" in officer.text("/desk/status/"))
        assert eventually(lambda: "Its e-mail is waiting to be sent" in officer.text("/desk/"))

        mail_server.start()
        assert eventually(lambda: "Sending an e-mail" not in officer.text("/desk/status/")), site.log
        assert "Its e-mail is waiting" not in officer.text("/desk/")
    assert told_of_approval(mail_server) == TOLD_OF_APPROVAL
    assert_impersonal(site.log)
