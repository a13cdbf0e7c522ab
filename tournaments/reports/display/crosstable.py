"""A report is laid out for reading, on a page or in print."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from federation.core.findings import Finding, errors_in
from federation.core.numbers import plain
from tournaments.crosstable.cells import Result, Side, read_cell
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import points
from tournaments.crosstable.standings import team_standings


@dataclass(frozen=True)
class CrosstableGame:
    opponent: str  # with the colour
    result: str
    tone: str = ""

    @property
    def against(self) -> str:
        """With no colour between the opponent and the result, "1 0" would read as ten."""
        return f"({self.opponent})" if self.opponent.isdigit() else self.opponent


@dataclass(frozen=True)
class CrosstableRow:
    row: Row
    rank: int | None
    cells: list[tuple[list[CrosstableGame], bool]]  # each round's games, and whether it has an error
    points: str
    stated: str
    has_error: bool


def _colours() -> dict[str, str]:
    return {"r": pgettext("Red, in one letter", "r"), "b": pgettext("Black, in one letter", "b"), "": ""}


def _game(side: Side, scoring: Scoring, colours: Mapping[str, str]) -> CrosstableGame:
    scores = {Result.WIN: str(scoring.win), Result.DRAW: str(scoring.draw).replace("0.5", "½"), Result.LOSS: "0"}
    result = scores.get(side.result) or {Result.FORFEIT_WIN: "+", Result.FORFEIT_LOSS: "−"}.get(side.result, "?")
    if side.opponent is None:
        return CrosstableGame(_("bye") if side.result in scores else "", result, "unplayed")
    tone = side.result.name.lower() if side.played and not side.playoff else "unplayed"
    return CrosstableGame(f"{side.opponent}{colours[side.colour]}", result + "*" * side.playoff, tone)


def crosstable(
    draft: Draft, ranks: Mapping[int, int], findings: Iterable[Finding] = (), rows: Iterable[Row] | None = None
) -> dict[str, Any]:
    """`rows` are those of one page."""
    wrong = {(finding.place.row, finding.place.round) for finding in errors_in(findings)}
    rounds = range(1, draft.rounds + 1)
    lines, colours = [], _colours()
    for row in draft.rows if rows is None else rows:
        cells = []
        for round in rounds:
            sides = read_cell(row.cell(round))
            games = [_game(side, draft.scoring, colours) for side in sides or ()]
            games = [CrosstableGame("", row.cell(round))] if sides is None else games
            cells.append((games, (row.no, round) in wrong))
        stated = "" if row.total is None else plain(row.total)
        total = plain(points(row, draft.scoring))
        lines.append(CrosstableRow(row, ranks.get(row.no), cells, total, stated, (row.no, None) in wrong))
    return {
        "draft": draft,
        "rounds": rounds,
        "lines": lines,
        "has_stated": any(line.stated for line in lines),
        "teams": team_standings(draft),
        "noted": [row for row in draft.rows if row.note or row.adjustment],
    }


def pairings(draft: Draft, round: int) -> list[tuple[Row, str, Row | None]]:
    """It returns a round's games with Red first where the colours are known, then its byes."""
    rows, games, byes = {row.no: row for row in draft.rows}, [], []
    colours = _colours()
    for row in draft.rows:
        met: Counter[int] = Counter()
        for side in read_cell(row.cell(round)) or ():
            if side.opponent is None:
                byes.append((row, _game(side, draft.scoring, colours).result, None))
            elif side.opponent > row.no:
                other = rows[side.opponent]
                theirs = [each for each in read_cell(other.cell(round)) or () if each.opponent == row.no][met[other.no]]
                met[other.no] += 1
                pair = [(row, side), (other, theirs)][:: -1 if side.colour == "b" or theirs.colour == "r" else 1]
                score = " : ".join(_game(each, draft.scoring, colours).result for _row, each in pair)
                games.append((pair[0][0], score, pair[1][0]))
    return [*games, *byes]
