"""This module plays every open event again, and compares the steps and the ratings."""

from collections.abc import Iterator, Mapping, Set

from django.utils.translation import gettext as _

from federation.rulebook.queries import all_rulebooks
from federation.rulebook.rules import Rulebook
from ratings.national.models import Result
from ratings.national.signals import Fault, verifiers
from ratings.pools import rules
from ratings.pools.models import PoolEvent, Rating
from ratings.pools.queries.starts import fixed_starts
from ratings.pools.rules import PoolOutcome, PoolStanding
from ratings.pools.services.rating import as_merged, replay


@verifiers.register()
def faults() -> Iterator[Fault]:
    """Each event is rated from the steps before it, and a player's first from the start that it stores."""
    if replay.is_running():
        return
    placed = set(PoolEvent.objects.values_list("result", "code"))
    for _key, code in placed ^ set(
        Result.of_every_pool.filter(is_current=True).exclude(pool="").values_list("pk", "code")
    ):
        yield Fault(code, _("rating it again gives other figures"))
    ungraded = {
        start for each in all_rulebooks() for start in (each.rules.open_start_ungraded, each.rules.open_start_adult)
    }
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
        firsts = {
            player: before[player].rating for player in stored if player in before and (pool, player) not in standings
        }
        if not _are_their_starts(firsts, entry.rulebook.rules, ungraded):
            yield Fault(entry.code, _("a starting rating has been altered"))
        if outcomes != stored:
            yield Fault(entry.code, _("rating it again gives other figures"))
        standings |= {(pool, player): PoolStanding(each.after, each.peak) for player, each in outcomes.items()}
    rows = Rating.objects.values_list("pool", "player", "rating", "peak")
    ratings = {(pool, player): PoolStanding(rating, peak) for pool, player, rating, peak in rows}
    for pool in {pool for (pool, _player), _standing in ratings.items() ^ standings.items()}:
        yield Fault(pool, _("a rating is not what the games give"))


def _are_their_starts(firsts: Mapping[int, int], rulebook: Rulebook, ungraded: Set[int]) -> bool:
    """Without a grade either start will do, since the birth date that decided it may have changed."""
    fixed = fixed_starts(firsts, rulebook)
    return all(start == fixed[player] if fixed[player] else start in ungraded for player, start in firsts.items())
