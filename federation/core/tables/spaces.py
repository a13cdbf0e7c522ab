"""Some text has only spaces between its columns."""

import re
from collections import Counter
from collections.abc import Callable
from unicodedata import east_asian_width

from federation.core.tables.sheet import Sheet, rectangular

SCORE = r"(?<!\S)[0-3½+-] [-:：+=] [0-3½+-](?!\S)"
PADDED_NAME = r"(?<!\S)[\u4e00-\u9fff](?:\u3000| {1,2})[\u4e00-\u9fff](?!\S)"
# What a cell may be, from the plainest: spaces can also stand inside a score or a name.
CELLS = [re.compile(cell) for cell in (r"\S+", rf"{SCORE}|\S+", rf"{SCORE}|{PADDED_NAME}|\S+", r"\S+(?: \S+)*")]
WIDEST = 2000
MAX_ALIGNED = 20_000  # lines
FILLER = "\0"  # the second half of a wide character


def split_at_spaces(text: str, encoding: str = "") -> Sheet:
    lines = text.expandtabs().splitlines()
    rows = max(([cell.findall(line) for line in lines] for cell in CELLS), key=_evenness)
    if len(lines) <= MAX_ALIGNED and max(map(len, lines)) <= WIDEST and "  " in text:
        for spread in (_as_displayed, str):
            if aligned := _aligned(lines, rows, spread):
                return Sheet("", rectangular(aligned), encoding)
    return Sheet("", rectangular(rows), encoding, spaced=True)


def _evenness(rows: list[list[str]]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 2).values(), default=0)


def _as_displayed(line: str) -> str:
    return "".join(character + FILLER * (east_asian_width(character) in "WF") for character in line)


def _aligned(lines: list[str], rows: list[list[str]], spread: Callable[[str], str]) -> list[list[str]] | None:
    """Where the columns stand one under the other, empty cells keep their place."""
    width = max(map(len, rows))
    table = [spread(line) for line, row in zip(lines, rows, strict=True) if len(row) * 2 > width]
    inked = {place for line in table for place, character in enumerate(line) if character != " "}
    profile = "".join("x" if place in inked else " " for place in range(max(inked) + 1))
    runs = next((found for cell in CELLS if len(found := list(cell.finditer(profile))) == width), None)
    if runs is None:
        return None
    return [_under(runs, spread(line)) for line in lines]


def _under(runs: list[re.Match[str]], line: str) -> list[str]:
    """Each word goes to the column that it begins in, or nearest to."""
    cells: list[list[str]] = [[] for _ in runs]
    for word in re.finditer(r"[^ ]+", line):
        distances = [max(run.start() - word.start(), word.start() - run.end() + 1, 0) for run in runs]
        cells[distances.index(min(distances))].append(word[0].replace(FILLER, ""))
    return [" ".join(words).strip() for words in cells]
