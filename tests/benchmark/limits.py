"""The heaviest things that one person may ask of `dengji serve`, while another goes on saving a draft."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from tests.benchmark import servers
from tests.benchmark.desk import sanctioned
from tests.benchmark.load import FORM, Traffic, fetch, logged_in, time_of
from tests.benchmark.report import megabytes, row, say, timed
from tests.federation.core.tables.files import LONG, xlsx

ADDED_AT_ONCE = 2000


def run(site, large):
    """`large` is an approved event of the most players allowed."""
    say("Trying the limits")
    (own, chief), (other, _chief) = sanctioned(site, "极限赛"), sanctioned(site, "邻桌赛")
    arbiter, saves = logged_in(chief), Traffic()
    files = {"shared.xlsx": xlsx([[LONG] * 100] * 1000), "cell.csv": f"姓名,单位\n{'x' * 2**20},甲".encode()}
    with servers.serve() as (port, peak_memory), ThreadPoolExecutor(1) as thread:
        time_of(port, "/")
        heavy = thread.submit(_ask_for_the_most, port, arbiter, own, large, files)
        for number in count():
            with timed() as clock:
                saves.errors += _add(port, arbiter, other, [f"棋手{number}"]) != 200
            saves.times.append(clock.seconds)
            if heavy.done():
                break
            time.sleep(0.2)
        refusals, adding = heavy.result()
        memory = peak_memory()
    row("refusing an expanding workbook, a cell of 1 MB and a huge paste", f"the slowest {max(refusals):.2f} s")
    row(f"adding {ADDED_AT_ONCE:,} players to a draft", f"{adding:.2f} s")
    figure = f"95% under {saves.p95:.0f} ms, the slowest {max(saves.times):.1f} s"
    figure += f"; {saves.errors} errors in {len(saves.times)}; {megabytes(memory)}"
    row("another's saves during those, 8 first views of that report and its PDF", figure, "no errors", not saves.errors)


def _ask_for_the_most(port, arbiter, own, large, files):
    address, upload = reverse("upload_report", args=[own.pk]), arbiter | {"Content-Type": MULTIPART_CONTENT}
    refusals = [time_of(port, address, "text=" + "x" * 3_000_000, arbiter | FORM, status=413)]
    for name, data in files.items():
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile(name, data)})
        with timed() as clock:
            time_of(port, address, body, upload, status=302)
            preview = fetch(port, f"{address}{own.uploads.latest('pk').pk}/", None, arbiter)[1]
        assert b"file_too_large" in preview or "超过".encode() in preview, preview.decode()
        refusals.append(clock.seconds)
    with timed() as adding:
        assert _add(port, arbiter, own, [f"新人{number}" for number in range(ADDED_AT_ONCE)]) == 200
    with ThreadPoolExecutor(8) as readers:
        pages = [large.get_absolute_url(), f"/api/v1/events/{large.code}"] * 4
        list(readers.map(lambda page: time_of(port, page), pages))
    time_of(port, f"{reverse('report_version', args=[large.pk, 2])}report.pdf", None, arbiter)
    return refusals, adding.seconds


def _add(port, arbiter, event, names):
    changes = [{"op": "add", "values": {"name": name}} for name in names]
    body = json.dumps({"scoring": "2-1-0", "changes": changes})
    return fetch(port, reverse("draft_state", args=[event.pk]), body, arbiter | {"Content-Type": "application/json"})[0]
