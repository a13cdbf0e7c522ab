from collections.abc import Iterator, Sequence

from titles.grades.queries import standing_promotions
from tournaments.events.models import Event


def promotions_table(event: Event) -> Iterator[Sequence[object]]:
    yield "id", "from", "to", "points", "rounds"
    for each in sorted(standing_promotions(event), key=lambda each: each.player.public_id):
        score, held = each.score, each.held.code if each.held else ""
        yield each.player.public_id, held, each.title.code, f"{score.points.normalize():f}", score.rounds
