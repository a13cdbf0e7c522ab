from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from federation.core.registry import Registry
from tournaments.events.models import Event


class Holding(NamedTuple):
    """This is something apart from a rating that a correction can give or take."""

    kind: str  # norm, proposal (of a title for a placing) or doubt (a title referred to the title officer)
    public_id: str
    name: str
    title: str  # its code
    event: str


# What is held through this event, or by these players. A preview asks before and after the change.
holding_sources: Registry[Callable[[Event | None, Set[int]], Iterable[Holding]]] = Registry()
