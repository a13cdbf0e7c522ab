"""The public, asking for random pages of the lists."""

import random
from urllib.parse import urlencode

from ratings.national.lists.queries import listed
from ratings.national.queries import current_revisions
from tests.benchmark import servers
from tests.benchmark.load import measure
from tests.benchmark.report import row, say
from tests.benchmark.workload import TITLES


def list_pages(site):
    say("Reading pages")
    site.settle()
    rng = random.Random(7)
    depths = [(each.list_name, sex, listed(each, sex).last().position) for each in current_revisions() for sex in "MF"]

    def any_page():
        name, sex, depth = rng.choice(depths)
        choices = {"unit": site.workload.units, "title": list(TITLES)[1:], "activity": ["active", "inactive"]}
        filters = {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.3}
        return f"/lists/{name}/?{urlencode({'sex': sex, 'after': rng.randrange(depth), **filters})}"

    def popular_page():
        return f"/lists/{depths[-1][0]}/?sex={rng.choice('MF')}&after={100 * rng.randrange(20)}"

    with servers.gunicorn("tests.benchmark.bare") as port:
        bare = measure(port, lambda: "/", site.load_seconds / 4).rate
    row("a bare Django view", f"{bare:.0f} a second")
    for what, address, least, environment in (
        ("cached", popular_page, 0.4, {}),
        ("uncached", any_page, 0.08, {"DENGJI_PAGE_CACHE_SECONDS": "0"}),
    ):
        with servers.gunicorn(**environment) as port:
            if what == "cached":
                measure(port, address, 10)  # Each worker fills its own cache.
            found = measure(port, address, site.load_seconds)
        figure = f"{found.rate:.0f} a second, which is {found.rate / bare:.3f} × the bare view; {found.errors} errors"
        row(f"list pages, {what}", figure, f"{least} ×", found.rate >= least * bare and not found.errors)
