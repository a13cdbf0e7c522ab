"""A worker, or `serve`, is killed at each stage in turn. Each restart has to take the job up and get further."""

import pytest

from tests.processes.installation import eventually, scene
from tests.processes.tripwire import Tripwire

pytestmark = [pytest.mark.faults, pytest.mark.parametrize("stack", ["sqlite", "celery"])]

COMPUTED = ("ratings.national.closing.services.closing.work_out", "close_period")
PATCHED = ("ratings.national.closing.services.closing.applied", "close_period")
HALF_WRITTEN = ("ratings.national.closing.storage.write_rows", "close_period")
WRITTEN = ("ratings.national.closing.storage.write", "close_period")
BEING_SHOWN = ("federation.audit.services.record", "_show")
SHOWN = ("ratings.national.closing.storage.purge", "close_period")
BEING_PUBLISHED = ("ratings.national.closing.services.publishing.publish", "sign_off")


def kill_at(site, stage):
    with site.worker(Tripwire(site.home, *stage)):
        pass


def open_jobs(site, kind):
    return site.query(f"SELECT key FROM federation_job WHERE kind = '{kind}' AND state <> 'done'")


def test_a_close(site_on, undisturbed, stack):
    site = site_on(stack)
    before = site.published()
    with site.beat(), site.pages() as officer:
        for stage in (COMPUTED, HALF_WRITTEN, WRITTEN, BEING_SHOWN, SHOWN):
            kill_at(site, stage)
            assert site.published() == before
            assert officer.get("/lists/2025-07/").status_code == 404
            assert officer.get("/desk/periods/2025-07/list.xlsx").status_code == (200 if stage == SHOWN else 404)
            assert "Working the list out" in officer.text("/desk/periods/2025-07/")
        with site.worker():
            assert eventually(lambda: not open_jobs(site, "close"))
        assert officer.text("/desk/").count("The draft of the list 2025-07 is ready") == 1

        site.output("close_period", "2025-07", "--publish", today="2025-06-10")
        kill_at(site, ("ratings.national.closing.services.publishing.publish", "release_due_lists"))
        assert site.published() == before
        kill_at(site, ("federation.core.uploads.keep", "make_files"))
        assert site.published() == undisturbed["close"]
        assert officer.text("/lists/2025-07.csv").count("\n") == site.output("export_list", "2025-07").count("\n")
    site.output("verify")


def test_a_revision_of_two_lists(site_on, undisturbed, stack):
    site = site_on(stack)
    site.output(*scene("commit_voiding()"))
    before = site.published()
    with site.beat(), site.pages() as officer:

        def public_lists():
            return [officer.text(f"/lists/{name}.csv") for name in ("2024-07", "2025-01")]

        seen = public_lists()
        for stage in (PATCHED, HALF_WRITTEN, WRITTEN, BEING_SHOWN, SHOWN, BEING_PUBLISHED):
            kill_at(site, stage)
            assert (site.published(), public_lists()) == (before, seen)
            assert officer.get("/lists/2024-07/revisions/2/").status_code == 404
        kill_at(site, ("ratings.national.closing.services.publishing.sign_off", "revise_lists"))
        assert site.published() == undisturbed["revise"]
        assert all(old != new for old, new in zip(seen, public_lists(), strict=True))
        with site.worker():
            assert eventually(lambda: not open_jobs(site, "revise"))
        assert "the revised lists are public" in officer.text("/desk/corrections/1/")
        assert "温柏川" in officer.text("/lists/2024-07/revisions/2/")
    assert site.published() == undisturbed["revise"]
    site.output("verify")
