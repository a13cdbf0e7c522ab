from datetime import date

from federation.imports.running import import_file
from ratings.rankings.models import Ranking
from ratings.rankings.services import editions, tables
from tests.world import player, round_robin, table
from tournaments.placings.importers import RanksImporter
from tournaments.placings.services import archive, levels


class Circuit:
    """The open ranking, made public, and ways to feed it."""

    def __init__(self, world):
        self.world, self.officer, self.ranking = world, world.rating_officer, Ranking.objects.get(code="open")
        tables.set_public(self.officer, self.ranking, True, seen=1)

    def hold(self, level, numbers=(1, 2, 3, 4), last_day=date(2024, 3, 10), draft=None, **fields):
        event = self.world.event(last_day, **fields)
        levels.set_level(self.officer, event, level)
        self.world.approve(event, draft or round_robin(numbers))
        return event

    def load(self, level, numbers, last_day="2024-02-01", name="旧赛"):
        lines = (f"{rank},{player(number).public_id},{player(number).name}" for rank, number in enumerate(numbers, 1))
        data = "\n".join(["rank,id,name", *lines]).encode()
        import_file(RanksImporter(self.officer, event=name, last_day=last_day, level=level), data)
        return archive.loaded().get(name=name, last_day=last_day)

    def publish(self, day=date(2024, 4, 1)):
        seen = editions.seen_as(editions.worked_out(self.ranking, day))
        return editions.publish(self.officer, self.ranking, day, "", seen)

    def points(self, day="2024-04-01", code="open"):
        return {int(row["id"]): int(row["points"]) for row in table("export_ranking", code, "--on", day)}
