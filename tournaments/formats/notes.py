"""A note may say that a game was a forfeit or a playoff. What it says plainly is done, and always pointed out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from federation.core.findings import Place, warning
from federation.core.names import name_key
from federation.core.tables.numbers import NUMERAL, numeral
from tournaments.crosstable.cells import OVER_THE_BOARD, Result, Side, read_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.formats.log import Log, excerpt
from tournaments.formats.marks import with_cell
from tournaments.formats.orientation import OrientedGame
from tournaments.formats.results import ABSENT, BLACK, BY_FORFEIT, RED
from tournaments.formats.values import DOUBT_WORD, FORFEIT_WORD, PLAYOFF_WORD, is_given, plain

FORFEIT = re.compile(rf"\(?(?P<who>.*?)(?:{ABSENT}|walkover|no-?show)(?P<wins>获?胜)?\)?")
TELLS_OUTCOME = re.compile(r"[胜负和]|晋级|进入|经|后|won|wins|after")
ROUNDS = re.compile(
    rf"(?:第|(?:in)?(?:rounds?|rd|r)|^(?=[0-9]))(?P<list>(?:(?:{NUMERAL})轮?[、和及与\-~至到]?第?)+)(?P<on>起|后|开始)?"
)
OWN_FORFEIT = re.compile(rf"(?:因\w{{1,2}})?{ABSENT}")
WON_BY_FORFEIT = re.compile(rf"(?:对[手方]|opponent){ABSENT}胜?|弃权胜")
OF_A_PLAYED_GAME = re.compile(r"超时|认输|违例|犯规|长[将捉]|限着|回合|议和|time|resign|moves|agreed|repetition")
RARE = 4  # a note beside fewer than one game in so many marks an exception


def _is_doubtful(note: str, is_rare: bool) -> bool:
    """No list of words for an unplayed game is complete, so an exception is pointed out unless it tells of play."""
    if FORFEIT_WORD.search(note) or PLAYOFF_WORD.search(note):
        return False  # these have warnings of their own
    return bool(DOUBT_WORD.search(note)) or (is_rare and is_given(note) and not OF_A_PLAYED_GAME.search(name_key(note)))


def with_game_notes(games: Sequence[OrientedGame], log: Log) -> Iterator[OrientedGame]:
    met = set()
    are_rare = sum(is_given(game.pairing.note) for game in games) * RARE < len(games)
    for game in games:
        pairing = game.pairing
        is_played = pairing.red and pairing.black and game.outcome and game.outcome[0] in OVER_THE_BOARD
        if is_played and not game.playoff and _is_doubtful(pairing.note, are_rare):
            log.add(warning("unread_note", Place(pairing.source), note=excerpt([pairing.note])))
        pair = pairing.round, frozenset(seat.name for seat in (pairing.red, pairing.black) if seat)
        if pairing.red and pairing.black and not game.playoff and PLAYOFF_WORD.search(pairing.note):
            # Beside a pair's only game, 加赛红胜 tells of a playoff that followed it.
            is_playoff = pair in met or not TELLS_OUTCOME.search(name_key(pairing.note))
            wording = "playoff_in_note" if is_playoff else "playoff_in_note.unclear"
            log.add(warning(wording, Place(pairing.source), note=excerpt([pairing.note])))
            game = replace(game, playoff=is_playoff)
        met.add(pair)
        yield _with_forfeit(game, log) if pairing.red and pairing.black and FORFEIT_WORD.search(pairing.note) else game


def _with_forfeit(game: OrientedGame, log: Log) -> OrientedGame:
    pairing = game.pairing
    if not game.outcome or game.outcome[0] not in OVER_THE_BOARD:
        return game
    said = FORFEIT.fullmatch(name_key(pairing.note))
    is_plain = said and game.outcome in BY_FORFEIT and _agrees(game, said["who"], bool(said["wins"]))
    wording = "forfeit_in_note" if is_plain else "forfeit_in_note.unclear"
    log.add(warning(wording, Place(pairing.source), note=excerpt([pairing.note])))
    return replace(game, outcome=BY_FORFEIT[game.outcome]) if is_plain else game


def _agrees(game: OrientedGame, who: str, wins: bool) -> bool:
    """It says whether the note blames the loser, credits the winner, or names neither."""
    colours = {"r": (RED, BLACK), "b": (BLACK, RED), "": ("", "")}[game.colour]
    for seat, colour in zip((game.pairing.red, game.pairing.black), colours, strict=True):
        if who and seat and (who == name_key(seat.name) or re.fullmatch(colour, who)):
            return (seat is game.winner) == wins
    return who in ("", "对方", "对手")


def with_row_notes(draft: Draft, log: Log) -> Draft:
    """It is for a table with a row for each player, whose notes name the round: 第1轮弃权."""
    rows = {row.no: row for row in draft.rows}
    for row in draft.rows:
        for remark in re.split(r"[;。]|,(?<![0-9],)", plain(row.note)):
            if FORFEIT_WORD.search(remark) or PLAYOFF_WORD.search(remark) or DOUBT_WORD.search(remark):
                _follow(rows, row.no, remark, log)
    return replace(draft, rows=tuple(rows.values()))


def _follow(rows: dict[int, Row], no: int, remark: str, log: Log) -> None:
    row = rows[no]
    words = name_key(remark.replace(",", "、")).replace("首轮", "第1轮")
    said = ROUNDS.search(words := re.sub("末轮|最后一轮", f"第{len(row.cells)}轮", words))
    sides = {round: read_cell(row.cell(round)) or () for round in range(1, len(row.cells) + 1)}
    played = {round: games for round, games in sides.items() if any(s.played and not s.playoff for s in games)}
    code = "playoff_in_note" if PLAYOFF_WORD.search(remark) and not FORFEIT_WORD.search(remark) else "forfeit_in_note"
    if not said:
        is_marked = any(not side.played or side.playoff for games in sides.values() for side in games if side.opponent)
        # 退赛 beside a player who was not paired in every round explains the empty cells.
        explains_gap = _is_doubtful(remark, is_rare=False) and len(played) < max(len(r.cells) for r in rows.values())
        if played and not is_marked and not explains_gap:
            log.add(warning(f"{code}.unclear", row.place(), note=excerpt([row.note])))
        return
    for round in sorted(played.keys() & _rounds(said, len(row.cells))):
        (side, *more), other = played[round], rows.get(played[round][0].opponent or 0)
        theirs = read_cell(other.cell(round)) if other else ()
        changed = None if more else _as_noted(side, re.sub(r"\W", "", words.replace(said[0], "")))
        if (
            changed
            and other
            and theirs
            and [(s.opponent, s.result) for s in theirs] == [(no, side.mirrored(no).result)]
        ):
            rows[no] = with_cell(rows[no], round, [changed])
            rows[other.no] = with_cell(other, round, [replace(changed.mirrored(no), colour=theirs[0].colour)])
            log.add(warning(code, row.place(round), note=excerpt([row.note])))
        else:
            log.add(warning(f"{code}.unclear", row.place(round), note=excerpt([row.note])))


def _rounds(said: re.Match[str], last: int) -> set[int]:
    rounds = [numeral(text) for text in re.findall(NUMERAL, said["list"])]
    if said["on"]:
        return set(range(rounds[-1] + (said["on"] == "后"), last + 1))
    return set(range(rounds[0], rounds[-1] + 1) if re.search("[-~至到]", said["list"]) else rounds)


def _as_noted(side: Side, words: str) -> Side | None:
    if side.result is Result.LOSS and OWN_FORFEIT.fullmatch(words):
        return replace(side, result=Result.FORFEIT_LOSS)
    if side.result is Result.WIN and WON_BY_FORFEIT.fullmatch(words):
        return replace(side, result=Result.FORFEIT_WIN)
    return None
