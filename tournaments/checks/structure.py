"""The games must fit the event's system, and the standings the games."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from federation.core.findings import Finding, error, warning
from federation.core.numbers import plain
from ratings.national.engine.records import System
from tournaments.checks.groups import check_one_field
from tournaments.crosstable.cells import read_cell
from tournaments.crosstable.counting import counted
from tournaments.crosstable.draft import Draft, Row, Stage
from tournaments.crosstable.games import field_of, points, sides_of
from tournaments.crosstable.standings import has_ranks, has_team_ranks, team_standings

PAIRS_SHOWN = 10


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
    if len(stages) == 1 and stages[0].system is System.ROUND_ROBIN:
        findings += _check_all_met(draft, 2 if stages[0].double else 1)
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


def _check_all_met(draft: Draft, times: int) -> Iterator[Finding]:
    """A forfeit counts as a meeting. Someone who was never paired is not in the round robin."""
    sides = ((row.no, side) for row in draft.rows for _round, side in sides_of(row))
    met = Counter((no, side.opponent) for no, side in sides if side.opponent and not side.playoff)
    pairs = combinations(sorted({no for no, _opponent in met}), 2)
    if missing := [pair for pair in pairs if max(met.get(pair, 0), met.get(pair[::-1], 0)) < times]:
        shown = ", ".join(f"{one}–{other}" for one, other in missing[:PAIRS_SHOWN]) + "…" * (len(missing) > PAIRS_SHOWN)
        yield warning("round_robin_incomplete", count=len(missing), pairs=shown)


def _check_ranks(draft: Draft, by_points: bool) -> Iterator[Finding]:
    if not has_ranks(draft):
        yield warning("ranks_computed")
        return
    champions = [row for row in draft.rows if row.rank == 1]
    if not champions:
        yield warning("no_champion")
    if not by_points:
        return
    scored = counted(draft) if any(row.is_annulled for row in draft.rows) else draft
    totals = {row.no: points(row, draft.scoring) for row in scored.rows}
    best = max(totals.values())
    yield from (warning("champion_not_top", row.place()) for row in champions if totals[row.no] < best)
    # Comparing neighbours finds every contradiction, and one misplaced player gives one warning.
    placed = sorted((row for row in draft.rows if row.rank), key=lambda row: (row.rank, totals[row.no]))
    for row, below in pairwise(placed):
        if row.rank != 1 and totals[row.no] < totals[below.no]:
            figures = {"points": plain(totals[row.no]), "theirs": plain(totals[below.no])}
            yield warning("rank_against_points", row.place(), other=below.no, name=below.name, **figures)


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
    # Some regulations rank teams by match points and some by game points, so only both together contradict a rank.
    for higher, lower in pairwise(team for team in teams if team.rank):
        if higher.match_points < lower.match_points and higher.game_points < lower.game_points:
            yield warning("rank_against_points.team", team=higher.name, other=lower.name)
