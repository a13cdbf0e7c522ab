"""The order of the measurements."""

import json
import subprocess
import sys
from contextlib import nullcontext

from django.db import connection

from ratings.national.closing.services import closing
from tests.benchmark import desk, filling, lists, pages, upkeep
from tests.benchmark.engines import time_both
from tests.benchmark.report import heading, megabytes, row, say
from tests.benchmark.site import FIXED_SECONDS, Site
from tests.benchmark.workload import SMALLEST


def everything(scale):
    heading()
    site = Site(scale)
    lists.import_players(site)
    site.archive = filling.Archive(site)
    lists.publish_earlier_lists(site, pages.during_a_close)
    _compare_closes(site)
    lists.publish(site)
    pages.public_pages(site)
    pages.ranking(site)
    desk.upload(site)
    desk.open_event(site)
    desk.staff_desk(site)
    desk.ladder(site)
    upkeep.run(site)
    lists.correct(site)

    small = _close_elsewhere(max(scale / 10, SMALLEST), "sqlite")
    limit = 5 * small["elote"] + site.allowed(0, FIXED_SECONDS)
    row(
        "close on SQLite, at a tenth",
        f"{small['seconds']:.1f} s; {small['saves']} saves of a draft, the slowest {small['slowest']:.2f} s",
        f"{limit:.1f} s, and no save fails",
        small["seconds"] <= limit and not small["failed"],
    )
    subprocess.run([sys.executable, "-m", "tests.benchmark", "--scale", str(scale), "--province"], check=True)


def _compare_closes(site):
    """The times that are compared follow one another, because a shared machine's speed drifts."""
    events = site.play(site.period)
    tenth = site.scale == 1 and _close_elsewhere(0.1, "postgresql")
    close = lists.close(site, events)
    if tenth:
        time, memory = close.seconds / tenth["seconds"], close.memory / tenth["memory"]
        figure = f"{time:.1f} × {tenth['seconds']:.1f} s; {memory:.1f} × {megabytes(tenth['memory'])}"
        row("full size against a tenth", figure, "12 × the time, 10 × the memory", time <= 12 and memory <= 10)


def _close_elsewhere(scale, database):
    say(f"Building a federation at the scale {scale:g} on {database}")
    command = [sys.executable, "-m", "tests.benchmark", "--scale", str(scale), "--close-on", database]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def close_only(scale):
    site = Site(scale)
    site.import_players()
    for period in site.earlier_periods:
        site.play(period)
        closing.close_period(site.operator, period)
        site.publish(period)
    events, typist = site.play(site.period), desk.Typist(site)
    before, _engine = time_both(site.period, events)
    cost = site.close(site.period, typist.typing if connection.vendor == "sqlite" else nullcontext)
    elote = (before + time_both(site.period, events)[0]) / 2
    saves = {"saves": len(typist.times), "slowest": max(typist.times, default=0), "failed": typist.failures}
    print(json.dumps({"seconds": cost.seconds, "memory": cost.memory, "elote": elote, **saves}))
