"""These conditions decide which events count (art. 3, 4, 6; Measures art. 3). Each condition gives its figures, met or
not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import ceil, floor

from federation.core.findings import Finding, Severity, error, note
from federation.rulebook.rules import Rulebook

ARBITER_GRADES = ("third", "second", "first", "national", "international")
NAMES_SHOWN = 10


@dataclass(frozen=True)
class Member:
    """This is someone in the field."""

    name: str
    unit: str
    rated: bool
    title_level: int = 0


@dataclass(frozen=True)
class Official:
    id: str
    grade: str
    valid_until: date | None


@dataclass(frozen=True)
class Condition:
    met: bool
    finding: Finding
    remedy: Finding | None = None  # the least that would fix it, and with it the field's other conditions

    @property
    def blocks(self) -> bool:
        return not self.met and self.finding.severity is Severity.ERROR


def enough_rated(field: Sequence[Member], round_robin: bool, rules: Rulebook) -> Condition:
    """It follows the Measures, and art. 4(1)."""

    def needed(size: int) -> int:
        if round_robin and size < rules.all_rated_below:
            return size
        return ceil(size * rules.rated_share) if round_robin or size <= rules.small_field else 0

    size, rated = len(field), sum(member.rated for member in field)
    key = "too_few_rated" if needed(size) else "too_few_rated.no_limit"
    finding = error(key, rated=rated, field=size, needed=needed(size))
    return Condition(rated >= needed(size), finding)


def enough_units(field: Sequence[Member], rules: Rulebook, left_out: str = "") -> Condition:
    """It follows the Measures, and art. 4(2)."""
    units = len({member.unit for member in field} - {"", left_out})
    finding = error("too_few_units.besides_host" if left_out else "too_few_units", units=units, needed=rules.min_units)
    return Condition(units >= rules.min_units, finding)


def unit_shares(field: Sequence[Member], rules: Rulebook, exempt: str = "") -> Iterator[Condition]:
    """It follows art. 4(2), 6(1): the largest unit, and any other that is over the limit."""
    size = len(field)
    most = floor(size * rules.unit_share)
    units = Counter(member.unit for member in field if member.unit not in ("", exempt))
    for place, (unit, players) in enumerate(units.most_common()):
        if place == 0 or players > most:
            yield Condition(players <= most, error("unit_share", unit=unit, players=players, field=size, most=most))


def enough_players(field: Sequence[Member], rules: Rulebook) -> Condition:
    """It follows art. 6(1)."""
    finding = error("too_few_players", field=len(field), needed=rules.min_players)
    return Condition(len(field) >= rules.min_players, finding)


def few_enough_unrated(field: Sequence[Member], rules: Rulebook) -> Condition:
    """It follows art. 6(1)."""
    size, share, unrated = len(field), rules.unrated_share, sum(not member.rated for member in field)
    finding = error("too_many_unrated", unrated=unrated, field=size, most=floor(size * share))
    return Condition(unrated <= size * share, finding)


def entrants_graded(field: Sequence[Member], lowest_level: int, lowest_title: str) -> Condition:
    """It follows art. 6(4)."""
    below = [member.name for member in field if member.title_level < lowest_level]
    if not below:
        return Condition(True, error("entrant_grade.met", title=lowest_title))
    names = "、".join(below[:NAMES_SHOWN]) + "…" * (len(below) > NAMES_SHOWN)
    return Condition(False, error("entrant_grade", title=lowest_title, count=len(below), names=names))


def field_conditions(
    field: Sequence[Member], round_robin: bool, title_event: bool, rules: Rulebook, host: str = ""
) -> list[Condition]:
    for_titles = [enough_players(field, rules), few_enough_unrated(field, rules)]
    if not (title_event or rules.strict_rated_events):
        for_titles = [replace(c, finding=replace(c.finding, severity=Severity.WARNING)) for c in for_titles]
    return [
        enough_rated(field, round_robin, rules),
        enough_units(field, rules, host if rules.host_not_counted else ""),
        *unit_shares(field, rules, host if rules.host_exempt and not title_event else ""),
        *for_titles,
    ]


def enough_arbiters(arbiters: Sequence[Official], last_day: date, rules: Rulebook) -> Condition:
    """It follows art. 4(3), 6(2)."""
    senior = ARBITER_GRADES[ARBITER_GRADES.index(rules.arbiter_grade) :]
    found = len({a.id for a in arbiters if a.grade in senior and a.valid_until and a.valid_until >= last_day})
    key = "too_few_arbiters" if rules.arbiter_grade == "national" else "too_few_arbiters.other_grade"
    finding = error(key, found=found, needed=rules.min_arbiters, day=last_day.isoformat())
    if found >= rules.min_arbiters:
        return Condition(True, finding)
    return Condition(False, finding, note("remedy.arbiters", more=rules.min_arbiters - found))


def _simple(met: bool, code: str, **args: str) -> Condition:
    return Condition(met, error(f"{code}.met" if met else code, **args))


def sanctioned(granted: bool) -> Condition:
    """It follows art. 3."""
    return _simple(granted, "not_sanctioned")


def rules_approved(rules_used: str, asian_approved: bool) -> Condition:
    """It follows art. 4(4)."""
    return _simple(rules_used == "national" or (rules_used == "asian" and asian_approved), "rules_not_approved")


def rapid_declared(regulations_said_so: bool) -> Condition:
    """It follows the Measures."""
    return _simple(regulations_said_so, "rapid_not_rated")


def announced_in_time(announced: date | None, first_day: date) -> Condition:
    """It follows art. 6(3)."""
    met = announced is not None and announced < first_day
    return _simple(met, "not_announced", announced=str(announced or "—"), first_day=first_day.isoformat())
