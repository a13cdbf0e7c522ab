from dataclasses import dataclass
from datetime import date

from federation.register.models import Player
from ratings.rankings.models import PointsTable, RankedEvent
from ratings.rankings.queries import rankings
from ratings.rankings.rules.results import Fate, PointsResult
from ratings.rankings.wording import rules_in_words


@dataclass(frozen=True)
class PointsExplanation:
    """This is one player in one ranking on one day."""

    table: PointsTable
    results: list[tuple[PointsResult, RankedEvent]]
    rank: int | None

    @property
    def points(self) -> int:
        return sum(result.points for result, _event in self.results if result.fate is Fate.COUNTS)

    @property
    def rules(self) -> list[str]:
        return list(rules_in_words(self.table))


def _is_of_age(player: Player, table: PointsTable, year: int) -> bool:
    born = table.ages.born(year)
    return not born or Player.objects.filter(born, pk=player.pk).exists()


def explanations_of(player: Player, day: date, tables: list[PointsTable]) -> list[PointsExplanation]:
    finishes, found = rankings.finishes_of(player) if tables else [], []
    for table in tables:
        if (results := rankings.results_in(table, day, finishes)) and _is_of_age(player, table, day.year):
            has_points = results[0][0].fate is Fate.COUNTS
            row = rankings.row_of(rankings.cached_rows(table, day, player.sex), player) if has_points else None
            found.append(PointsExplanation(table, results, row[0] if row else None))
    return found
