"""The product's own crosstable, and that of chess-results, have one cell for each round, as in `12r1`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from tournaments.crosstable.cells import Result, read_cell, write_cell
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.formats.log import Log
from tournaments.formats.notation import from_letters, has_letters, in_own_order
from tournaments.formats.numbering import mutual_share, numbered
from tournaments.formats.roster import Roster
from tournaments.formats.scoring import Pair, scoring_by_totals, scoring_of
from tournaments.formats.table import Column, SheetTable
from tournaments.formats.values import plain, points_in, unreadable

FIRST_GAME = re.compile(
    r"([0-9]{1,5})(?:\s*[rwb红紅黑先后後]\s*:?|\s*:|\s|(?=[=+½胜勝和负負-]))\s*([0-3](?![.,/0-9])|½)?"
)
SIGN_FIRST = re.compile(r"[+=] ?[0-9]+")
RESULTS_BYE = re.compile(r"-\s*([0-3½]|0[.,]5)")  # chess-results writes a bye as "-1"


def read_crosstable(
    table: SheetTable, columns: Sequence[Column], log: Log, *, exact: bool = False, notation: Scoring | None = None
) -> Draft:
    log.layout = "chess-results" if _is_chess_results(table) else "crosstable"
    roster = Roster(table, columns, log, exact=exact)
    entrants = roster.entrants()
    texts = [[table.text(entrant.lines[0], column) for column in columns] for entrant in entrants]
    written = texts
    if not exact:
        if has_letters(text for row in texts for text in row):
            texts = [list(map(from_letters, row)) for row in texts]
        has_signs_first = any(SIGN_FIRST.fullmatch(plain(text)) for row in texts for text in row)
        texts = [[_reordered(text, has_signs_first) for text in row] for row in texts]
    entrants = numbered(roster, entrants, mutual_share([[_first_game(text)[0] for text in row] for row in texts]))
    by_number = {entrant.row.no: row for entrant, row in zip(entrants, texts, strict=True)}
    notation = notation or (Scoring.ONE if exact else _notation(by_number, log))
    dummies = frozenset(entrant.row.no for entrant in entrants if entrant.is_dummy and not exact)
    rows = [
        replace(
            entrant.row,
            cells=tuple(
                _exported(text, notation) if exact else _stored(text, original, notation, dummies)
                for text, original in zip(row, originals, strict=True)
            ),
            cell_sources=tuple(table.cell(entrant.lines[0], column) for column in columns),
        )
        for entrant, row, originals in zip(entrants, texts, written, strict=True)
        if entrant.row.no not in dummies
    ]
    if log.layout == "chess-results":
        rows = _with_shared_ranks(rows)
    scoring = scoring_by_totals(rows, notation, log) if notation is Scoring.ONE else notation
    return Draft(tuple(rows), len(columns), scoring)


def _reordered(text: str, has_signs_first: bool) -> str:
    return text if RESULTS_BYE.fullmatch(plain(text)) and not has_signs_first else in_own_order(text)


def _is_chess_results(table: SheetTable) -> bool:
    return any(re.fullmatch(r"1\. ?Rd\.?", column.heading, re.IGNORECASE) for column in table.columns)


@lru_cache(maxsize=50_000)
def _first_game(text: str) -> tuple[int | None, Decimal | None]:
    """It returns the opponent and the points, whatever the scoring."""
    game = FIRST_GAME.match(plain(text))
    return (int(game[1]), points_in(game[2] or "")) if game else (None, None)


def _notation(texts: dict[int, list[str]], log: Log) -> Scoring:
    """Without a 2 or a 3, two sides that both say 1 disagree; they haven't drawn."""
    pairs: list[Pair] = []
    for no, row in texts.items():
        for round, text in enumerate(row):
            opponent, own = _first_game(text)
            if opponent is not None and opponent in texts and own is not None:
                back, theirs = _first_game(texts[opponent][round])
                if back == no and theirs is not None:
                    pairs.append((own, theirs))
    if not any(own > 1 for own, _ in pairs) and "scoring" not in log.answers:
        return Scoring.ONE
    return scoring_of(pairs, log, Scoring.ONE)


def _exported(text: str, notation: Scoring) -> str:
    sides = read_cell(text.replace("賽", "赛"), notation)
    return text if sides is None else write_cell(sides)


@lru_cache(maxsize=50_000)
def _stored(text: str, original: str, notation: Scoring, dummies: frozenset[int]) -> str:
    if plain(text) in ("0", "-0", "--"):
        return ""
    bye = RESULTS_BYE.fullmatch(plain(text))
    sides = read_cell(f"bye {bye[1]}" if bye else text, notation)
    if sides is None:
        return unreadable(original)
    return write_cell(
        replace(side, opponent=None, result=side.result or Result.WIN) if side.opponent in dummies else side
        for side in sides
    )


def _with_shared_ranks(rows: list[Row]) -> list[Row]:
    """chess-results leaves a rank empty where it is shared with the row above."""
    ranked = rows[:1]
    for row in rows[1:]:
        shares = row.rank is None and row.total == ranked[-1].total
        ranked.append(replace(row, rank=ranked[-1].rank) if shares else row)
    return ranked
