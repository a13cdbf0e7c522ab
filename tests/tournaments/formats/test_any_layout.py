"""Any event, in any layout and with its sides, columns and spellings varied, reads back or asks."""

from collections import Counter
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.core.tables.writer import write_xlsx
from tests.federation.core.tables.files import as_text
from tests.tournaments.formats.samples import read
from tournaments.checks.consistency import check_consistency
from tournaments.crosstable.berger import berger
from tournaments.crosstable.games import played_games

NAMES = [surname + given for surname in "孟祝施岳陆" for given in ("岚", "映川")]
UNITS = ["广东", "上海", "北京", "河北"]
# A loss, a draw and a win.
SCORES = [
    ("0:2", "1:1", "2:0"), ("0 - 2", "1 = 1", "2 + 0"), ("0-1", "½-½", "1-0"), ("0:02", "1:01", "2:00"),
    ("0：3", "1：1", "3：0"),
]  # fmt: skip
WORDS = ("负", "和", "胜")
COLOUR_WORDS = [("先负", "先和", "先胜"), ("黑胜", "和棋", "红胜"), ("後勝", "和", "先勝")]
CELLS = [
    ("{no}{colour}{result}", "rb", "0=1"), ("{no}{colour}{result}", "先后", "012"),
    ("{colour}{result}{no}", "先后", WORDS),
    ("{result}{colour}{no}", "WB", "-=+"), ("{no}{result}", "rb", "-=+"), ("{result}{no}", "rb", "-=+"),
    ("{no}:0{result}", "rb", "012"), ("{no}{colour}{result}", "wb", "-=+"), ("{result}{no}", "rb", WORDS),
]  # fmt: skip


def events(random):
    """The number of players, and each game's round, Red, Black and Red's points out of 2."""
    size = random.randint(4, len(NAMES))
    rounds = berger(size)[: random.choice([2, 3, 20])]
    games = [(at, *pair, random.randint(0, 2)) for at, pairs in enumerate(rounds, 1) for pair in pairs]
    return size, [(*games[0][:3], random.choice([0, 2])), *games[1:]]


def total(games, no, before=99):
    return sum(
        score if no == red else 2 - score for at, red, black, score in games if no in (red, black) and at < before
    )


def game_list(random, size, games):
    kind = random.choice(["red-left", "black-left", "unnamed", "either-first"])
    colours = random.choice([("红方", "黑方"), ("先手", "後手"), ("White", "Black")])
    heads = {"red-left": colours, "black-left": colours[::-1]}.get(kind) or random.choice(
        [("姓名", "姓名"), ("主队棋手", "客队棋手")]
    )
    spelling = random.choice([*SCORES, WORDS, *COLOUR_WORDS[: 3 if kind.endswith("left") else 1]])
    between, has_points, has_units, has_rounds = (random.random() < 0.6 for _ in range(4))
    red_first = kind == "black-left" and random.random() < 0.5 and not (between and spelling == WORDS)
    has_points &= has_rounds and spelling not in SCORES[2::2]

    def row(round, left, result, right):
        left, right = ([side[0], *side[1:2] * has_units, *side[2:] * has_points] for side in (left, right))
        return [*[round] * has_rounds, *([*left[::-1], result, *right] if between else [*left, *right, result])]

    rows = [row("轮次", [heads[0], "团体", "积分"], random.choice(["结果", "比分"]), [heads[1], "团体", "积分"])]
    for at, red, black, score in games:
        swap = kind == "black-left" or (kind == "either-first" and random.random() < 0.5)
        result = spelling[2 - score if swap and not red_first and spelling not in COLOUR_WORDS else score]
        if swap and kind == "either-first" and spelling in COLOUR_WORDS:
            result = "后" + WORDS[2 - score]
        seats = [[NAMES[no - 1], UNITS[no % 4], total(games, no, at)] for no in (red, black)]
        rows.append(row(at, seats[swap], result, seats[not swap]))
    if has_rounds and has_units and size % 2:
        rows.append(
            row(games[-1][0] + 1, [NAMES[0], UNITS[1], ""], "", [random.choice(["【轮空】", "弃权", "BYE 1"]), "", ""])
        )
    return rows


