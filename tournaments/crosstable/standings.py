"""Individual and team standings (art. 7)."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from ratings.national.engine.records import System
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import sides_of, tally
from tournaments.crosstable.knockout import first_knockout_round, reach

K = TypeVar("K")
MATCH_WIN, MATCH_DRAW = 2, 1


def ranked(keys: Mapping[K, Any]) -> dict[K, int]:
    """Highest first; equal keys share a rank."""
    first: dict[Any, int] = {}
    for position, key in enumerate(sorted(keys.values(), reverse=True), 1):
        first.setdefault(key, position)
    return {item: first[key] for item, key in keys.items()}


def has_ranks(draft: Draft) -> bool:
    return any(row.rank for row in draft.rows)


def ranks(draft: Draft, system: System) -> dict[int, int]:
    """The report's. Where it has none: by points, then opponents' points (or Sonneborn-Berger), then wins.

    A knockout ranks by the round reached.
    """
    if has_ranks(draft):
        return {row.no: row.rank for row in draft.rows if row.rank}

    def score(row: Row) -> Decimal:
        return sum((side.points(Scoring.ONE) for _, side in sides_of(row)), row.adjustment / draft.scoring.win)

    scores = {row.no: score(row) for row in draft.rows}

    def tie_break(row: Row) -> Decimal:
        met = [(side, scores[side.opponent]) for _, side in sides_of(row) if side.opponent in scores]
        if system is System.ROUND_ROBIN:
            return sum((side.points(Scoring.ONE) * theirs for side, theirs in met), Decimal(0))
        return sum((theirs for side, theirs in met if not side.playoff), Decimal(0))

    order: dict[int, tuple[Any, ...]] = {row.no: (scores[row.no], tie_break(row), tally(row)[0]) for row in draft.rows}
    if first := first_knockout_round(draft, system):
        reached = {row.no: reach(row, first) for row in draft.rows}
        # Those who went out in an earlier stage keep their order from it.
        order = {no: (far, () if far[0] else order[no]) for no, far in reached.items()}
    return ranked(order)


@dataclass(frozen=True)
class TeamMatch:
    round: int
    team: str
    opponent: str  # empty for a bye
    points: Decimal
    conceded: Decimal

    @property
    def match_points(self) -> int:
        if self.points == self.conceded:
            return MATCH_DRAW if self.points else 0
        return MATCH_WIN if self.points > self.conceded else 0


@dataclass(frozen=True)
class TeamStanding:
    name: str
    rank: int | None
    members: tuple[Row, ...]
    matches: tuple[TeamMatch, ...]
    match_points: int
    game_points: Decimal


def has_team_ranks(draft: Draft) -> bool:
    names = {row.team for row in draft.rows}
    return any(team.rank for team in draft.teams if team.name in names)


def _matches(draft: Draft) -> dict[str, list[TeamMatch]]:
    team_of = {row.no: row.team for row in draft.rows}
    scored: dict[tuple[int, str, str], Decimal] = defaultdict(Decimal)
    for row in draft.rows:
        for round, side in sides_of(row):
            opponent = team_of.get(side.opponent or 0, "")
            if row.team and opponent != row.team:
                scored[round, row.team, opponent] += side.points(draft.scoring)
    # A board won against nobody belongs to that round's match, where there is one.
    opponents = Counter((round, team) for round, team, opponent in scored if opponent)
    for round, team, opponent in list(scored):
        if opponent and opponents[round, team] == 1:
            scored[round, team, opponent] += scored.pop((round, team, ""), 0)
    matches = defaultdict(list)
    for (round, team, opponent), points in sorted(scored.items()):
        matches[team].append(TeamMatch(round, team, opponent, points, scored.get((round, opponent, team), Decimal(0))))
    return matches


def team_standings(draft: Draft) -> list[TeamStanding]:
    """Ranks are the report's. Where it has none: by match points, then game points."""
    if not any(row.team for row in draft.rows):
        return []
    members = defaultdict(list)
    for row in sorted(draft.rows, key=lambda row: (row.reserve, row.board or 0, row.no)):
        if row.team:
            members[row.team].append(row)
    matches = _matches(draft)
    totals = {
        name: (sum(m.match_points for m in matches[name]), sum((m.points for m in matches[name]), Decimal(0)))
        for name in members
    }
    placed = {team.name: team.rank for team in draft.teams} if has_team_ranks(draft) else ranked(totals)
    standings = [
        TeamStanding(name, placed.get(name), tuple(rows), tuple(matches[name]), *totals[name])
        for name, rows in members.items()
    ]
    return sorted(standings, key=lambda team: (team.rank is None, team.rank or 0, team.name))


@dataclass(frozen=True)
class UnitTotal:
    name: str
    rank: int
    best: tuple[int, ...]  # the ranks that count


def unit_totals(ranks_by_unit: Mapping[str, list[int]], count: int) -> list[UnitTotal]:
    """By the sum of each unit's best ranks, then its best one. A unit with fewer than `count` comes after."""
    best = {unit: tuple(sorted(found)[:count]) for unit, found in ranks_by_unit.items() if found}
    rank = ranked({unit: (len(own), -sum(own), -own[0]) for unit, own in best.items()})
    return sorted((UnitTotal(unit, rank[unit], own) for unit, own in best.items()), key=lambda total: total.rank)
