"""A pairing sheet writes a result in many ways. Where it names no side, the first that it speaks of is taken as Red."""

import re
from functools import lru_cache

from federation.core.names import name_key
from tournaments.crosstable.cells import OPPOSITE, Result
from tournaments.crosstable.draft import Scoring
from tournaments.formats.scoring import HALF, Pair, fits, result_of
from tournaments.formats.values import plain, points_in, unclocked

Outcome = tuple[Result, Result]  # for Red, and for Black
RED_WINS, DRAWN, BLACK_WINS = ((result, OPPOSITE[result]) for result in (Result.WIN, Result.DRAW, Result.LOSS))
BLACK_ABSENT = (Result.FORFEIT_WIN, Result.FORFEIT_LOSS)
RED_ABSENT = (Result.FORFEIT_LOSS, Result.FORFEIT_WIN)
BOTH_ABSENT = (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS)
UNPLAYED = (Result.PENDING, Result.PENDING)
BY_FORFEIT = {RED_WINS: BLACK_ABSENT, BLACK_WINS: RED_ABSENT, BOTH_ABSENT: BOTH_ABSENT}

NAMED = {
    "r": "执?红[方棋]?先?|执?先手?方?|red|white",
    "b": "执?黑[方棋]?后?|执?后手?方?|black",
    "seat": "[主客]|home|away",
}
RED, BLACK = f"(?:{NAMED['r']}|主[队方]?|home)", f"(?:{NAMED['b']}|客[队方]?|away)"
WINS, LOSES = "(?:获?胜|赢|wins?|won)", "(?:负|输|loses|lost|loss)"
ABSENT = "(?:弃[权赛]判?负?|弃|缺席?|未到场?|forfeit(?:s|ed)?|absent)"
SCORED = rf"(?:[1-3+]|{WINS})"
WORDS = {
    f"{RED}?{WINS}|{BLACK}{LOSES}|红胜黑负|胜[-:/]负": RED_WINS,
    f"{RED}?{LOSES}|{BLACK}{WINS}|红负黑胜|负[-:/]胜": BLACK_WINS,
    f"(?:{RED}|{BLACK})?(?:和[棋局]?|平局?)|drawn?|=|[=和][-:/][=和]|1/2": DRAWN,
    rf"(?:{BLACK}|对[方手]){ABSENT}|{RED}?弃权胜|\+[-:/]?-|{SCORED}[-:/](?:{ABSENT}|-)|[12]f[-:]0f?": BLACK_ABSENT,
    rf"{RED}{ABSENT}|弃权负|{BLACK}弃权胜|-[-:/]?\+|(?:{ABSENT}|-)[-:/]{SCORED}|0f[-:][12]f?": RED_ABSENT,
    rf"双方?(?:{ABSENT}|负)|doubleforfeit|-[-:/]-|0f[-:]0f?|{ABSENT}[-:/]{ABSENT}|负[-:/]负": BOTH_ABSENT,
    r"|\*|-|:|vs": UNPLAYED,
}
FORFEIT_MARK = re.compile(rf"(.+?)[(\[【]?((?:{RED}|{BLACK}|对[方手]|双方)?{ABSENT}胜?|ff?|w/?o)[)\]】]?")
PLAYED_MARK = re.compile(rf"(.+?)[(\[【]?(?:{RED}|{BLACK}|对[方手])?(?:超时|认输|time)[判负]*[)\]】]?")
POINTS = r"[0-3](?:[.,]0)?|0?[.,]5|½|1/2"
SCORE = re.compile(rf"({POINTS})(?:\s*([-:比+=])\s*|\s+)({POINTS})")


@lru_cache(maxsize=1000)
def score_in(text: str) -> Pair | None:
    if not (score := SCORE.fullmatch(plain(unclocked(text)))):
        return None
    first, second = points_in(score[1]), points_in(score[3])
    if first is None or second is None:
        return None
    # 东萍 writes 2 + 0, 1 = 1 and 0 - 2, where the sign repeats what the points say.
    agrees = {"+": first > second, "=": first == second > 0}.get(score[2], True)
    return (first, second) if agrees else None


def words_of(text: str) -> str:
    return plain(name_key(text.replace("½", "1/2")))


@lru_cache(maxsize=1000)
def outcome_of(text: str, scoring: Scoring) -> Outcome | None:
    """The result is None where the text can't be read, or doesn't fit the file's scoring."""
    if (score := score_in(text)) is not None:
        if score == (0, 0):
            return BOTH_ABSENT
        if score == (HALF, HALF):
            return DRAWN
        result = result_of(score[0], scoring) if fits(score, scoring) else None
        return None if result is None else (result, OPPOSITE[result])
    words = words_of(text)
    found = next((outcome for pattern, outcome in WORDS.items() if re.fullmatch(pattern, words)), None)
    return found or (_marked(words) if len(words) < 30 else None)


def _marked(words: str) -> Outcome | None:
    """It returns a result with a remark: 先胜(弃权), 2:0 超时."""
    if not (marked := FORFEIT_MARK.fullmatch(words) or PLAYED_MARK.fullmatch(words)):
        return None
    outcome = next(filter(None, (outcome_of(marked[1], scoring) for scoring in Scoring)), None)
    if outcome not in BY_FORFEIT:
        return None
    if marked.re is PLAYED_MARK:
        return outcome
    contradicts = side_named(marked[2]) and outcome_of(marked[2], Scoring.TWO) != BY_FORFEIT[outcome]
    return None if contradicts else BY_FORFEIT[outcome]


@lru_cache(maxsize=1000)
def side_named(text: str) -> str:
    """It says whom a result speaks of: "r" or "b" for a colour, "seat" for home or away, and nothing for 2:0 or 胜."""
    return next((side for side, pattern in NAMED.items() if re.match(pattern, words_of(text))), "")


def is_result(text: str) -> bool:
    return score_in(text) is not None or outcome_of(text, Scoring.TWO) not in (None, UNPLAYED)
