from collections.abc import Iterator, Sequence

from federation.figures import from_halves, from_hundredths
from federation.models import Sex
from ratings.engine.records import Kind
from ratings.models import Entry, LedgerLine, Revision

LIST_COLUMNS = ("rank", "id", "name", "sex", "unit", "title", "rating", "change", "games")
CHANGE_COLUMNS = ("id", "kind", "event", "games", "score", "average", "expected", "k", "change")


def list_table(revision: Revision, below_floor: bool = False) -> Iterator[Sequence[object]]:
    entries = Entry.objects.filter(revision=revision, rating__isnull=False).order_by("position")
    if not below_floor:
        entries = entries.filter(listed=True)
    yield LIST_COLUMNS
    for sex in Sex.values:
        yield from entries.filter(sex=sex).values_list("rank", "public_id", *LIST_COLUMNS[2:]).iterator(10_000)


def changes_table(revision: Revision) -> Iterator[Sequence[object]]:
    ids = dict(Entry.objects.filter(revision=revision).values_list("player", "public_id").iterator(10_000))
    lines = LedgerLine.objects.filter(revision=revision).order_by("player", "pk")
    yield CHANGE_COLUMNS
    columns = ("player", "kind", "source", "games", "score", "average", "expected", "k", "change")
    for player, kind, source, games, score, average, expected, k, change in lines.values_list(*columns).iterator(
        10_000
    ):
        event = source if kind == Kind.EVENT else ""
        figures = (from_halves(score), average, from_hundredths(expected), k, from_hundredths(change))
        yield (ids[player], kind, event, games, *figures)
