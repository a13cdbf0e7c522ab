"""This module covers whether the games fit the event's system, and the standings fit the games."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from federation.core.findings import Finding, error, warning
from ratings.national.engine.records import System
from tournaments.checks.groups import check_one_field
from tournaments.crosstable.cells import read_cell
from tournaments.crosstable.draft import Draft, Row, Stage
from tournaments.crosstable.games import field_of, points, sides_of
from tournaments.crosstable.standings import has_ranks, has_team_ranks, team_standings


def rated_as(draft: Draft, system: System) -> System:
    """The round-robin rules apply only if every stage is a round robin. Other systems are all rated alike."""
    mixed = any(stage.system is not System.ROUND_ROBIN for stage in draft.stages)
    return System.SWISS if system is System.ROUND_ROBIN and mixed else system


def check_structure(draft: Draft, system: System, double: bool, announced_rounds: int | None) -> list[Finding]:
    if not field_of(draft):
        return [error("no_games")]
    stages = sorted(draft.stages, key=lambda stage: stage.first_round)
    if not stages or stages[0].first_round > 1:
        stages.insert(0, Stage("", system, 1, double))
    ends = [*(stage.first_round for stage in stages[1:]), draft.rounds + 1]
    findings: list[Finding] = []
    for stage, end in zip(stages, ends, strict=True):
        for row in draft.rows:
            findings += _check_pairings(row, stage, range(stage.first_round, end))

    played_rounds = len({round for row in draft.rows for round, _ in sides_of(row)})
    if announced_rounds and played_rounds < announced_rounds:
        findings.append(warning("fewer_rounds", played=played_rounds, announced=announced_rounds))
    findings += _check_ranks(draft, by_points=len(stages) == 1 and system in (System.SWISS, System.ROUND_ROBIN))
    findings += check_one_field(draft)
    if system is System.TEAM:
        findings += _check_teams(draft)
    return findings


def crowded_rounds(draft: Draft) -> Iterator[Finding]:
    """Where the system is not known, several games in a round may be right."""
    for row in draft.rows:
        games = Counter(round for round, side in sides_of(row) if not side.playoff and side.opponent != row.no)
        yield from (warning("crowded_round", row.place(round)) for round, count in games.items() if count > 1)


def _check_pairings(row: Row, stage: Stage, rounds: range) -> Iterator[Finding]:
    round_robin = stage.system is System.ROUND_ROBIN
    most_games = 2 if round_robin and stage.double else 1
    met: Counter[int] = Counter()
    for round in rounds:
        sides = [side for side in read_cell(row.cell(round)) or () if not side.playoff]
        opponents = {side.opponent for side in sides}
        if opponents == {row.no}:
            continue  # already an error of its own
        if len(sides) > 1 and (stage.system is System.SWISS or (round_robin and not stage.double)):
            yield error("two_games_in_round", row.place(round))
            continue
        if len(opponents) > 1 or (len(sides) > 1 and stage.system is System.TEAM):
            yield warning("crowded_round", row.place(round))
        for side in sides:
            if side.opponent and side.opponent > row.no and side.played:
                met[side.opponent] += 1
                if met[side.opponent] > most_games and stage.system in (System.SWISS, System.ROUND_ROBIN):
                    yield warning("rematch", row.place(round), other=side.opponent)


def _check_ranks(draft: Draft, by_points: bool) -> Iterator[Finding]:
    if not has_ranks(draft):
        yield warning("ranks_computed")
        return
    champions = [row for row in draft.rows if row.rank == 1]
    if not champions:
        yield warning("no_champion")
    best = max(points(row, draft.scoring) for row in draft.rows)
    for row in champions:
        if by_points and points(row, draft.scoring) < best:
            yield warning("champion_not_top", row.place())


def _check_teams(draft: Draft) -> Iterator[Finding]:
    teams = team_standings(draft)
    if not teams:
        return  # filed as bare games
    team_of = {row.no: row.team for row in draft.rows}
    boards: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for row in draft.rows:
        if not row.team:
            yield warning("no_team", row.place())
            continue
        if row.board and not row.reserve:
            boards[row.team, row.board].append(row)
        for round, side in sides_of(row):
            if side.opponent and side.opponent > row.no and team_of.get(side.opponent) == row.team:
                yield warning("team_mates_paired", row.place(round), team=row.team)
    for (team, board), rows in boards.items():
        if len(rows) > 1:
            yield warning("board_shared", rows[1].place(), team=team, board=board)
    sizes = [sum(not row.reserve for row in team.members) for team in teams]
    if min(sizes) != max(sizes):
        yield warning("unequal_teams", fewest=min(sizes), most=max(sizes))
    if not has_team_ranks(draft):
        yield warning("team_ranks_computed")
