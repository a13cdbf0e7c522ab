"""This module covers a web page as one sheet: its tables one below the other, and the text between them as titles."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from federation.core.findings import UnreadableError, error
from federation.core.tables.controls import without_controls
from federation.core.tables.kinds import wrong_kind
from federation.core.tables.sheet import Position, Sheet, rectangular, refuse_sparse

PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*<(?:!doctype )?html|<!|<[a-z][a-z0-9]*[\s>/])", re.IGNORECASE)
BLOCKS = "br, p, div, li, tr, table, caption, h1, h2, h3, h4, h5, h6"
BREAK = "\u2029"
# chess-results draws a player's colour as an empty box.
COLOUR_BOXES = {".FarbewT": "□", ".FarbesT": "■"}
WIDEST_SPAN = 100
MAX_UNCLOSED = 5000  # the parser's time grows with the square of the nesting
NESTING = re.compile(r"<(/?)(?:div|span|table|font|b|i|u|a|ul|ol|center|section|blockquote)\b", re.IGNORECASE)


def is_page(text: str) -> bool:
    return bool(PAGE.match(text))


def read_page(text: str, encoding: str = "") -> Sheet:
    if sum(-1 if closing else 1 for closing in NESTING.findall(text)) > MAX_UNCLOSED:
        raise UnreadableError(error("damaged_file"))
    page = _parsed(text)
    rows: list[list[str]] = []
    merged: list[tuple[Position, Position]] = []
    has_table = False
    for part in _parts(page):
        if isinstance(part, str):
            rows += ([line] for piece in part.split(BREAK) if (line := " ".join(piece.split())))
        else:
            _append_table(part, rows, merged)
            has_table = True
    if not (has_table and rectangular(rows)):
        raise wrong_kind("HTML")
    return Sheet("", rows, encoding, merged=tuple(merged))


def _parsed(text: str) -> LexborHTMLParser:
    page = LexborHTMLParser(text)
    page.strip_tags(["head", "script", "style", "select", "noscript", "nav"])
    for selector, sign in COLOUR_BOXES.items():
        for box in page.css(selector):
            box.insert_before(sign)
    for block in page.css(BLOCKS):
        block.insert_before(BREAK)
        block.insert_after(BREAK)
    return page


def _parts(page: LexborHTMLParser) -> Iterator[str | list[list[LexborNode]]]:
    """It yields, in the page's order, its text and the cells of its tables. A table that only lays out others is
    text."""
    waiting = [page.body] if page.body else []
    text: list[str] = []
    while waiting:
        node = waiting.pop()
        if node.is_text_node:
            text.append(node.text())
        elif node.tag == "table" and _holds_data(node) and not any(map(_holds_data, node.css("table")[1:])):
            yield BREAK.join(["".join(text), *(child.text() for child in node.iter() if child.tag == "caption")])
            yield _cells(node)
            text = []
        else:
            text.append(" " if node.tag in ("td", "th") else "")
            waiting += reversed(list(node.iter(include_text=True)))
    yield "".join(text)


def _cells(table: LexborNode) -> list[list[LexborNode]]:
    rows = (row for section in table.iter() for row in section.iter() if row.tag == "tr")
    return [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows]


def _holds_data(table: LexborNode) -> bool:
    """Some programs put a header, or each game, in a table of its own."""
    widths = list(map(len, _cells(table)))
    return max(widths, default=0) > (1 if len(widths) > 1 else 2)


def _append_table(
    table: list[list[LexborNode]], rows: list[list[str]], merged: list[tuple[Position, Position]]
) -> None:
    last = len(rows) + len(table) - 1
    covered_until: dict[int, int] = {}  # by column, the last row that a cell reaches down to
    for count, cells in enumerate(table, 1):
        line = len(rows)
        row: list[str] = []
        for cell in cells:
            while covered_until.get(len(row), -1) >= line:
                row.append("")
            left, width = len(row), min(_span(cell, "colspan"), WIDEST_SPAN)
            bottom = min(line + _span(cell, "rowspan") - 1, last)
            row += [" ".join(without_controls(cell.text()).split()), *[""] * (width - 1)]
            if bottom > line:
                covered_until.update(dict.fromkeys(range(left, left + width), bottom))
                merged.append(((line, left), (bottom, left + width - 1)))
        refuse_sparse(line + 1, len(row), count * len(cells))
        rows.append(row)


def _span(cell: LexborNode, name: str) -> int:
    text = (cell.attributes.get(name) or "").strip()
    return max(int(text), 1) if text.isdecimal() and len(text) < 6 else 1
