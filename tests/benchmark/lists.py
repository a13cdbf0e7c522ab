"""Importing, closing, publishing and correcting."""

import time
from statistics import mean

from django.db import connection

from federation.jobs.models import Job
from ratings.national.models import LedgerLine, ListEntry, Revision
from ratings.national.queries import published
from tests.benchmark import servers
from tests.benchmark.engines import time_both
from tests.benchmark.load import fetch
from tests.benchmark.report import megabytes, row, say, timed
from tests.benchmark.site import FIXED_BYTES, FIXED_SECONDS, run_job, wait_for
from tournaments.corrections.models import Correction
from tournaments.corrections.services import committing, previewing
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess

LISTS_BACK = 3
CORRECTED = "CORRECTED"


def import_players(site):
    cost, memory = site.import_players(), site.allowed(600e6, 2 * FIXED_BYTES)
    row(f"import of {site.workload.size:,} players", f"{cost.seconds:.1f} s")
    row("import: peak memory", megabytes(cost.memory), megabytes(memory), cost.memory < memory)


def publish_earlier_lists(site):
    for period in site.earlier_periods:
        if period.index == site.period.index - LISTS_BACK:
            site.corrected_field = site.field(60)
            site.file_report(CORRECTED, period, site.corrected_field, "--approve")
        site.play(period)
        site.close(period)
        site.publish(period)


def close(site, events):
    say("Rating in memory, before and after the close")
    first = time_both(site.period, events)
    before, cost, memory = _disk(), site.close(site.period), site.allowed(1.5e9, FIXED_BYTES)
    elote, engine = map(mean, zip(first, time_both(site.period, events), strict=True))
    limit = 2.5 * elote + site.allowed(0, FIXED_SECONDS)
    row(f"elote, {sum(len(event.games) for event in events):,} games", f"{elote:.2f} s")
    row("national engine, with its ledger", f"{engine:.2f} s", f"{elote:.2f} s", engine <= elote)
    figure = f"{cost.seconds:.1f} s, which is {cost.seconds / elote:.1f} × elote"
    row("close", figure, f"{limit:.1f} s", cost.seconds <= limit)
    row("close: the worker's peak memory", megabytes(cost.memory), megabytes(memory), cost.memory < memory)
    row("disk for one list, with its ledger and indexes", megabytes(_disk() - before))
    return cost


def _disk():
    with connection.cursor() as cursor:
        tables = [model._meta.db_table for model in (ListEntry, LedgerLine)]
        cursor.execute("SELECT pg_total_relation_size(%s) + pg_total_relation_size(%s)", tables)
        return cursor.fetchone()[0]


def publish(site):
    say("Publishing")
    page, limit = f"/lists/{site.period}/", site.allowed(15, FIXED_SECONDS)
    with servers.gunicorn() as port, servers.worker():
        fetch(port, "/")
        with timed() as everything:
            with timed() as clock:
                site.sign_off(site.period)
                while fetch(port, page)[0] == 404:
                    time.sleep(0.05)
                while (answer := fetch(port, f"/lists/{site.period}.csv"))[0] != 200:
                    assert answer[0] == 302, answer[0]
                    time.sleep(0.2)
            wait_for(Job.objects.filter(kind="list-files").latest("pk"))
    assert answer[1].count(b"\n") == published(site.period).listed + 1
    row("publishing, until the page and the CSV", f"{clock.seconds:.1f} s", f"{limit:g} s", clock.seconds < limit)
    row("publishing, until every XLSX and PDF", f"{everything.seconds:.1f} s")


def correct(site):
    say("Correcting a game")
    file = site.folder / "correction.csv"
    site.workload.write_report(file, site.corrected_field, 9, first_result="0")
    site.dengji("import_report", file, "--code", CORRECTED, "--correct", "The scoresheet says otherwise")
    report = latest_report(Event.objects.get(code=CORRECTED))
    correction = Correction(
        kind=Correction.Kind.REPORT,
        event=report.event,
        reason="The scoresheet says otherwise",
        arguments={"report": report.pk, "acknowledged": assess(report).checksum},
    )

    def commit():
        correction.refresh_from_db()
        committing.commit(site.operator, correction, correction.previews)
        return previewing.job_of(correction)

    site.settle()
    preview = run_job(lambda: previewing.job_of(previewing.propose(site.operator, correction)))
    revision = run_job(commit)
    site.skip_files()
    revised = Revision.objects.filter(number=2, is_current=True)
    assert revised.count() == LISTS_BACK + 1
    seconds = preview.seconds + revision.seconds
    figure = f"{seconds:.1f} s, of which the preview {preview.seconds:.1f} s; {megabytes(revision.memory)}"
    row(f"correcting a game {LISTS_BACK} lists back, which revises {len(revised)}", figure)
