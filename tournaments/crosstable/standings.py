"""Players, teams and units are ranked by their points, and then by tie-breaks (art. 7)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import Any, TypeVar

from ratings.national.engine.records import System
from tournaments.crosstable.counting import counted
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import points, sides_of
from tournaments.crosstable.knockout import first_knockout_round, reach
from tournaments.crosstable.tie_breaks import (
    FALLBACKS,
    SWISS_FALLBACK,
    TieBreaks,
    columns,
    more_is_better,
    tie_breaks_of,
)

K = TypeVar("K")
MATCH_WIN, MATCH_DRAW = 2, 1


@dataclass(frozen=True)
class Placing:
    row: Row
    rank: int  # 0 for a row that settled ranks leave out
    points: Decimal
    values: dict[str, Decimal]  # by tie-break


def ranked(keys: Mapping[K, Any]) -> dict[K, int]:
    """The highest comes first; equal keys share a rank."""
    first: dict[Any, int] = {}
    for position, key in enumerate(sorted(keys.values(), reverse=True), 1):
        first.setdefault(key, position)
    return {item: first[key] for item, key in keys.items()}


def has_ranks(draft: Draft) -> bool:
    return bool(_stated_ranks(draft))


def standings(
    draft: Draft,
    keys: Sequence[str],
    knockout_from: int | None = None,
    first: Mapping[int, Any] | None = None,
    last: Mapping[int, int] | None = None,
    settled: Mapping[int, int] | None = None,
) -> list[Placing]:
    """The rows come in order of rank: by the round reached in a knockout, or else by points and the tie-breaks `keys`.

    `first` comes straight after the points, and `last` settles what is left; more is better in both.
    `settled` ranks are kept, and then the tie-breaks end before the first one that would contradict them.
    """
    rows, draft = draft.rows, counted(draft)
    tie_breaks, totals = TieBreaks(draft), {row.no: points(row, draft.scoring) for row in draft.rows}
    reached = {row.no: reach(row, knockout_from) for row in draft.rows} if knockout_from else {}
    reached = {no: far for no, far in reached.items() if far[0]}  # the others keep their order from an earlier stage
    order: dict[int, tuple[Any, ...]] = {no: (total, (first or {}).get(no, 0)) for no, total in totals.items()}
    values: dict[str, dict[int, Any]] = {}
    for key in keys:
        figures = tie_breaks.values(key, order)
        order = {no: (*so_far, more_is_better(key, figures[no])) for no, so_far in order.items()}
        if settled and not _agree({no: order[no] for no in order.keys() - reached.keys()}, settled):
            break
        values[key] = figures
    rank = settled or ranked(
        {
            row.no: (
                not row.is_annulled,
                row.no in reached,
                reached.get(row.no) or order[row.no],
                (last or {}).get(row.no, 0),
            )
            for row in rows
        }
    )
    shown = columns(list(values))
    return [
        Placing(row, rank.get(row.no, 0), totals[row.no], {key: Decimal(values[key][row.no]) for key in shown})
        for row in sorted(rows, key=lambda row: (row.no not in rank, rank.get(row.no), row.no))
    ]


def _agree(order: Mapping[int, tuple[Any, ...]], rank: Mapping[int, int]) -> bool:
    """Among rows with the same points, better figures must have the better rank."""
    placed = sorted(((figures, rank[no]) for no, figures in order.items() if no in rank), key=lambda p: (p[0], -p[1]))
    return all(
        better_rank < worse_rank
        for (worse, worse_rank), (better, better_rank) in pairwise(placed)
        if worse[0] == better[0] and worse != better
    )


def report_standings(draft: Draft, system: System, approved: Mapping[int, int] | None = None) -> list[Placing]:
    """A report without ranks goes by its own tie-breaks, or else by the fallback. `approved` ranks never change."""
    keys, stated = tie_breaks_of(draft, system), _stated_ranks(draft)
    if not stated and not draft.tie_breaks:
        keys = FALLBACKS.get(system, SWISS_FALLBACK)
        if draft.scoring.win != 2 * draft.scoring.draw:  # the regulation counts a win as two draws
            rows = tuple(replace(row, adjustment=row.adjustment / draft.scoring.win) for row in draft.rows)
            draft = replace(draft, rows=rows, scoring=Scoring.ONE)
    if (knockout_from := first_knockout_round(draft, system)) == 1:
        keys = draft.tie_breaks
    return standings(draft, keys, knockout_from, settled=approved or stated)


def ranks(draft: Draft, system: System) -> dict[int, int]:
    """These are the report's own ranks, and are worked out only where it has none."""
    return _stated_ranks(draft) or {each.row.no: each.rank for each in report_standings(draft, system)}


def _stated_ranks(draft: Draft) -> dict[int, int]:
    return {row.no: row.rank for row in draft.rows if row.rank}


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
    for (round, team, opponent), own in sorted(scored.items()):
        matches[team].append(TeamMatch(round, team, opponent, own, scored.get((round, opponent, team), Decimal(0))))
    return matches


def team_standings(draft: Draft) -> list[TeamStanding]:
    """Ranks are the report's. Where it has none: by match points, then game points."""
    if not any(row.team for row in draft.rows):
        return []
    members = defaultdict(list)
    for row in sorted(draft.rows, key=lambda row: (row.reserve, row.board or 0, row.no)):
        if row.team:
            members[row.team].append(row)
    matches = _matches(counted(draft))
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
    """It goes by the sum of each unit's best ranks, then its best one. A unit with fewer than `count` comes after."""
    best = {unit: tuple(sorted(found)[:count]) for unit, found in ranks_by_unit.items() if found}
    rank = ranked({unit: (len(own), -sum(own), -own[0]) for unit, own in best.items()})
    return sorted((UnitTotal(unit, rank[unit], own) for unit, own in best.items()), key=lambda total: total.rank)
