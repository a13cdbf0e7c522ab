"""Placings give points, which make one player's results. `standings` adds up everyone's. Both are free of Django."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


class Tie(StrEnum):
    BEST = "best"  # the best single result
    EVENTS = "events"  # more events with points
    FEWER_EVENTS = "fewer_events"


class RankBand(NamedTuple):
    first: int
    last: int
    points: dict[str, int]  # by level


@dataclass(frozen=True)
class Rules:
    last_ranks: tuple[int, ...]  # of each band
    points: dict[str, tuple[int, ...]]  # for each level that counts, by band
    window_days: int
    best: int
    ties: tuple[Tie, ...] = (Tie.BEST,)
    youngest: int | None = None  # the age reached in the calendar year
    oldest: int | None = None

    @cached_property
    def bands(self) -> list[RankBand]:
        return [
            RankBand(before + 1, last, {level: column[index] for level, column in self.points.items()})
            for index, (before, last) in enumerate(zip((0, *self.last_ranks), self.last_ranks, strict=False))
        ]

    @cached_property
    def points_by_rank(self) -> dict[str, dict[int, int]]:
        """For each level, it gives the ranks that earn something."""
        return {
            level: {
                rank: band.points[level]
                for band in self.bands
                for rank in range(band.first, band.last + 1)
                if band.points[level]
            }
            for level in self.points
        }

    def points_for(self, level: str, rank: int) -> int:
        """Those who share a rank each get its points."""
        return self.points_by_rank.get(level, {}).get(rank, 0)

    def window(self, day: date) -> tuple[date, date]:
        """An event counts if it ended from the first of these days to the second."""
        return day - timedelta(self.window_days - 1), day

    def expiry(self, last_day: date) -> date:
        """It returns the first day on which an event no longer counts."""
        return last_day + timedelta(self.window_days)


class Placings(NamedTuple):
    """This is one event, as a ranking reads it."""

    level: str
    last_day: date
    players: Sequence[int]
    ranks: Sequence[int]  # of those players


Row = tuple[int, int, int, int, int]  # rank, player, points, events with points, best result


def with_merges(event: Placings, kept: Mapping[int, int]) -> Placings:
    """A merged record's result is the kept one's. If both were placed, the better rank stands."""
    if not kept or kept.keys().isdisjoint(event.players):
        return event
    worst_first = sorted(zip(event.ranks, event.players, strict=True), reverse=True)
    ranks = {kept.get(player, player): rank for rank, player in worst_first}
    return event._replace(players=list(ranks), ranks=list(ranks.values()))


class Fate(StrEnum):
    COUNTS = "counts"
    DROPPED = "dropped"  # not among the best
    EXPIRED = "expired"
    NO_POINTS = "no_points"


@dataclass(frozen=True)
class PointsResult:
    event: str
    level: str
    last_day: date
    rank: int
    points: int = 0
    expires: date = date.max
    fate: Fate = Fate.NO_POINTS


def explained(rules: Rules, day: date, results: Iterable[PointsResult]) -> Iterator[PointsResult]:
    """It returns one player's results up to that day, the best first. Of two equal ones the later counts, as it
    lasts longer."""
    scored = [
        replace(each, points=rules.points_for(each.level, each.rank), expires=rules.expiry(each.last_day))
        for each in results
        if each.last_day <= day and each.level in rules.points
    ]
    scored.sort(key=lambda each: (day < each.expires, each.points, each.last_day, each.event), reverse=True)
    for position, each in enumerate(scored):
        if day >= each.expires:
            yield replace(each, fate=Fate.EXPIRED)
        elif each.points:
            yield replace(each, fate=Fate.COUNTS if position < rules.best else Fate.DROPPED)
        else:
            yield each


def in_top_half(team_rank: int, teams: int) -> bool:
    """Of an odd number of teams, the middle one is included."""
    return 2 * team_rank <= teams + 1
