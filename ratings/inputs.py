"""What a revision is worked out from, and whether that has changed since."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any

from django.db.models import F

from federation.models import Award, Player, RulebookVersion
from federation.periods import Period
from federation.queries import batches, best_titles, rulebook_for
from federation.services.jobs import Progress
from ratings import engine, queries
from ratings.digests import content_digest, digest
from ratings.engine.listing import Identity, ListRow, list_rows
from ratings.engine.period import rate_period
from ratings.engine.records import EventResult, Line, Standing
from ratings.models import Entry, Result, Revision


@dataclass(frozen=True)
class Inputs:
    opening: Revision
    rulebook: RulebookVersion
    # Each player's sex is an input too. It is pinned in the revision's own rows.
    pinned: dict[str, Any]

    @property
    def digest(self) -> str:
        return digest(self.pinned)


@dataclass(frozen=True)
class Content:
    rows: list[ListRow]
    ledger: list[Line]

    def digest(self) -> str:
        return content_digest(self.rows, self.ledger)


def gather(period: Period, opening: Revision) -> Inputs:
    rulebook = rulebook_for(period)
    # Sorted here, because a database orders text by its locale.
    results = sorted(queries.results_of(period).values_list("last_day", "first_day", "code", "pk", "digest"))
    awards = Award.objects.filter(
        basis=Award.Basis.PLACING,
        revoked_on=None,
        awarded_on__gte=period.previous.takes_effect,
        awarded_on__lt=period.takes_effect,
    )
    pinned = {
        "engine": engine.VERSION,
        "opening": opening.content_digest,
        "rulebook": digest(rulebook.data),
        "results": [[pk, result_digest] for *_order, pk, result_digest in results],
        "awards": sorted(map(list, awards.values_list("player", "title__code"))),
        "merges": [],
    }
    return Inputs(opening, rulebook, pinned)


def is_stale(revision: Revision) -> bool:
    """Whether today's inputs are not the ones that it was worked out from."""
    if revision.opening_id is None:
        return False
    before = revision.period.previous
    opening = queries.published(before)
    if revision.state in queries.PENDING and queries.published(revision.period):
        opening = queries.pending(before) or opening
    if opening is None:
        return True
    if gather(revision.period, opening).digest not in (revision.input_digest, *revision.equivalent_inputs):
        return True
    return Entry.objects.filter(revision=revision).exclude(sex=F("player__sex")).exists()


def stream_results(keys: list[int], progress: Progress) -> Iterator[EventResult]:
    for number, batch in enumerate(batches(keys, 100)):
        results = Result.objects.in_bulk(batch)
        yield from (results[key].event for key in batch)
        progress(number * 100 * 100 // len(keys))


def registered_identities(players: Set[int], period: Period) -> dict[int, Identity]:
    titles = best_titles(period.takes_effect)
    rows = Player.objects.values_list("pk", "public_id", "name", "sex", "unit__name").iterator(10_000)
    return {
        pk: Identity(public_id, name, sex, unit, titles[pk].code if pk in titles else "")
        for pk, public_id, name, sex, unit in rows
        if pk in players
    }


def frozen_identities(revision: Revision) -> dict[int, Identity]:
    rows = Entry.objects.filter(revision=revision).values_list("player", *Identity._fields)
    return {row[0]: Identity(*row[1:]) for row in rows.iterator(10_000)}


def compute(
    inputs: Inputs, opening: Mapping[int, Standing], people: Mapping[int, Identity], progress: Progress
) -> Content:
    """Reads nothing that can change."""
    titles = defaultdict(list)
    for player, title in inputs.pinned["awards"]:
        titles[player].append(title)
    women = {player for player, person in people.items() if person.sex == "F"}
    events = stream_results([key for key, _digest in inputs.pinned["results"]], progress)
    outcome = rate_period(opening, events, women, titles, inputs.rulebook.rules)
    return Content(list_rows(opening, outcome, people, inputs.rulebook.rules), outcome.ledger)
