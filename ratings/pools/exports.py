from collections.abc import Iterator, Sequence

from django.db.models import F, OuterRef, Subquery, Sum

from ratings.national.lists.exports import LIST_COLUMNS
from ratings.pools.models import Rating, Step


def pool_table(pool: str) -> Iterator[Sequence[object]]:
    """It is for staff: it has the hidden players too. The change is that of the player's last event."""
    steps = Step.objects.filter(player=OuterRef("player"), pool=pool)
    ratings = Rating.objects.filter(pool=pool).annotate(
        change=Subquery(steps.order_by("-order").annotate(moved=F("after") - F("before")).values("moved")[:1]),
        games=Subquery(steps.values("player").annotate(total=Sum("games")).values("total")),
    )
    person = ("public_id", "name", "sex", "unit__name", "profile__grade__code")
    columns = (*(f"player__{name}" for name in person), "rating", "change", "games")
    rows = ratings.order_by("-rating", "player__public_id").values_list(*columns)
    yield LIST_COLUMNS
    rank, last = 0, None
    for position, row in enumerate(rows.iterator(10_000), 1):
        rank, last = rank if row[-3] == last else position, row[-3]
        yield (rank, *row)
