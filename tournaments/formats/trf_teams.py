"""A team's standing here follows from its boards. So each such record is compared with them, and the file is refused
where they differ."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from federation.core.findings import Place, error
from federation.core.numbers import plain
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.standings import MATCH_DRAW, MATCH_WIN, team_standings
from tournaments.formats.log import Log, excerpt
from tournaments.formats.trf_points import POINTS, REQUESTED_BYES

TEAM_RECORDS = ("240", "299", "320", "330", "362")
MATCH_POINTS = {"f": MATCH_WIN, "w": MATCH_WIN, "+": MATCH_WIN, "h": MATCH_DRAW, "d": MATCH_DRAW}
MATCH_WORTH = re.compile(rf"t?([a-z]) *({POINTS})")
PAIRED_BYES = re.compile(rf"320 +({POINTS}) +({POINTS})((?: +[0-9]+)*)")
FORFEITED_MATCH = re.compile(r"330 +([+-])([+-]) +([0-9]{1,3}) +([0-9]{1,4}) +([0-9]{1,4})")


@dataclass(frozen=True)
class StatedTeam:
    """This is a record 310."""

    number: int | None
    name: str
    rank: int | None
    match_points: Decimal | None
    game_points: Decimal | None
    place: Place


@dataclass(frozen=True)
class Award:
    team: int
    round: int
    match_points: Decimal | int
    game_points: Decimal | None = None


def check_team_records(draft: Draft, teams: Sequence[StatedTeam], lines: Sequence[str], log: Log) -> None:
    standings = {each.name: each for each in team_standings(draft)}
    names = {team.number: team.name for team in teams}
    match_points: dict[tuple[str, int], int] = {}
    game_points: dict[tuple[str, int], Decimal] = {}
    for match in (match for each in standings.values() for match in each.matches):
        key = match.team, match.round
        match_points[key] = match_points.get(key, 0) + match.match_points
        game_points[key] = game_points.get(key, 0) + match.points

    def is_borne_out(award: Award) -> bool:
        key = names.get(award.team, ""), award.round
        agrees = award.match_points == match_points.get(key, 0) and award.game_points in (None, game_points.get(key, 0))
        return award.team in names and (agrees or award.round > draft.rounds)  # the next round's byes are known early

    for number, line in enumerate(lines, 1):
        if line.startswith(TEAM_RECORDS) and line[3:].strip():
            awards = _awards(line.lower())
            if awards is None or not all(map(is_borne_out, awards)):
                log.add(error("team_points_differ.record", Place(str(number)), text=excerpt([" ".join(line.split())])))
    if any(team.match_points or team.game_points for team in teams):  # some programs write only zeros
        totals = {name: (Decimal(each.match_points), each.game_points) for name, each in standings.items()}
        _check_totals(teams, totals, log)


def _check_totals(teams: Sequence[StatedTeam], totals: Mapping[str, tuple[Decimal, Decimal]], log: Log) -> None:
    for team in teams:
        stated, counted = (team.match_points, team.game_points), totals.get(team.name, (Decimal(0), Decimal(0)))
        if any(one not in (None, other) for one, other in zip(stated, counted, strict=True)):
            log.add(
                error("team_points_differ", team.place, team=team.name, stated=_pair(stated), counted=_pair(counted))
            )


def _pair(points: Sequence[Decimal | None]) -> str:
    return " / ".join("—" if each is None else plain(each) for each in points)


def _awards(line: str) -> list[Award] | None:
    """The result is None for a record that can't be read, or that no boards could bear out, such as a penalty."""
    if line.startswith("362"):
        worths = MATCH_WORTH.findall(line[3:])
        is_usual = all(Decimal(points) == MATCH_POINTS.get(kind, 0) for kind, points in worths if kind in "wdl")
        return [] if worths and is_usual else None
    if bye := REQUESTED_BYES.fullmatch(line):
        return [Award(team, int(bye[2]), MATCH_POINTS.get(bye[1], 0)) for _, team in _numbered(bye[3])]
    if paired := PAIRED_BYES.fullmatch(line):
        return [Award(team, round, Decimal(paired[1]), Decimal(paired[2])) for round, team in _numbered(paired[3])]
    if forfeit := FORFEITED_MATCH.fullmatch(line):
        return [Award(int(forfeit[4 + i]), int(forfeit[3]), MATCH_POINTS.get(forfeit[1 + i], 0)) for i in (0, 1)]
    return None


def _numbered(text: str) -> Iterator[tuple[int, int]]:
    return ((position, int(team[:9])) for position, team in enumerate(text.split(), 1) if int(team[:9]))
