"""The advice is the least change to an entry list that meets all of a field's conditions together.

Adding a player, taking one out, and swapping one for another each count as one change. A rated player from a unit
that is not yet in the field breaks no condition, so the search only has to choose who leaves and how many join.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import floor

from federation.core.findings import Finding, note
from federation.rulebook.rules import Rulebook
from tournaments.checks.eligibility import Condition, Member, entrants_graded, field_conditions

MAX_JOINING = 1000
NAMES_SHOWN = 30


@dataclass(frozen=True)
class Terms:
    """It says what an event asks of its field."""

    round_robin: bool
    rules: Rulebook
    host: str = ""
    lowest_title: str = ""  # that an entrant needs; only a title event has one
    lowest_level: int = 0

    def conditions(self, field: Sequence[Member]) -> list[Condition]:
        found = field_conditions(field, self.round_robin, bool(self.lowest_title), self.rules, self.host)
        return found + [entrants_graded(field, self.lowest_level, self.lowest_title)] * bool(self.lowest_title)

    def most_from_a_unit(self, size: int) -> int:
        return floor(size * self.rules.unit_share)

    def is_limited(self, unit: str) -> bool:
        return bool(unit) and not (unit == self.host and self.rules.host_exempt and not self.lowest_title)

    def is_counted(self, unit: str) -> bool:
        return bool(unit) and not (unit == self.host and self.rules.host_not_counted)


@dataclass(frozen=True)
class Change:
    leaving: Sequence[int]  # places in the field
    joining: int

    def staying(self, field: Sequence[Member]) -> list[Member]:
        gone = set(self.leaving)
        return [member for place, member in enumerate(field) if place not in gone]


def with_advice(field: Sequence[Member], terms: Terms) -> list[Condition]:
    """It returns the field's conditions. The last of those that the advice fixes carries it."""
    conditions = terms.conditions(field)
    to_fix = [each for each in conditions if each.blocks] or [each for each in conditions if not each.met]
    if not (field and to_fix):
        return conditions
    # A warning that the field already has need not be fixed along with an error.
    let_stand = {each.finding.code for each in conditions if not each.met and each not in to_fix}
    change = least_change(field, terms, lambda found: found.met or found.finding.code in let_stand)
    remedy = _in_figures(field, terms, change) if change else None
    return [replace(each, remedy=remedy) if each is to_fix[-1] else each for each in conditions]


def least_change(field: Sequence[Member], terms: Terms, suffices: Callable[[Condition], bool]) -> Change | None:
    """Of equally small changes, it returns the one that takes out the fewest."""

    def passes(leaving: Sequence[int], joining: int) -> bool:
        newcomers = [Member("", f"\0{number}", True, terms.lowest_level) for number in range(joining)]
        return all(map(suffices, terms.conditions(Change(leaving, joining).staying(field) + newcomers)))

    def fewest_swaps(added: int, most: int) -> Sequence[int] | None:
        order = _order_of_leaving(field, terms, len(field) + added)[:most]
        if not passes(order, len(order) + added):
            return None
        return order[: bisect_left(range(len(order)), True, key=lambda swaps: passes(order[:swaps], swaps + added))]

    best = Change([], MAX_JOINING)
    for added in range(MAX_JOINING):
        if added > best.joining:
            break
        if (leaving := fewest_swaps(added, best.joining - added)) is not None:
            best = Change(leaving, len(leaving) + added)
    if best.joining == MAX_JOINING:
        return None
    # Those who leave need not all be replaced.
    return replace(best, joining=bisect_left(range(best.joining), True, key=lambda some: passes(best.leaving, some)))


def _order_of_leaving(field: Sequence[Member], terms: Terms, size: int) -> list[int]:
    """It returns those without the grade, then a unit's surplus, then the unrated. Of equals, the last to be
    entered."""
    order, units = [], Counter(member.unit for member in field)
    most, staying = terms.most_from_a_unit(size), sorted(range(len(field)), key=lambda at: (field[at].rated, -at))
    reasons: list[Callable[[Member], bool]] = [
        lambda member: member.title_level < terms.lowest_level,
        lambda member: terms.is_limited(member.unit) and units[member.unit] > most,
        lambda member: not member.rated and (units[member.unit] > 1 or not terms.is_counted(member.unit)),
        lambda member: not member.rated,  # and the last of a unit
    ]
    for must_leave in reasons:
        candidates, staying = staying, []
        for place in candidates:
            if must_leave(field[place]):
                units[field[place].unit] -= 1
                order.append(place)
            else:
                staying.append(place)
    return order


def _in_figures(field: Sequence[Member], terms: Terms, change: Change) -> Finding:
    staying, leaving = change.staying(field), [field[place] for place in sorted(change.leaving)]
    units = terms.rules.min_units - len({member.unit for member in staying if terms.is_counted(member.unit)})
    names = [f"{member.name}（{member.unit}）" if member.unit else member.name for member in leaving]
    key = "remedy.leave" if not change.joining else "remedy.swap" if leaving else "remedy.join"
    return note(
        f"{key}_with_units" if units > 0 else key,
        fewer=len(leaving),
        names="、".join(names[:NAMES_SHOWN]) + "…" * (len(names) > NAMES_SHOWN),
        more=change.joining,
        most=terms.most_from_a_unit(len(staying) + change.joining),
        units=max(units, 0),
    )
