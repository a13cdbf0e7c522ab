"""This module covers TRF's records of points: the scoring (162), and points given otherwise than it says (299)."""

import re
from dataclasses import replace
from decimal import Decimal

from federation.core.findings import Place, warning
from tournaments.crosstable.cells import Result, Side
from tournaments.crosstable.draft import Row, Scoring
from tournaments.crosstable.games import sides_of
from tournaments.formats.log import Log, excerpt
from tournaments.formats.scoring import result_of
from tournaments.formats.values import number_in, points_in

WORTH = re.compile(r"([wdlapx]) *([0-9]+(?:\.[0-9]+)?)")
GAMES = {Result.WIN: "w", Result.DRAW: "d", Result.LOSS: "l"}
BYES = {Result.WIN: "f", Result.DRAW: "h", Result.LOSS: "z"}


def stated_scoring(lines: list[str], log: Log) -> tuple[Scoring | None, Result]:
    """It returns the scoring, and what a bye that the pairing gave is worth."""
    index = next((index for index, line in enumerate(lines) if line.startswith("162")), None)
    if index is None:
        return None, Result.WIN
    stated = {letter: Decimal(points) for letter, points in WORTH.findall(lines[index][3:].lower())}
    win, draw = stated.get("w", Scoring.ONE.win), stated.get("d", Scoring.ONE.draw)
    scoring = next((each for each in Scoring if (each.win, each.draw) == (win, draw)), None)
    bye = result_of(stated.get("p", win), scoring) if scoring else None
    if bye is None or stated.get("l") or stated.get("a"):
        log.add(warning("ignored_value.points", Place(str(index + 1)), text=excerpt([" ".join(lines[index].split())])))
    return scoring, bye or Result.WIN


def with_assigned_points(
    rows: dict[int, Row], line: str, scoring: Scoring, are_teams: bool, place: Place, log: Log
) -> None:
    """A team's points can't be held, since its standing follows from its boards."""
    kind, points, round = line[4:5].strip().lower(), points_in(line[12:18].strip()), number_in(line[18:22].strip())
    numbers = [number for text in line[22:].split() if (number := number_in(text))] or (list(rows) if kind else [])
    if are_teams or points is None or not numbers or not set(numbers) <= set(rows):
        log.add(warning("ignored_value.points", place, text=excerpt([" ".join(line.split())])))
        return
    for row in (rows[number] for number in numbers):
        sides = [side for at, side in sides_of(row) if _kind(side) == kind and round in (None, at)]
        extra = sum(points - side.points(scoring) for side in sides) if kind else points
        rows[row.no] = replace(row, adjustment=row.adjustment + extra)


def _kind(side: Side) -> str | None:
    return (GAMES if side.opponent else BYES).get(side.result, side.result.value or None)
