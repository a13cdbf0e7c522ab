from datetime import date

from federation.imports.running import import_file
from ratings.rankings.models import Ranking
from ratings.rankings.services import editions, tables
from tournaments.placings.importers import RanksImporter
from tournaments.placings.services import archive, levels


def objects(world, cast, found):
    """The keys that routes_rankings.txt names. The youth ranking stays private."""
    officer, ranking, day = world.rating_officer, Ranking.objects.get(code="open"), date(2024, 7, 1)
    markup = found["approved"].name
    for event in ("approved", "draft"):
        levels.set_level(officer, found[event], "B")
    tables.set_public(officer, ranking, True, 1)
    editions.publish(officer, ranking, day, markup, editions.seen_as(editions.worked_out(ranking, day)))
    old = {"event": markup, "last_day": "2023-12-01", "level": "C"}
    import_file(RanksImporter(officer, **old), f"rank,id,name\n1,00004,秦{markup}".encode())
    return {"old_results": archive.loaded().get().code}
