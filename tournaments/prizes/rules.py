"""Prizes as regulations write them (docs/reference/competitions.md)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from tournaments.crosstable.standings import ranked


@dataclass(frozen=True)
class Contestant:
    """A player or a team. Figures come from the real row, and the hall's papers show the `shown` fields."""

    rank: int
    name: str
    of: str  # the club, or else the unit; for a team, its players
    shown_name: str
    shown_of: str
    unit: str = ""
    sex: str = ""
    took_part: bool = True


def among_themselves(field: Sequence[Contestant]) -> list[Contestant]:
    ranks = ranked({index: -each.rank for index, each in enumerate(field)})
    return [replace(each, rank=ranks[index]) for index, each in enumerate(field)]


def tier_of(rank: int, size: int, shares: Sequence[int]) -> int | None:
    """1 is a first prize. The shares are added up before rounding, half up, and there is always one first prize."""
    cuts = (max(1, (size * total + 50) // 100) for total in accumulate(shares))
    return next((tier for tier, cut in enumerate(cuts, 1) if rank <= cut), None)


def counting(members: Sequence[Contestant], boys: int, girls: int, others: int) -> list[Contestant]:
    """A total takes the best boys and the best girls, and then the best of the rest."""
    best = sorted(range(len(members)), key=lambda index: members[index].rank)
    chosen = [*[i for i in best if members[i].sex == "M"][:boys], *[i for i in best if members[i].sex == "F"][:girls]]
    return [members[index] for index in (*chosen, *[i for i in best if i not in chosen][:others])]
