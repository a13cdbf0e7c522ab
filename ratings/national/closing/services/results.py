from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max

from federation.core.bulk import write_rows
from federation.site import services as site
from ratings.national.closing.digests import result_digest
from ratings.national.engine.records import EventResult
from ratings.national.models import Participation, Result


@transaction.atomic
def record_result(
    event: EventResult, name: str, version: int, unplayed: Sequence[tuple[int, int, str]] = (), pool: str = ""
) -> Result:
    """This is the one way in for results. It replaces the event's earlier version, in every list from now on."""
    site.lock()
    Result.of_every_pool.filter(code=event.code, is_current=True).update(is_current=False)
    last = Result.of_every_pool.filter(code=event.code).aggregate(last=Max("version"))["last"] or 0
    result = Result.of_every_pool.create(
        pool=pool,
        code=event.code,
        version=max(version, last + 1),  # a merge issues one without a new report
        name=name,
        first_day=event.first_day,
        last_day=event.last_day,
        system=event.system,
        games=event.games,
        ranked_first=sorted(event.ranked_first),
        unplayed=unplayed,
        digest=result_digest(event),
    )
    if not pool:
        players = sorted({player for game in event.games for player in game[:2]})
        write_rows(Participation, ["player_id"], zip(players), result_id=result.pk)
    return result


def withdraw_result(code: str) -> None:
    """A national event leaves every list from now on. The caller holds `site.lock()`."""
    Result.objects.filter(code=code).update(is_current=False)
