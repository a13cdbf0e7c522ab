"""A whole list is worked out from its inputs. Nothing here writes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from sys import intern
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.core.progress import Progress
from federation.core.querysets import batches, rows_for
from federation.discipline.queries import withdrawn_titles
from federation.register.models import Award, Player
from federation.register.queries.titles import best_titles
from federation.rulebook.rules import Rulebook
from ratings.national import queries
from ratings.national.closing.digests import content_digest, result_digest
from ratings.national.closing.inputs import Inputs, Sources, Unsaved, left_off_in
from ratings.national.engine.listing import Identity, ListRow, identity_from, list_rows
from ratings.national.engine.period import rate_period
from ratings.national.engine.records import ChangeLine, EventResult, Outcome, RatingState
from ratings.national.models import ListEntry, Participation, Result, Revision

LedgerTaker = Callable[[list[ChangeLine]], None] | None


@dataclass(frozen=True)
class Content:
    rows: Sequence[ListRow]
    ledger: list[ChangeLine]

    def digest(self) -> str:
        return content_digest(self.rows, self.ledger)


def stream_results(keys: list[int], progress: Progress, unsaved: Mapping[int, EventResult]) -> Iterator[EventResult]:
    for number, batch in enumerate(batches(keys, 100)):
        results = Result.objects.defer("unplayed").in_bulk([key for key in batch if key not in unsaved])
        yield from (unsaved[key] if key in unsaved else results[key].event for key in batch)
        progress(number * 100 * 100 // len(keys))


def altered_results(codes: Sequence[str]) -> RefusalError:
    message = _("The stored results of %s are not those that were approved. Correct the report, or restore a backup.")
    return RefusalError(message % ", ".join(codes[:10]))


def _as_pinned(
    events: Iterable[EventResult], pins: Sequence[Sequence[Any]], unsaved: Set[int]
) -> Iterator[EventResult]:
    for event, (key, pinned) in zip(events, pins, strict=True):
        if key not in unsaved and result_digest(event) != pinned:
            raise altered_results([event.code])
        yield event


def registered_identities(players: Set[int], period: Period) -> dict[int, Identity]:
    titles = best_titles(period.takes_effect, players)
    rows = Player.objects.values_list("pk", "public_id", "name", "sex", "unit__name")
    return {
        pk: identity_from((public_id, name, sex, intern(unit), titles[pk].code if pk in titles else ""))
        for pk, public_id, name, sex, unit in rows_for(rows, "pk", players)
    }


def frozen_identities(revision: Revision, players: Set[int] | None = None) -> dict[int, Identity]:
    rows = ListEntry.objects.filter(revision=revision).values_list("player", *Identity._fields)
    return {row[0]: identity_from(row[1:]) for row in rows_for(rows, "player", players)}


def compute(
    inputs: Inputs,
    opening: Mapping[int, RatingState],
    people: Mapping[int, Identity],
    progress: Progress,
    take_ledger: LedgerTaker = None,
) -> Content:
    """It reads nothing that can change. The caller can store the ledger while the rows are being ranked."""
    titles = defaultdict(list)
    for player, title in inputs.pinned["awards"]:
        titles[player].append(title)
    women = {player for player, person in people.items() if person.sex == "F"}
    pins, unsaved = inputs.pinned["results"], inputs.unsaved.results
    events = _as_pinned(stream_results([key for key, _digest in pins], progress, unsaved), pins, unsaved.keys())
    outcome = rate_period(opening, events, women, titles, inputs.rulebook.rules)
    if take_ledger:
        take_ledger(outcome.ledger)
    rows = list_rows(opening, outcome, people, inputs.rulebook.rules, left_off_in(inputs.pinned))
    return Content(rows, outcome.ledger)


def work_out(
    period: Period,
    inputs: Inputs,
    opening: Mapping[int, RatingState],
    published: Revision | None,
    progress: Progress,
    take_ledger: LedgerTaker = None,
) -> Content:
    unsaved = inputs.unsaved
    players = {player for player, standing in opening.items() if standing.peak is not None}
    players.update(player for player, _title in inputs.pinned["awards"])
    results = {key for key, _digest in inputs.pinned["results"]}
    for keys in batches(results - unsaved.results.keys()):
        players.update(Participation.objects.filter(result__in=keys).values_list("player", flat=True))
    for key in results & unsaved.results.keys():
        players.update(player for game in unsaved.results[key].games for player in game[:2])
    return compute(inputs, opening, people_on(players, period, published, unsaved), progress, take_ledger)


def amend_imported(imported: Revision, sources: Sources, unsaved: Unsaved, rules: Rulebook | None = None) -> Content:
    standings = queries.standings(imported) | sources.amended(imported)
    standings = {player: standing for player, standing in standings.items() if standing.peak is not None}
    people = people_on(standings.keys(), imported.period, imported, unsaved)
    return Content(list_rows({}, Outcome(standings, []), people, rules or imported.rulebook.rules), [])


def ever_placed() -> set[int]:
    return set(Award.objects.filter(basis=Award.Basis.PLACING).values_list("player", flat=True))


def ever_merged() -> set[int]:
    return set(Player.objects.filter(was_in_merge=True).values_list("pk", flat=True))


def people_on(players: Set[int], period: Period, published: Revision | None, unsaved: Unsaved) -> dict[int, Identity]:
    """A revision keeps the names, units and titles of the published list.

    Sexes are inputs, and so are titles that lift or that a merge has moved. A later withdrawal changes nothing.
    """
    people = registered_identities(players, period)
    people.update((player, person) for player, person in unsaved.people.items() if player in players)
    if published is None:
        return people
    retitled = ever_merged() | (ever_placed() if published.opening_id else set())
    withdrawn = set(withdrawn_titles().values_list("player", "title__code"))
    for player, frozen in frozen_identities(published, players).items():
        if person := people.get(player):
            follows = player in retitled and (player, frozen.title) not in withdrawn
            people[player] = frozen._replace(sex=person.sex, title=person.title if follows else frozen.title)
    return people
