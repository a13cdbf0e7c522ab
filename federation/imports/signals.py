from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from federation.core.registry import Registry
from federation.imports.changes import Changes


class OpeningRow(NamedTuple):
    """This is the rating columns of a register file."""

    player: int
    rating: int | None
    peak: int | None
    events: int | None
    games: int | None
    last_played: date | None


@dataclass
class OpeningEffect:
    """It says what a file's rating columns do to the opening list. The keys are players'."""

    changes: dict[int, Changes] = field(default_factory=dict)
    problems: dict[int, str] = field(default_factory=dict)
    already_rated: set[int] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


# Each is given the actor, the list and the rating columns of a register file.
opening_lists: Registry[Callable[..., OpeningEffect]] = Registry()
# Each is given some players' keys, and returns what the opening list has for them.
opening_rows: Registry[Callable[[Sequence[int]], Iterable[OpeningRow]]] = Registry()
