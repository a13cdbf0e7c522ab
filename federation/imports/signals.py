from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from federation.core.registry import Registry


class OpeningRow(NamedTuple):
    """This is the rating columns of a register file."""

    player: int
    rating: int | None
    peak: int | None
    events: int | None
    games: int | None
    last_played: date | None


# Given the actor, the list and the rating columns of a register file; returns an `imports.verdict.OpeningEffect`.
opening_lists: Registry[Callable[..., Any]] = Registry()