def sides(games, no):
    """By round: the opponent, 0 for Red, and the points."""
    as_red = {at: (black, 0, score) for at, red, black, score in games if red == no}
    return as_red | {at: (red, 1, 2 - score) for at, red, black, score in games if black == no}


def player_table(random, size, games):
    rounds = range(1, games[-1][0] + 1)
    layouts = ["crosstable", "crosstable", "points", "running", *["grid"] * (len(games) * 2 == size * (size - 1))]
    layout, (form, colours, results) = random.choice(layouts), random.choice(CELLS)
    marks = random.choice([*SCORES[:1], SCORES[3], WORDS, "012", "-=+"])

    def cells(no):
        own = sides(games, no)
        if layout == "grid":
            against = {other: marks[score] for other, _, score in own.values()}
            return [against.get(other, "*") for other in range(1, size + 1)]
        if layout == "crosstable":
            return [
                form.format(no=own[at][0], colour=colours[own[at][1]], result=results[own[at][2]]) if at in own else ""
                for at in rounds
            ]
        points = {at: total(games, no, at + 1) if layout == "running" else own[at][2] for at in own}
        return [cell for at in rounds for cell in ((own[at][0], points[at]) if at in own else ("", ""))]

    heads = {"grid": range(1, size + 1), "crosstable": [f"第{at}轮" for at in rounds]}.get(layout)
    heads = heads or [heading for at in rounds for heading in (f"对手{at}", f"积分{at}")]
    details = random.sample(["序号", "姓名", "参赛单位", "积分", "总得分"], 5)
    cut = random.randint(0, 5)
    rows = [[*details[:cut], *heads, *details[cut:]]]
    for no in random.sample(range(1, size + 1), size):
        facts = {
            "序号": no,
            "姓名": NAMES[no - 1],
            "参赛单位": UNITS[no % 4],
            "积分": total(games, no),
            "总得分": 40 + no,
        }
        rows.append([*map(facts.get, details[:cut]), *cells(no), *map(facts.get, details[cut:])])
    return rows


def saved(random, rows):
    page = "".join("<tr>" + "".join(f"<td>{escape(str(cell))}" for cell in row) for row in rows)
    savers = [
        lambda: as_text(rows),
        lambda: write_xlsx({"a": [["示例杯"], *rows]}),
        lambda: "\n".join("，".join(map(str, row)) for row in rows),
        lambda: f"<html><h1>示例杯</h1><table>{page}</table>",
        lambda: "\n".join(
            "".join(str(cell) + " " * (14 - len(str(cell).encode("gb18030"))) for cell in row) for row in rows
        ),
    ]
    return random.choice(savers[: 4 if "½" in page else 5])()


def results(games):
    return Counter(min((red, black, score), (black, red, 2 - score)) for red, black, score in games)


def readings(content, answers):
    """Every reading that some answers lead to."""
    reading = read(content, **answers)
    if not reading.questions:
        return [reading]
    (question,) = reading.questions
    return [each for choice in question.choices for each in readings(content, {**answers, question.key: choice.value})]


def games_in(reading):
    names = {row.no: row.name for row in reading.draft.rows}
    assert set(names.values()) <= set(NAMES)
    return results((names[red], names[black], score) for red, black, score, *_ in played_games(reading.draft))


@pytest.mark.slow
@settings(max_examples=settings().max_examples * 3, deadline=None)
@given(st.randoms(use_true_random=True), st.sampled_from([game_list, player_table]))
def test_it_reads_back_or_asks(random, write):
    size, games = events(random)
    content = saved(random, write(random, size, games))
    played = results((NAMES[red - 1], NAMES[black - 1], score) for _, red, black, score in games)
    found = readings(content, {})
    right = [reading for reading in found if reading.draft and games_in(reading) == played]
    warned = [reading for reading in found if any(f.key == "assumed.signs_forfeits" for f in reading.findings)]
    assert right or warned, (content, [reading.findings for reading in found])
    assert warned or not all(check_consistency(reading.draft) for reading in right), content
