from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from federation.jobs import notices
from federation.jobs import services as jobs
from federation.jobs.models import Job

pytestmark = pytest.mark.database

runs = []


def handler(progress, label):
    runs.append(label)


@pytest.fixture
def job(world, monkeypatch):
    runs.clear()
    Job.objects.all().delete()
    monkeypatch.setitem(jobs.handlers, "test", handler)
    return jobs.enqueue("test", "key", label="once")


def test_a_job_is_added_once_and_runs_once(job):
    assert jobs.enqueue("test", "key", label="twice") == job
    jobs.run(job.pk)
    jobs.run(job.pk)
    assert runs == ["once"]


def test_a_killed_workers_job_runs_again_when_its_lease_ends(job, time_machine):
    Job.objects.update(state="running", attempts=1, available_at=timezone.now() + jobs.LEASE)
    jobs.run(job.pk)
    assert (jobs.due(), runs) == ([], [])
    time_machine.move_to(timezone.now() + jobs.LEASE + timedelta(seconds=1))
    jobs.run(*jobs.due())
    assert runs == ["once"]


def test_mail_waits_for_a_server_that_is_down_and_goes_in_the_readers_language(
    world, settings, monkeypatch, time_machine
):
    settings.MAIL_IS_SET_UP = True
    Job.objects.all().delete()
    world.chief.language = "zh-hans"
    world.chief.save()
    notices.notify([world.chief], "%(event)s is approved to be held.", "/desk/", event="春季赛\nBcc: x@example.org")

    def refuse(*args):
        raise ConnectionRefusedError

    with monkeypatch.context() as patch:
        patch.setattr("federation.site.mail.send_mail", refuse)
        jobs.run(*jobs.due())
    assert (jobs.due(), mail.outbox) == ([], [])
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    jobs.run(*jobs.due())
    (sent,) = mail.outbox
    assert sent.recipients() == ["chief@example.org"] and sent.subject.endswith("春季赛 Bcc: x@example.org已获准立项。")
