import re
import unicodedata
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from federation.core.names import name_key
from federation.core.tables.headers import SPELLINGS, header_key
from federation.core.tables.numbers import NUMERAL, numeral


class Field(Enum):
    """Each field comes with its spellings, as `header_key` gives them."""

    NO = SPELLINGS["no"]
    NO_OR_ID = "编号"
    ID = SPELLINGS["id"]
    NAME = SPELLINGS["name"]
    UNIT = SPELLINGS["unit"]
    FEDERATION = "fed federation country 国家 国家/地区"
    TEAM = SPELLINGS["team"]
    RANK = "rank rk place pos position ranking finalrank 名次 排名 最终名次 个人名次"
    TOTAL = "total totalpoints totalscore 总分 总积分 总得分 合计 总成绩"
    POINTS = "points pts pt point 积分 分"
    SCORE = "score 得分 分数 局分 本轮得分"
    RUNNING = "running runningtotal cumulative 累计 累积 累计分 累积分 累计积分 累计得分"
    RESULT = (
        "result results res outcome 结果 成绩 比分 赛果 胜负 比赛结果 对局结果 "
        "先:后 后:先 先手:后手 后手:先手 红:黑 黑:红 红方:黑方 黑方:红方 red:black black:red white:black"
    )
    OPPONENT = "opponent opp opponentno oppno 对手 对手号 对手编号 对手序号 对手签号 对方"
    COLOUR = "colour color col clr side 先后 先后手 先/后 红黑 红/黑 执子 颜色"
    ROUND = "round rd rnd roundno roundnumber 轮次 轮 轮数"
    BOARD = "board bo bd boardno table 台次 台号 台 桌号 桌次"
    PLAYOFF = "playoff tiebreakgame 加赛 是否加赛"
    NOTE = "note notes remark remarks comment comments 备注 说明 附注 注 备注说明 情况说明"
    ADJUSTMENT = "adjustment 加减分 调整分 奖罚分"
    FOULS = "fouls foul 犯规 犯规次数 犯规数 违例 违例次数"
    RESERVE = "reserve 替补"
    IDENTITY = "identity 注册情况"
    SEX = SPELLINGS["sex"]
    GROUP = "group section category division grp 组别 组 类别 分组 小组 组名 参赛组别 比赛组别 项目"


FIELDS = {spelling: field for field in Field for spelling in field.value.split()}
RED, BLACK = "red", "black"
# RED and BLACK are a game's first and second seat. Only some headings say that the seats have those colours.
TEAM_SIDES = {
    **dict.fromkeys(("home", "主队", "主方", "主场"), RED),
    **dict.fromkeys(("away", "guest", "客队", "客方", "客场"), BLACK),
}
COLOUR_WORD = re.compile(r"[红紅黑白先后後]|red|white|black", re.IGNORECASE)
SIDES = {
    **TEAM_SIDES,
    **dict.fromkeys(("player1", "playera", "棋手1", "选手1", "棋手a", "选手a", "棋手甲", "甲方"), RED),
    **dict.fromkeys(("player2", "playerb", "棋手2", "选手2", "棋手b", "选手b", "棋手乙", "乙方"), BLACK),
    **dict.fromkeys(("red", "white", "白方", "红方", "红棋", "执红", "先手", "先方", "先行", "先手方", "红"), RED),
    **dict.fromkeys(("black", "黑方", "黑棋", "执黑", "后手", "后方", "后行", "后手方", "黑"), BLACK),
}
ROUND = re.compile(rf"(?:round|rnd|rd|r|轮次)({NUMERAL})|第?({NUMERAL})(?:轮次?|(?:st|nd|rd|th)?(?:round|rd))")
NUMBERED = re.compile(r"(\D+)([0-9]{1,2})")
ROUND_IN_TITLE = re.compile(rf"第\s*({NUMERAL})\s*[轮輪]|\b(?:round|rd|r)\.?\s*([0-9]{{1,4}})\b|^({NUMERAL})[轮輪]")
IN_A_ROUND = (Field.OPPONENT, Field.COLOUR, Field.RESULT, Field.SCORE, Field.POINTS, Field.RUNNING)
LONGEST = 60


@dataclass(frozen=True)
class Meaning:
    field: Field | None = None
    round: int | None = None
    side: str = ""
    number: int | None = None  # a bare number: an opponent in a grid, or a round


NOTHING = Meaning()


@lru_cache(maxsize=20_000)
def meaning_of(heading: str) -> Meaning:
    if not heading or len(heading) > LONGEST:
        return NOTHING
    if bare := re.fullmatch(rf"({NUMERAL})(?:\.0*|号)?", unicodedata.normalize("NFKC", heading)):
        return Meaning(number=numeral(bare[1]))
    # Brackets may hold part of the meaning, as in 姓名（红）, or only a hint.
    unwrapped = re.sub(r"[()（）\[\]【】]", "", heading)
    meaning = _meaning(header_key(unwrapped))
    return _meaning(header_key(heading)) if meaning == NOTHING and unwrapped != heading else meaning


def _meaning(key: str) -> Meaning:
    if key in FIELDS:
        return Meaning(FIELDS[key])
    if key in SIDES:
        return Meaning(Field.TEAM if key in TEAM_SIDES else None, side=SIDES[key])
    if round := ROUND.search(key):
        rest = key[: round.start()] + key[round.end() :]
        if not rest or FIELDS.get(rest) in IN_A_ROUND:
            return Meaning(FIELDS.get(rest), round=numeral(round[1] or round[2]))
    for word, side in SIDES.items():
        for rest in (key.removeprefix(word), key.removesuffix(word)):
            if rest in FIELDS:
                return Meaning(FIELDS[rest], side=side)
    if (numbered := NUMBERED.fullmatch(key)) and FIELDS.get(numbered[1]) in IN_A_ROUND:
        return Meaning(FIELDS[numbered[1]], round=int(numbered[2]))
    return NOTHING


def round_in_title(text: str) -> int | None:
    """It returns the one round that a title or a sheet's name speaks of."""
    found = ROUND_IN_TITLE.findall(unicodedata.normalize("NFKC", text).lower())
    rounds = {numeral("".join(groups)) for groups in found}
    return rounds.pop() if len(rounds) == 1 else None


def round_in_cell(text: str) -> int | None:
    meaning = meaning_of(text)
    return meaning.number or meaning.round or None


def is_one_of(text: str, words: frozenset[str]) -> bool:
    return len(text) < LONGEST and name_key(text) in words
