"""A list is revised by working out only the players whom a change can reach.

A player's row depends on their own standing, titles and games, and on their opponents' ratings and sexes. In a round
robin it depends on the whole field.
"""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from operator import itemgetter

from django.db.models import F

from federation.core.progress import no_progress
from federation.core.querysets import rows_for
from ratings.national import queries
from ratings.national.closing.computation import Content, compute, ever_merged, ever_placed, people_on, stream_results
from ratings.national.closing.inputs import Inputs, left_off_in
from ratings.national.closing.storage import stored_tables
from ratings.national.engine.event import players_of
from ratings.national.engine.listing import ListRow, ranked, row_from
from ratings.national.engine.records import UNRATED, EventResult, RatingState, System, line_from
from ratings.national.engine.versions import engine_of
from ratings.national.models import ListEntry, Participation, Revision

MOST = 30_000  # players; past it, the whole list is worked out as quickly
Moved = Mapping[int, RatingState]


@dataclass(frozen=True)
class Patch:
    """This is new rows and lines for `players`. The rows' ranks mean nothing yet."""

    players: Set[int]
    content: Content
    moved: Moved  # the standings that now differ from the published ones


def patch_for(published: Revision, inputs: Inputs, moved: Moved) -> Patch | None:
    """`moved` is how the opening list now differs from the published one. None calls for the whole working."""
    before, now = published.inputs, inputs.pinned
    earlier = queries.published(published.period.previous)
    if not earlier or published.opening_id != earlier.pk or any(before[n] != now[n] for n in ("engine", "rulebook")):
        return None
    if left_off_in(before) != left_off_in(now):
        return None
    players = _reached(published, earlier, inputs, moved)
    if len(players) > MOST:
        return None

    events = {key: _trimmed(event, players) for key, event in _events_of(players, inputs).items()}
    playing = {player for event in events.values() for player in players_of(event.games)}
    field = playing | players
    opening = queries.standings(earlier, field) | {player: moved[player] for player in field & moved.keys()}
    pinned = {
        "results": [pin for pin in now["results"] if pin[0] in events],
        "awards": [award for award in now["awards"] if award[0] in players],
        "left_off": left_off_in(now),
    }
    on_list = playing | {player for player, standing in opening.items() if standing.peak is not None}
    on_list.update(player for player, _title in pinned["awards"])
    people = people_on(on_list, published.period, published, inputs.unsaved)
    narrowed = replace(inputs, pinned=pinned, unsaved=replace(inputs.unsaved, results=events))
    found = compute(narrowed, opening, people, no_progress)

    rows = [row for row in found.rows if row.player_id in players]
    old, new = queries.standings(published, players), {row.player_id: row.standing for row in rows}
    differing = {p: new.get(p, UNRATED) for p in players if new.get(p, UNRATED) != old.get(p, UNRATED)}
    return Patch(players, Content(rows, [line for line in found.ledger if line.player in players]), differing)


def _reached(published: Revision, earlier: Revision, inputs: Inputs, moved: Moved) -> set[int]:
    results, awards = (
        set(map(tuple, published.inputs[name])) ^ set(map(tuple, inputs.pinned[name])) for name in ("results", "awards")
    )
    resexed = ListEntry.objects.filter(revision=published, player__sex_corrected=True).exclude(sex=F("player__sex"))
    ratings = queries.standings(earlier, moved)
    revalued = {player for player, standing in moved.items() if standing.rating != ratings.get(player, UNRATED).rating}
    revalued.update(resexed.values_list("player", flat=True), inputs.unsaved.people)

    events = [_trimmed(event, revalued) for event in _events_of(revalued, inputs).values()]
    events += stream_results([key for key, _digest in results], no_progress, inputs.unsaved.results)
    players = {player for event in events for player in players_of(event.games)}
    return players.union(revalued, moved, ever_placed(), ever_merged(), (player for player, _title in awards))


def _events_of(players: Set[int], inputs: Inputs) -> dict[int, EventResult]:
    """It returns those among the inputs in which any of them played."""
    unsaved = inputs.unsaved.results
    played = {
        key for _player, key in rows_for(Participation.objects.values_list("player", "result"), "player", players)
    }
    played.update(key for key, event in unsaved.items() if players & players_of(event.games))
    keys = [key for key, _digest in inputs.pinned["results"] if key in played]
    return dict(zip(keys, stream_results(keys, no_progress, unsaved), strict=True))


def _trimmed(event: EventResult, players: Set[int]) -> EventResult:
    """It returns the games that bear on these players."""
    if event.system is System.ROUND_ROBIN:
        return event
    return replace(event, games=tuple(game for game in event.games if game[0] in players or game[1] in players))


def applied(patch: Patch, published: Revision) -> Content:
    """It returns the whole list, with everyone ranked again."""

    def merged(stored: Iterable[tuple], new: Iterable[tuple]) -> list:
        return sorted([*(row for row in stored if row[0] not in patch.players), *new], key=itemgetter(0))

    # Unordered and with no cursor, so that the database reads the rows as they lie.
    rows = ListEntry.objects.filter(revision=published).values_list(*ListRow._fields)
    ledger = stored_tables(published)[1]
    listed = merged(map(row_from, rows), patch.content.rows)
    del rows
    engine = engine_of(published.rulebook.rules)
    return Content(
        ranked(listed, engine, left_off_in(published.inputs)), merged(map(line_from, ledger), patch.content.ledger)
    )
