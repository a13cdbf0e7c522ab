"""A report of the most players allowed, against one of a tenth, each on a fresh `dengji serve`."""

import json
from itertools import count
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from federation.core import uploads
from tests.benchmark import limits, servers
from tests.benchmark.desk import sanctioned
from tests.benchmark.load import FORM, logged_in, time_of, usual_time
from tests.benchmark.report import megabytes, row, say, seconds_row
from tournaments.crosstable.draft import MAX_PLAYERS
from tournaments.events.models import Event
from tournaments.events.queries import approved_report, latest_report
from tournaments.formats.reading import Options, read_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import drafts, workflow

ROUNDS = 11


def run(site):
    say("Filing a large report")
    people = site.field(MAX_PLAYERS + MAX_PLAYERS // 10)
    tenth = len(people) // 22 * 2
    small, _memory, _views = _file(site, people[:tenth])
    large, memory, views = _file(site, people[tenth:])
    for step, seconds in large.items():
        figure = f"{seconds:.1f} s, which is {seconds / small[step]:.1f} × {small[step]:.1f} s"
        row(f"{step}, {len(people) - tenth:,} players against {tenth}", figure, "12 ×", seconds <= 12 * small[step])
    row("those three: the server's peak memory", megabytes(memory), "500 MB", memory < 500e6)
    for what, seconds in views.items():
        seconds_row(f"that report: {what}", seconds, 0.5)
    limits.run(site, Event.objects.latest("pk"))


def _file(site, people):
    file, (event, chief) = site.folder / "large.csv", sanctioned(site, f"{len(people)}人赛")
    site.workload.write_report(file, people, min(ROUNDS, len(people) // 2))
    arbiter, officer, steps, views = logged_in(chief), logged_in(site.officer), {}, {}
    address, version = reverse("upload_report", args=[event.pk]), reverse("report_version", args=[event.pk, 1])
    with servers.serve() as (port, peak_memory):
        time_of(port, address, None, arbiter)
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile(file.name, file.read_bytes())})
        steps["upload"] = time_of(port, address, body, arbiter | {"Content-Type": MULTIPART_CONTENT}, status=302)
        upload = event.uploads.get()
        steps["upload"] += time_of(port, f"{address}{upload.pk}/", None, arbiter)
        report = drafts.use_upload(chief, upload, read_report(uploads.content(upload.file), Options()))
        workflow.sign(chief, report, report.edits)
        report.refresh_from_db()
        seen = urlencode({"acknowledged": assess(report).checksum, "note": ""})
        steps["approval"] = time_of(port, f"{version}approve/", seen, officer | FORM, status=302)
        assert approved_report(event)
        steps["PDF"] = time_of(port, f"{version}report.pdf", None, arbiter)
        memory = peak_memory()

        workflow.start_correction(chief, event, "补记备注")
        views["one save of its grid"] = _save(port, event, arbiter)
        for page, request in (("desk", (event.desk_url, None, arbiter)), ("public", (event.get_absolute_url(),))):
            views[f"its {page} page, first after a change"] = time_of(port, *request)
            views[f"its {page} page"] = usual_time(port, *request)
    return steps, memory, views


def _save(port, event, arbiter):
    report, times = latest_report(event), []
    draft = report.draft
    for since, each in zip(count(report.edits), draft.rows[:5]):
        change = {"op": "set", "row": each.no, "player": each.name, "field": "note", "value": "迟到"}
        body = json.dumps({"scoring": draft.scoring, "changes": [change]})
        address = f"{reverse('draft_state', args=[event.pk])}?since={since}"
        times.append(time_of(port, address, body, arbiter | {"Content-Type": "application/json"}))
    assert latest_report(event).edits == report.edits + 5
    return sorted(times)[2]
