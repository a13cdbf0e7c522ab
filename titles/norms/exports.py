from collections.abc import Iterator, Sequence

from federation.core.numbers import from_halves
from titles.norms import queries


def norms_table() -> Iterator[Sequence[object]]:
    yield "id", "title", "event", "games", "score", "standard", "category", "average"
    for norm in queries.standing_norms().iterator(2000):
        showing, standard = norm.measure.showing, norm.measure.standard
        result = showing.games, from_halves(showing.score), from_halves(norm.measure.needed)
        yield norm.player.public_id, norm.title.code, norm.event.code, *result, standard.category, standard.average
