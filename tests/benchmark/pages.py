"""The public, asking for random addresses."""

import random
from contextlib import contextmanager
from datetime import timedelta
from urllib.parse import urlencode

from federation.core.names import syllables
from ratings.national.lists.queries import listed
from ratings.national.queries import current_revisions
from ratings.rankings.models import Ranking
from tests.benchmark import servers
from tests.benchmark.load import measure, time_of, traffic
from tests.benchmark.report import row, say, seconds_row
from tests.benchmark.workload import TITLES
from tournaments.events.models import Event

UNCACHED = {"DENGJI_PAGE_CACHE_SECONDS": "0"}


class Addresses:
    def __init__(self, workload):
        self.workload, self.random = workload, random.Random(7)
        self.depths = [
            (revision.list_name, sex, listed(revision, sex).last().position)
            for revision in current_revisions()
            for sex in "MF"
        ]
        self.events = list(Event.objects.values_list("code", flat=True))
        people = self.random.sample(workload.people, min(len(workload.people), 5000))
        self.searches = [text for person in people for text in self._typed(*person[:2])]

    def _typed(self, public_id, name):
        """Whole, and as far as someone had typed when the suggestions were asked for."""
        parts = syllables(name)
        for text in (name, "".join(parts), "".join(part[0] for part in parts), public_id):
            yield urlencode({"q": text})
            yield urlencode({"q": text[: self.random.randint(1, len(text))], "suggest": 1})

    def list_page(self):
        rng = self.random
        name, sex, depth = rng.choice(self.depths)
        choices = {"unit": self.workload.units, "title": list(TITLES)[1:], "activity": ["active", "inactive"]}
        filters = {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.3}
        return f"/lists/{name}/?{urlencode({'sex': sex, 'after': rng.randrange(depth), **filters})}"

    def popular_list_page(self):
        return f"/lists/{self.depths[-1][0]}/?sex={self.random.choice('MF')}&after={100 * self.random.randrange(20)}"

    def player_page(self):
        return f"/players/{self.random.choice(self.workload.people)[0]}/"

    def event_page(self):
        return f"/events/{self.random.choice(self.events)}/"

    def search(self):
        return f"/players/?{self.random.choice(self.searches)}"

    def any_page(self):
        return self.random.choice([self.list_page, self.player_page, self.search])()


def _latency_row(what, found, limit):
    figure = f"95% under {found.p95:.0f} ms; {found.errors} errors in {len(found.times):,}"
    row(what, figure, *((f"{limit} ms", found.p95 < limit and not found.errors) if limit else ()))


def public_pages(site):
    say("Reading pages")
    site.settle()
    addresses = Addresses(site.workload)
    with servers.gunicorn("tests.benchmark.bare") as port:
        row("a bare Django view", f"{measure(port, lambda: '/', site.load_seconds / 4).rate:.0f} a second")
    with servers.gunicorn(**UNCACHED) as port:
        found = measure(port, addresses.list_page, site.load_seconds)
        row(
            "list pages, uncached", f"{found.rate:.0f} a second", "250 a second", found.rate >= 250 and not found.errors
        )
        _latency_row("player pages, uncached", measure(port, addresses.player_page, site.load_seconds), 100)
        _latency_row("searches, uncached", measure(port, addresses.search, site.load_seconds), 100)
        _latency_row("event pages", measure(port, addresses.event_page, site.load_seconds / 2), None)
    with servers.gunicorn() as port:
        row("list pages, cached", f"{measure(port, addresses.popular_list_page, site.load_seconds).rate:.0f} a second")


def ranking(site):
    """Each request is for another day, so none is answered from a cache."""
    Ranking.objects.update(is_public=True)
    address, last = Ranking.objects.get(code="open").get_absolute_url(), site.period.last_day
    with servers.gunicorn() as port:
        times = [time_of(port, f"{address}?on={last + timedelta(days)}") for days in range(7)]
    seconds_row(f"a ranking for any day, with {len(site.archive.ranked):,} players", sorted(times)[3], 1)


def during_a_close(site, close):
    addresses, runs = Addresses(site.workload), []

    @contextmanager
    def reading():
        with traffic(port, addresses.any_page) as found:
            runs.append(found)
            yield

    with servers.gunicorn(**UNCACHED) as port:
        measure(port, addresses.any_page, 1)
        close(reading)
    _latency_row("public pages during a close", runs[0], 500)
