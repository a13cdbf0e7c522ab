"""A report's players must form one field."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from federation.core.findings import Finding, warning
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import sides_of

T = TypeVar("T", bound=Hashable)


def linked_sets(members: Iterable[T], links: Iterable[tuple[T, T]]) -> list[list[T]]:
    """It returns the members that the links join, directly or through others, in their own order."""
    set_of = {member: [member] for member in members}
    for one, other in links:
        smaller, larger = sorted((set_of[one], set_of[other]), key=len)
        if smaller is not larger:
            larger += smaller
            set_of.update(dict.fromkeys(smaller, larger))
    ordered: dict[int, list[T]] = {}
    for member, joined in set_of.items():
        ordered.setdefault(id(joined), []).append(member)
    return list(ordered.values())


def meetings(draft: Draft) -> set[tuple[int, int]]:
    """It returns the pairs of row numbers that both rows state, each in both orders."""
    stated = {(row.no, side.opponent) for row in draft.rows for _, side in sides_of(row) if side.opponent}
    return {(own, other) for own, other in stated if (other, own) in stated}


def check_one_field(draft: Draft) -> Iterator[Finding]:
    met = meetings(draft)
    paired = {own for own, _ in met}
    if len(met) == len(paired):
        return  # after one round, every pair is a set of its own
    rows = {row.no: row for row in draft.rows if row.no in paired}
    by_team = sorted((row for row in rows.values() if row.team), key=lambda row: row.team)
    mates = [(one.no, other.no) for one, other in pairwise(by_team) if one.team == other.team]  # boards never meet
    sets = linked_sets(rows, [*met, *mates])
    if len(sets) > 1:
        one, other = (rows[members[0]].name for members in sets[:2])
        yield warning("separate_groups", count=len(sets), one=one, other=other)
