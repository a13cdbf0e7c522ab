"""A comparison says who moves between a published revision and other rows for the same list."""

from collections.abc import Iterable, Iterator, Set
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Q, QuerySet

from federation.core.bulk import write_rows
from federation.core.querysets import batches, rows_for
from federation.jobs import services as jobs
from ratings.national.closing.digests import content_digest
from ratings.national.engine.listing import ListRow
from ratings.national.models import ListEntry, Revision
from tournaments.corrections.causes import find_causes
from tournaments.corrections.integrity import checksums
from tournaments.corrections.models import Comparison, Correction, Move

BATCH = 20_000
COLUMNS = ("comparison_id", "position", "player_id", "public_id", "name", "unit", "before", "after", "listing")
LARGEST = 10_000  # a rating gained or lost ranks above any change of one


def _side_by_side(published: Revision, rows: Iterable[ListRow], among: Set[int] | None) -> Iterator[tuple[Any, Any]]:
    """It returns each player's old and new row, or None. Both come in the order of the players, so neither is
    held whole."""
    stored = ListEntry.objects.filter(revision=published).order_by("player")
    columns = stored.values_list("player", "public_id", "name", "unit", "sex", "rating", "listed")
    old: Iterator[Any] = ((*row, 0) for row in rows_for(columns, "player", among))
    new: Iterator[Any] = ((r.player_id, r.public_id, r.name, r.unit, r.sex, r.rating, r.listed, 1) for r in rows)
    for _player, its in groupby(merge(old, new, key=itemgetter(0)), itemgetter(0)):
        sides: list[Any] = [None, None]
        for row in its:
            sides[row[-1]] = row
        yield sides[0], sides[1]


def compare(
    published: Revision,
    rows: Iterable[ListRow],
    among: Set[int] | None,
    after: Revision | None = None,
    correction: Correction | None = None,
) -> Comparison:
    moves, resexed = [], False
    for old, new in _side_by_side(published, rows, among):
        was, becomes = old and old[5], new and new[5]
        resexed = resexed or bool(old and new and old[4] != new[4])
        listing = bool(new and new[6]) - bool(old and old[6])
        if was != becomes or listing:
            moves.append((*(new or old)[:4], was, becomes, listing))
    moves.sort(key=lambda move: (-(LARGEST if None in move[4:] else abs(move[5] - move[4])), move[1]))
    comparison = Comparison.objects.create(
        before=published,
        after=after,
        correction=correction,
        causes=find_causes(published, after, resexed) if after else [],
        moved=len(moves),
        joined=sum(move[6] > 0 for move in moves),
        left=sum(move[6] < 0 for move in moves),
        digest=content_digest(((move[1], *move[4:]) for move in moves), ()),
    )
    for batch in batches(((comparison.pk, position, *move) for position, move in enumerate(moves)), BATCH):
        write_rows(Move, COLUMNS, batch)
    return comparison


def compare_revisions(published: Revision, revision: Revision, rows: Iterable[ListRow], among: Set[int] | None) -> None:
    checksums.put(*checksums.of(compare(published, rows, among, after=revision)))


def effect(comparisons: QuerySet[Comparison]) -> dict[str, str]:
    """The result is equal where the same players move between the same ratings on the same lists."""
    return dict(comparisons.exclude(moved=0).values_list("before__list_name", "digest"))


def discard(comparisons: QuerySet[Comparison]) -> None:
    for comparison in comparisons:
        for start in range(0, comparison.moved, BATCH):
            comparison.moves.filter(position__lt=start + BATCH).delete()
        comparison.delete()


@jobs.schedule.register()
def purge() -> None:
    """A finished correction's own rows go too: its revisions' notices hold the same."""
    unwanted = (Correction.State.DROPPED, Correction.State.DONE)
    discard(Comparison.objects.filter(Q(after__state=Revision.State.DISCARDED) | Q(correction__state__in=unwanted)))
