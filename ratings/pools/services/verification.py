"""This module plays every open event again, and compares the steps and the ratings."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from ratings.national.models import Result
from ratings.national.signals import Fault, verifiers
from ratings.pools import rules
from ratings.pools.models import PoolEvent, Rating
from ratings.pools.rules import PoolOutcome, PoolStanding
from ratings.pools.services.rating import as_merged, replay


@verifiers.register()
def faults() -> Iterator[Fault]:
    """A player's start is taken from their first step: the birth date that decided it may have changed since."""
    if replay.is_running():
        return
    placed = set(PoolEvent.objects.values_list("result", "code"))
    for _key, code in placed ^ set(
        Result.of_every_pool.filter(is_current=True).exclude(pool="").values_list("pk", "code")
    ):
        yield Fault(code, _("rating it again gives other figures"))
    standings: dict[tuple[str, int], PoolStanding] = {}
    for entry in PoolEvent.objects.select_related("result", "rulebook").order_by("order").iterator(100):
        pool, games = entry.result.pool, as_merged(entry.result.event).games
        stored = {
            player: PoolOutcome(*rest) for player, *rest in entry.steps.values_list("player", *PoolOutcome._fields)
        }
        starts = {player: PoolStanding(step.before, step.before) for player, step in stored.items()}
        before = {
            player: standings.get((pool, player)) or starts.get(player, PoolStanding(0, 0))
            for game in games
            for player in game[:2]
        }
        outcomes = rules.rate_event(games, before, entry.rulebook.rules)
        if outcomes != stored:
            yield Fault(entry.code, _("rating it again gives other figures"))
        standings |= {(pool, player): PoolStanding(each.after, each.peak) for player, each in outcomes.items()}
    rows = Rating.objects.values_list("pool", "player", "rating", "peak")
    ratings = {(pool, player): PoolStanding(rating, peak) for pool, player, rating, peak in rows}
    for pool in {pool for (pool, _player), _standing in ratings.items() ^ standings.items()}:
        yield Fault(pool, _("a rating is not what the games give"))
