"""The order of the measurements."""

import json
import subprocess
import sys

from ratings.national.closing.services import closing
from tests.benchmark import filling, ladder, lists, pages, upkeep
from tests.benchmark.report import heading, megabytes, row, say
from tests.benchmark.site import Site


def everything(scale):
    heading()
    site = Site(scale)
    lists.import_players(site)
    site.archive = filling.Archive(site)
    lists.publish_earlier_lists(site)
    _compare_closes(site)
    lists.publish(site)
    pages.list_pages(site)
    ladder.post_games(site)
    upkeep.verify(site)
    lists.correct(site)
    subprocess.run([sys.executable, "-m", "tests.benchmark", "--scale", str(scale), "--province"], check=True)


def _compare_closes(site):
    """The times that are compared follow one another, because a shared machine's speed drifts."""
    events = site.play(site.period)
    tenth = site.scale == 1 and _close_elsewhere(0.1)
    close = lists.close(site, events)
    if tenth:
        time, memory = close.seconds / tenth["seconds"], close.memory / tenth["memory"]
        figure = f"{time:.1f} × {tenth['seconds']:.1f} s; {memory:.1f} × {megabytes(tenth['memory'])}"
        row("full size against a tenth", figure, "12 × the time, 10 × the memory", time <= 12 and memory <= 10)


def _close_elsewhere(scale):
    say(f"Building a federation at the scale {scale:g}")
    command = [sys.executable, "-m", "tests.benchmark", "--scale", str(scale), "--close-only"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def close_only(scale):
    site = Site(scale)
    site.import_players()
    for period in site.earlier_periods:
        site.play(period)
        closing.close_period(site.operator, period)
        site.publish(period)
    site.play(site.period)
    print(json.dumps(vars(site.close(site.period))))
