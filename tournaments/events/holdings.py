"""Every system says here what a correction gives or takes, so that each preview shows them all."""

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from federation.core.registry import Registry
from tournaments.events.models import Event


class Holding(NamedTuple):
    """This is something apart from a rating that a correction can give or take. No field is translated."""

    # It is norm, proposal (of a title for a placing), promotion, doubt (a title referred to the title officer),
    # points, or ranking_list (a published one that differs from the results).
    kind: str
    public_id: str
    name: str  # of a ranking list, its number
    title: str  # its code, or the ranking's
    event: str  # of a ranking list, a hash of the rows that it should have


# What is held through this event, or by these players. A preview asks before and after the change.
holding_sources: Registry[Callable[[Event | None, Set[int]], Iterable[Holding]]] = Registry()


def gained_and_lost(
    event: Event | None, players: Set[int], change: Callable[[], None]
) -> tuple[list[Holding], list[Holding]]:
    """It makes the change. The caller holds `site.lock()`."""

    def held() -> dict[Holding, Holding]:
        # A player goes by the ID, so that a rename is neither a gain nor a loss.
        found = (each for hook in holding_sources.all() for each in hook(event, players))
        return {each._replace(name="") if each.public_id else each: each for each in found}

    before = held()
    change()
    after = held()
    gained, lost = after.keys() - before.keys(), before.keys() - after.keys()
    return sorted(after[each] for each in gained), sorted(before[each] for each in lost)
