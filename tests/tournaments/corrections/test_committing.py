"""A commit is of what the officer saw, and happens once."""

from datetime import date

import pytest
from django.urls import reverse

from federation.jobs.models import Job, Notice
from ratings.national.closing.inputs import awaiting_revision
from tests.tournaments.corrections.steps import (
    carry_out,
    commit,
    new_version,
    propose,
    propose_report,
    ratings,
    revision_numbers,
    upset,
    work,
)
from tests.world import player, round_robin, text_of
from tournaments.corrections.models import Comparison, Correction, Move
from tournaments.corrections.services import committing, comparing
from tournaments.reports.services import workflow


@pytest.fixture
def officer(world, client_of):
    return client_of(world.rating_officer)


@pytest.fixture
def correction(world, spring, officer):
    return propose_report(officer, new_version(world, spring, round_robin(range(1, 5), upset)))


def again(officer, correction):
    officer.post(reverse("preview_again", args=[correction.pk]))
    work()
    correction.refresh_from_db()


def test_a_preview_mails_nobody_and_leaves_no_trace(spring, officer):
    notices, before = Notice.objects.count(), ratings()
    correction = propose(officer, "void_event", spring.pk)
    officer.post(reverse("drop_correction", args=[correction.pk]))
    assert commit(officer, correction) == "dropped"
    comparing.purge()
    spring.refresh_from_db()
    assert (Notice.objects.count(), ratings(), spring.sanction, Move.objects.count()) == (notices, before, "granted", 0)


@pytest.mark.slow
def test_a_preview_lapses_when_another_input_changes(world, officer, correction):
    world.approve(world.event(date(2024, 4, 10)), round_robin(range(5, 9)))
    assert commit(officer, correction) == "ready"
    assert "Something has changed" in text_of(officer.get(correction.get_absolute_url()))
    again(officer, correction)
    assert commit(officer, correction, seen=1) == "ready"
    assert correction.includes_earlier
    assert "00005" in carry_out(officer, correction)["2024-07"]


@pytest.mark.slow
def test_a_change_after_the_commit_is_not_published_unseen(world, officer, correction):
    committing.commit(world.rating_officer, correction, correction.previews)
    world.approve(world.event(date(2024, 4, 10)), round_robin(range(5, 9)))
    work()
    correction.refresh_from_db()
    assert (correction.state, revision_numbers()) == ("unsigned", [1, 1, 1, 1])
    assert "await your sign-off" in str(world.rating_officer.notices.order_by("pk").last())


@pytest.mark.slow
def test_a_second_commit_or_a_repeated_job_changes_nothing(officer, correction):
    carry_out(officer, correction)
    assert commit(officer, correction) == "done"
    committing.revise_lists(lambda _percent: None, correction.pk)
    comparing.purge()
    assert (revision_numbers(), Comparison.objects.count()) == ([1, 2, 2, 2], 3)
    assert "Notice of the revision" in text_of(officer.get(correction.get_absolute_url()))


@pytest.mark.slow
def test_a_report_that_was_returned_meanwhile_blocks_it(world, spring, officer, correction):
    workflow.return_report(world.rating_officer, spring.reports.get(number=2), "Not so")
    assert commit(officer, correction) == "ready"
    again(officer, correction)
    assert (correction.state, awaiting_revision()) == ("blocked", [])
    assert "can't be done now" in text_of(officer.get(correction.get_absolute_url()))


def test_the_page_follows_the_job(spring, officer):
    page = officer.post(reverse("void_event", args=[spring.pk]), {"reason": "Never played"}, follow=True)
    assert "Waiting for a worker" in text_of(page)
    progress = reverse("correction_progress", args=[Correction.objects.get().pk])
    assert "HX-Refresh" not in officer.get(progress)
    work()
    assert officer.get(progress)["HX-Refresh"]


@pytest.mark.slow
def test_a_revision_whose_job_gave_up_goes_to_the_periods_page(world, correction):
    committing.commit(world.rating_officer, correction, correction.previews)
    Job.objects.filter(kind="revise").update(state=Job.State.FAILED)
    committing.finish_signed_off()
    correction.refresh_from_db()
    assert correction.state == "unsigned"


@pytest.mark.slow
def test_drafts_of_revisions_show_the_public_nothing(world, spring, client, client_of):
    titles = client_of(world.title_officer)
    given = {"title": "grandmaster", "basis": "placing", "awarded_on": "2024-05-01"}
    assert commit(titles, propose(titles, "correct_award", player(1).pk, **given)) == "unsigned"
    assert client.get("/lists/2024-07/revisions/2/").status_code == 404
    assert "Revisions that moved" not in text_of(client.get("/players/00001/"))
