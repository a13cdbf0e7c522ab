"""The order of the measurements."""

import json
import subprocess
import sys
from contextlib import nullcontext

from django.db import connection

from ratings.services import closing
from tests.benchmark import desk, lists, pages, upkeep
from tests.benchmark.engines import time_both
from tests.benchmark.report import heading, megabytes, row, say
from tests.benchmark.site import Site
from tests.benchmark.workload import SMALLEST


def everything(scale):
    heading()
    site = Site(scale)
    lists.import_players(site)
    lists.publish_earlier_lists(site, pages.during_a_close)
    _compare_closes(site)
    lists.publish(site)
    pages.public_pages(site)
    desk.upload(site)
    desk.open_event(site)
    desk.ladder(site)
    upkeep.run(site)
    lists.correct(site)

    small = _close_elsewhere(max(scale / 10, SMALLEST), "sqlite")
    row(
        "close on SQLite, at a tenth",
        f"{small['seconds']:.1f} s; {small['saves']} saves of a draft, the slowest {small['slowest']:.2f} s",
        f"{5 * small['elote']:.1f} s, and no save fails",
        small["seconds"] <= 5 * small["elote"] and not small["failed"],
    )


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
    elote, _engine = time_both(site.period, site.play(site.period))
    typist = desk.Typist(site)
    cost = site.close(site.period, typist.typing if connection.vendor == "sqlite" else nullcontext)
    saves = {"saves": len(typist.times), "slowest": max(typist.times, default=0), "failed": typist.failures}
    print(json.dumps({"seconds": cost.seconds, "memory": cost.memory, "elote": elote, **saves}))
