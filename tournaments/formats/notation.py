"""Other programs' cells are put into the product's own order: opponent, colour, result."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from federation.core.findings import Place, note, warning
from federation.core.names import name_key
from tournaments.crosstable.cells import Result, read_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.games import sides_of
from tournaments.formats.log import Choice, Log
from tournaments.formats.marks import with_cell
from tournaments.formats.values import absence_in, plain, unclocked

COLOUR = r"(?P<colour>[rwb红黑先后])?[手方]?"
OPPONENT = r"(?P<opponent>[0-9]{1,5})号?"
RESULT = r"(?P<result>[胜和负+=-]|(?:对[手方])?弃权?[胜负]?)"
FORFEIT = r"(?P<forfeit>\(?(?:ff?|(?:对[手方])?弃权?)\)?)?"
ORDERS = [
    re.compile("".join(parts))
    for parts in (
        (COLOUR, RESULT, r"\(?", OPPONENT, r"\)?", FORFEIT),
        (RESULT, COLOUR, OPPONENT, FORFEIT),
        (RESULT, OPPONENT, COLOUR, FORFEIT),
        (COLOUR, OPPONENT, RESULT, FORFEIT),
        (OPPONENT, RESULT, COLOUR, FORFEIT),
        (OPPONENT, r"\(?", COLOUR, RESULT, r"\)?", FORFEIT),
        (OPPONENT, r"(?=\D)", COLOUR, r":?(?P<result>[0-3])(?=.)", FORFEIT),
    )
]
LETTERED = [
    re.compile(pattern)
    for pattern in (
        r"(?P<opponent>[0-9]{1,5}) ?(?P<colour>[rwb])? ?:? ?(?P<letter>[wdlxf])",
        r"(?P<letter>[wdlxf]) ?:? ?(?P<opponent>[0-9]{1,5}) ?\(?(?P<colour>[rwb])?\)?",
    )
]
LETTERS = {"w": "胜", "d": "和", "l": "负", "x": "+", "f": "-"}
FORFEITS = {**dict.fromkeys("胜+123", "+"), **dict.fromkeys("负-0", "-")}
PLAYED = {Result.FORFEIT_WIN: Result.WIN, Result.FORFEIT_LOSS: Result.LOSS}
OWN_FORFEIT = re.compile(r"[0-9]+ ?[rwb红紅黑先后後:] ?[+-]|[+-].*[+-]")
SIGN_BEFORE_COLOUR = re.compile(r"[+-][rwb红黑先后]")
TextAt = Callable[[str], str | None]  # what the file has in a cell
FORFEIT_MARKED = re.compile(r"[f弃棄]")


@lru_cache(maxsize=50_000)
def in_own_order(text: str) -> str:
    """先胜4 is 4先胜, and +W4 is 4w胜. Whether any other + or - is a forfeit is left to `with_signs_settled`."""
    text = unclocked(text)
    if read_cell(text) is not None:
        return text
    if (worth := absence_in(text)) is not None and not any(map(str.isdigit, text)):
        return {Result.WIN: "bye", Result.FORFEIT_WIN: "-"}.get(worth, "")
    key = plain(name_key(text))
    game = next(filter(None, (order.fullmatch(key) for order in ORDERS)), None)
    if game is None:
        return text
    result: str | None = game["result"]
    if "弃" in game["result"]:
        result = "+" if re.search("[对胜]", game["result"]) else "-"
    elif game["forfeit"]:
        result = FORFEITS.get(game["result"])
    elif SIGN_BEFORE_COLOUR.match(key):
        result = "胜" if result == "+" else "负"
    return text if result is None else f"{game['opponent']}{game['colour'] or ':'}{result}"


@lru_cache(maxsize=50_000)
def _lettered(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(plain(text)) for pattern in LETTERED)), None)


def has_letters(texts: Iterable[str]) -> bool:
    """W is a colour in 12w, and a win in a table that also has L or D."""
    return any(game["letter"] in "dl" for game in filter(None, map(_lettered, texts)))


def from_letters(text: str) -> str:
    """12:W and W12 are 12:胜. X and F are a forfeit won and lost."""
    game = _lettered(text)
    return f"{game['opponent']}{game['colour'] or ':'}{LETTERS[game['letter']]}" if game else text


def with_signs_settled(draft: Draft, text_at: TextAt, log: Log) -> Draft:
    """+ and - are forfeits. But in a table that has no other way to say who won, they are wins and losses."""
    if any(side.played and side.result is not Result.DRAW for row in draft.rows for _, side in sides_of(row)):
        return draft
    rows = {row.no: row for row in draft.rows}
    signed = [
        (row, round, rows[side.opponent])
        for row in draft.rows
        for round, side in sides_of(row)
        if side.result is Result.FORFEIT_WIN and side.opponent in rows
        if "+" in _written(text_at, row, round)
        if not any(FORFEIT_MARKED.search(_written(text_at, each, round)) for each in (row, rows[side.opponent]))
    ]
    if not signed or not _are_played(signed, text_at, log):
        return draft
    for winner, round, loser in signed:
        for no in (winner.no, loser.no):
            if games := read_cell(rows[no].cell(round)):
                played = (replace(side, result=PLAYED.get(side.result, side.result)) for side in games)
                rows[no] = with_cell(rows[no], round, played)
    return replace(draft, rows=tuple(rows.values()))


def _written(text_at: TextAt, row: Row, round: int) -> str:
    return plain(text_at(row.place(round).cell) or "")


def _could_be_forfeits(signed: Sequence[tuple[Row, int, Row]]) -> bool:
    """It means one missed game, or one player who left."""
    _, first, loser = min(signed, key=lambda game: game[1])
    later = {side.result for round, side in sides_of(loser) if round >= first}
    return len(signed) == 1 or (later == {Result.FORFEIT_LOSS} and all(each is loser for *_, each in signed))


def _are_played(signed: Sequence[tuple[Row, int, Row]], text_at: TextAt, log: Log) -> bool:
    row, round, _ = signed[0]
    place, text = Place(row.place(round).cell), _written(text_at, row, round)
    is_own_notation = bool(OWN_FORFEIT.fullmatch(text))
    if "signs" in log.answers or (is_own_notation and not _could_be_forfeits(signed)):
        choices = [Choice("played", "胜 / 负"), Choice("forfeits", "弃权")]
        played = log.ask("signs", "ambiguous_signs", choices, place, text=text) == "played"
    else:
        played = not is_own_notation
    finding = note if played or len(signed) == 1 or "signs" in log.answers else warning
    log.assume(finding("assumed.signs_played" if played else "assumed.signs_forfeits", place), "signs")
    return played
