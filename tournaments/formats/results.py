"""A game's result as a pairing sheet writes it, from Red's side."""

import re
from functools import lru_cache

from federation.names import name_key
from tournaments.formats.scoring import HALF, Pair, fits, result_of
from tournaments.formats.values import plain, points_in
from tournaments.report.cells import OPPOSITE, Result
from tournaments.report.draft import Scoring

Outcome = tuple[Result, Result]  # for Red, and for Black
RED_WINS, DRAWN, BLACK_WINS = ((result, OPPOSITE[result]) for result in (Result.WIN, Result.DRAW, Result.LOSS))
BLACK_ABSENT = (Result.FORFEIT_WIN, Result.FORFEIT_LOSS)
RED_ABSENT = (Result.FORFEIT_LOSS, Result.FORFEIT_WIN)
BOTH_ABSENT = (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS)
UNPLAYED = (Result.PENDING, Result.PENDING)

RED, BLACK = "(?:红方?先?|先手?方?|red|white)", "(?:黑方?|后手?方?|black)"
WINS, LOSES, ABSENT = "(?:获?胜|wins?|won)", "(?:负|loses|lost)", "(?:弃权负?|弃|缺席|未到|forfeits?|absent)"
WORDS = {
    f"{RED}?{WINS}|{BLACK}{LOSES}|红胜黑负": RED_WINS,
    f"{RED}?{LOSES}|{BLACK}{WINS}|红负黑胜": BLACK_WINS,
    f"(?:{RED}|{BLACK})?(?:和[棋局]?|平局?)|drawn?|=|=[-:/]=|1/2": DRAWN,
    rf"{BLACK}{ABSENT}|{RED}弃权胜|\+[-:/]?-|[12]f?[-:]0\(?(?:ff?|弃权?)\)?": BLACK_ABSENT,
    rf"{RED}{ABSENT}|{BLACK}弃权胜|-[-:/]?\+|0f?[-:][12]\(?(?:ff?|弃权?)\)?": RED_ABSENT,
    rf"双方?(?:{ABSENT}|负)|doubleforfeit|-[-:/]-|0f?[-:]0(?:ff?)?": BOTH_ABSENT,
    r"|\*|-|:|vs": UNPLAYED,
}
POINTS = r"[0-3](?:[.,]0)?|0?[.,]5|½|1/2"
SCORE = re.compile(rf"({POINTS})[-:比]({POINTS})")
CLOCK = re.compile(r"0([0-3]):0([0-3]):00")  # a spreadsheet takes 2:0 for a time of day, which loses nothing


@lru_cache(maxsize=1000)
def score_in(text: str) -> Pair | None:
    compact = "".join(plain(text).split())
    if score := SCORE.fullmatch(compact) or CLOCK.fullmatch(compact):
        red, black = points_in(score[1]), points_in(score[2])
        if red is not None and black is not None:
            return red, black
    return None


@lru_cache(maxsize=1000)
def outcome_of(text: str, scoring: Scoring) -> Outcome | None:
    """None where the text can't be read, or doesn't fit the file's scoring."""
    if (score := score_in(text)) is not None:
        if score == (0, 0):
            return BOTH_ABSENT
        if score == (HALF, HALF):
            return DRAWN
        result = result_of(score[0], scoring) if fits(score, scoring) else None
        return None if result is None else (result, OPPOSITE[result])
    words = plain(name_key(text.replace("½", "1/2")))
    return next((outcome for pattern, outcome in WORDS.items() if re.fullmatch(pattern, words)), None)


def is_result(text: str) -> bool:
    return score_in(text) is not None or outcome_of(text, Scoring.TWO) not in (None, UNPLAYED)
