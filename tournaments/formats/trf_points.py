"""TRF records points in three ways: the scoring (162), requested byes (240), and other points (299)."""

import re
from dataclasses import replace
from decimal import Decimal

from federation.core.findings import Place, error, warning
from tournaments.crosstable.cells import Result, Side, write_cell
from tournaments.crosstable.draft import Row, Scoring
from tournaments.crosstable.games import sides_of
from tournaments.formats.log import Log, check_round, excerpt
from tournaments.formats.scoring import result_of
from tournaments.formats.values import number_in, points_in

SCORING_RECORDS = ("162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
POINTS = r"[0-9]{1,6}(?:\.[0-9]{1,6})?"
WORTH = re.compile(rf"([a-z]{{1,3}}) *=? *({POINTS})")
# These give other programs' codes as the letters of record 162, and F or H for what is worth a win or a draw.
XXS_KINDS = {"ww": "w", "bw": "w", "wd": "d", "bd": "d", "pab": "p", "fpb": "f", "fw": "f", "hpb": "h"}
BB_KINDS = {"u": "p", "f": "a"}
REQUESTED_BYES = re.compile(r"240 +([fhz]?) *([0-9]{1,3})((?: +[0-9]+)*)")
GAMES = {Result.WIN: "w", Result.DRAW: "d", Result.LOSS: "l"}
BYES = {Result.WIN: "f", Result.DRAW: "h", Result.LOSS: "z"}


def stated_scoring(lines: list[str], log: Log) -> tuple[Scoring | None, Result]:
    """It returns the scoring, and what a bye that the pairing gave is worth."""
    worths = [
        (index, kind, Decimal(points))
        for index, line in enumerate(lines)
        if line.startswith(SCORING_RECORDS)
        for kind, points in _worths(line.lower())
    ]
    stated = {kind: points for _, kind, points in worths}
    win, draw = stated.get("w", Scoring.ONE.win), stated.get("d", Scoring.ONE.draw)
    scoring = next((each for each in Scoring if (each.win, each.draw) == (win, draw)), None)
    bye = result_of(stated.get("p", win), scoring) if scoring else None
    held = {"w": win, "f": win, "d": draw, "h": draw, "x": draw, "p": stated.get("p") if bye else None}
    unheld = (index for index, kind, points in worths if scoring is None or points != held.get(kind, 0))
    for index in dict.fromkeys(unheld):
        log.add(warning("ignored_value.points", Place(str(index + 1)), text=excerpt([" ".join(lines[index].split())])))
    return scoring if worths else None, bye or Result.WIN


def _worths(line: str) -> list[tuple[str, str]]:
    if line.startswith("xxs"):
        return [(XXS_KINDS.get(code, code), points) for code, points in WORTH.findall(line[3:])]
    if line.startswith("bb"):
        return [(BB_KINDS.get(code[2:], code[2:]), points) for code, points in WORTH.findall(line)]
    return WORTH.findall(line[3:])


def with_requested_byes(rows: dict[int, Row], line: str, place: Place, log: Log) -> None:
    """A bye fills an empty round, and must agree with one that is filled."""
    record = REQUESTED_BYES.fullmatch(line.lower())
    numbers = [number for text in record[3].split() if (number := number_in(text))] if record else []
    if record and int(record[2]) and set(numbers) <= set(rows):
        round, result = int(record[2]), {kind: result for result, kind in BYES.items()}[record[1] or "z"]
        check_round(round, place.cell)
        bye = write_cell([Side(None, result)])
        if all(rows[no].cell(round) in ("", bye, "-" if result is Result.LOSS else "") for no in numbers):
            for row in (rows[no] for no in numbers):
                cells = (bye if at == round else row.cell(at) for at in range(1, max(round, len(row.cells)) + 1))
                rows[row.no] = replace(row, cells=tuple(cells))
            return
    log.add(error("unreadable_line.bye", place, text=excerpt([" ".join(line.split())])))


def with_assigned_points(rows: dict[int, Row], line: str, scoring: Scoring, place: Place, log: Log) -> None:
    kind, points, round = line[4:5].strip().lower(), points_in(line[12:18].strip()), number_in(line[18:22].strip())
    numbers = [number for text in line[22:].split() if (number := number_in(text))] or (list(rows) if kind else [])
    if points is None or not numbers or not set(numbers) <= set(rows):
        log.add(warning("ignored_value.points", place, text=excerpt([" ".join(line.split())])))
        return
    for row in (rows[number] for number in numbers):
        sides = [side for at, side in sides_of(row) if _kind(side) == kind and round in (None, at)]
        extra = sum(points - side.points(scoring) for side in sides) if kind else points
        rows[row.no] = replace(row, adjustment=row.adjustment + extra)


def _kind(side: Side) -> str | None:
    return (GAMES if side.opponent else BYES).get(side.result, side.result.value or None)
