"""What the fault tests do inside an installation. Each function runs in a process of its own."""

import json
import os
from datetime import date

from django.apps import apps
from django.core.management import call_command
from django.db import transaction
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.models import User
from federation.core.periods import Period
from federation.demo import ensure_loaded
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.site.permissions import operator
from ratings.national.closing.services import closing
from tests.benchmark.servers import peak_memory
from tests.world import World, round_robin
from tournaments.corrections.models import Correction
from tournaments.corrections.services import committing, previewing
from tournaments.events.models import Event, Report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval


def seed():
    """Lists up to 2025-01 are published. For 2025-07, E3 is approved and E4 awaits its review."""
    world = World()
    world.approve(world.event(date(2024, 3, 10), code="E1"), round_robin(range(1, 13)))
    world.publish("2024-07")
    world.approve(world.event(date(2024, 9, 10), code="E2"), round_robin(range(12, 0, -1)))
    world.publish("2025-01")
    world.approve(world.event(date(2025, 3, 10), code="E3"), round_robin(range(3, 11)))
    world.submit(world.event(date(2025, 4, 10), code="E4"), round_robin(range(8, 0, -1)))
    TOTPDevice.objects.create(user=world.rating_officer)
    recovery = StaticDevice.objects.create(user=world.rating_officer)
    for code in ("aaaa", "bbbb", "cccc", "dddd"):
        recovery.token_set.create(token=code)
    Job.objects.all().delete()


def commit_voiding():
    """Leaves the job that revises 2024-07 and 2025-01, and no list to draft."""
    officer = User.objects.get(username="rating")
    closing.close_period(officer, Period.named("2025-07"))
    voiding = Correction(kind=Correction.Kind.VOID, event=Event.objects.get(code="E1"), reason="Never played")
    previewing.propose(officer, voiding)
    run_jobs()
    committing.commit(officer, voiding, voiding.previews)


def run_jobs():
    for job in jobs.due():
        jobs.run(job)


def approve(username):
    report = Report.objects.get(event__code="E4")
    approval.approve(User.objects.get(username=username), report, assess(report).checksum)


def dump():
    """Every row as Django reads it, which is the same on both databases."""
    for model in apps.get_models(include_auto_created=True):
        for row in model._base_manager.order_by("pk").values():
            print(json.dumps({"model": model._meta.label_lower, "row": row}, sort_keys=True, default=repr))


def load_demo():
    """With the characters that an archive has to escape."""
    ensure_loaded()
    awkward = "a\tb\nc\r\\N \\\\ \x0b\x08 \u2028 \U00020000 '\""
    audit.record(operator(), "Tested", operator(), awkward, text=awkward, nothing=None)
    audit.record(operator(), "Tested", operator(), "\\N")


@transaction.atomic
def fill_audit_log(megabytes):
    actor = operator()
    for _megabyte in range(megabytes):
        AuditEntry.objects.bulk_create(audit.entry(actor, "Tested", actor, "x" * 2**14) for _row in range(64))


def memory_taken_by(*command):
    """In megabytes, beyond what Django takes to start."""
    before = peak_memory(os.getpid())
    call_command(*command)
    print((peak_memory(os.getpid()) - before) // 2**20)
