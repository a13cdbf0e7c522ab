"""Random addresses, as the public would ask for them."""

import random
from urllib.parse import urlencode

from federation.names import syllables
from ratings import browsing, queries
from tests.benchmark.workload import TITLES


class Addresses:
    def __init__(self, workload):
        self.workload, self.random = workload, random.Random(7)
        self.depths = [
            (revision.list_name, sex, browsing.listed(revision, sex).last().position)
            for revision in queries.current_revisions()
            for sex in "MF"
        ]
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

    def search(self):
        return f"/players/?{self.random.choice(self.searches)}"

    def any_page(self):
        return self.random.choice([self.list_page, self.player_page, self.search])()
