"""Two processes at the same moment. Each is held at a chosen point, so the overlap is certain."""

import time

import pytest

from tests.processes.installation import scene
from tests.processes.tripwire import Tripwire

pytestmark = [pytest.mark.faults, pytest.mark.parametrize("stack", ["sqlite", "postgresql"])]

CLOSE = ("manage", "close_period", "2025-07", "--publish")
STALE = "inputs have changed"


def overlap(site, first, holding_the_lock, second, about_to_start):
    """The second runs into the first, which is in the middle of its transaction. Returns their exit codes."""
    early, late = Tripwire(site.home, *holding_the_lock), Tripwire(site.home, *about_to_start)
    with site.process(*second, tripwire=late) as follower, site.process(*first, tripwire=early) as leader:
        late.release()
        time.sleep(0.5)
        assert follower.poll() is None, site.log
        early.release()
        return leader.wait(60), follower.wait(60)


def approval_by(username):
    return "manage", *scene(f"approve('{username}')")


def audited(site, action, subject):
    return site.query(
        f"SELECT count(*) FROM federation_auditentry WHERE action = '{action}' AND subject LIKE '{subject}'"
    )


REPORT_READ = ("tests.processes.scenes.assess", "approve")
RESULT_STORED = ("tournaments.reports.tracks.national.record_result", "approve")
DRAFT_READ = ("ratings.national.closing.services.publishing.checksum", "handle")
LIST_PUBLISHED = ("ratings.national.closing.services.publishing.publish", "sign_off")
ROWS_WRITTEN = ("ratings.national.closing.storage.write", "close_period")


def test_two_approvals(site_on, undisturbed, stack):
    site = site_on(stack)
    assert overlap(site, approval_by("rating"), RESULT_STORED, approval_by("admin"), REPORT_READ) == (0, 1)
    assert site.log.splitlines()[-1].startswith("federation.core.errors.RefusalError")
    assert site.query("SELECT version, is_current FROM ratings_result WHERE code = 'E4'") == [(1, True)]
    assert audited(site, "Approved a report", "%") == [(4,)]
    site.output(*CLOSE[1:])
    assert site.published() == undisturbed["approve and close"]


@pytest.mark.parametrize(
    ("first", "second"),
    [(("federation.audit.services.record", "_show"), ROWS_WRITTEN), (LIST_PUBLISHED, ROWS_WRITTEN)],
    ids=["while one shows its draft", "while one publishes"],
)
def test_two_closes(site_on, undisturbed, stack, first, second):
    site = site_on(stack)
    assert 0 in overlap(site, CLOSE, first, CLOSE, second)
    assert "Traceback" not in site.log
    assert site.published() == undisturbed["close"]
    assert audited(site, "Published a list", "2025-07%") == [(1,)]
    assert site.query("SELECT id FROM ratings_revision WHERE state NOT IN ('published', 'discarded')") == []
    site.output("verify")


@pytest.mark.parametrize("moment", [ROWS_WRITTEN, DRAFT_READ], ids=["before the draft shows", "before the sign-off"])
def test_an_approval_during_a_close_stops_its_publication(site_on, undisturbed, stack, moment):
    site = site_on(stack)
    before = site.published()
    assert overlap(site, approval_by("rating"), RESULT_STORED, CLOSE, moment) == (0, 1)
    assert STALE in site.log and site.published() == before
    site.output(*CLOSE[1:])
    assert site.published() == undisturbed["approve and close"]


def test_an_approval_during_the_publication_is_warned_that_it_now_revises_the_list(site_on, undisturbed, stack):
    site = site_on(stack)
    assert overlap(site, CLOSE, LIST_PUBLISHED, approval_by("rating"), REPORT_READ) == (0, 1)
    assert "Read the warnings as they stand now" in site.log
    site.output(*scene("approve('rating')"))
    assert site.published() == undisturbed["close"]
    assert "awaits" in site.output("verify")
