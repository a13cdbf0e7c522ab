from collections.abc import Iterator, Sequence

from federation.figures import from_halves
from titles import queries
from titles.grades.queries import standing_promotions
from tournaments.models import Event


def norms_table() -> Iterator[Sequence[object]]:
    yield "id", "title", "event", "games", "score", "standard", "category", "average"
    for norm in queries.standing_norms().iterator(2000):
        showing, standard = norm.measure.showing, norm.measure.standard
        result = showing.games, from_halves(showing.score), from_halves(norm.measure.needed)
        yield norm.player.public_id, norm.title.code, norm.event.code, *result, standard.category, standard.average


def promotions_table(event: Event) -> Iterator[Sequence[object]]:
    yield "id", "from", "to", "points", "rounds"
    for each in sorted(standing_promotions(event), key=lambda each: each.player.public_id):
        score, held = each.score, each.held.code if each.held else ""
        yield each.player.public_id, held, each.title.code, f"{score.points.normalize():f}", score.rounds
