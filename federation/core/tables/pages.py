"""A web page is read as one sheet: its tables one below the other, and the text between them as titles."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from federation.core.findings import UnreadableError, error
from federation.core.tables.controls import without_controls
from federation.core.tables.kinds import wrong_kind
from federation.core.tables.sheet import Position, Sheet, rectangular, refuse_sparse, without_rows

PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*<(?:!doctype )?html|<!|<[a-z][a-z0-9]*[\s>/])", re.IGNORECASE)
BLOCKS = "br, p, div, li, tr, table, caption, h1, h2, h3, h4, h5, h6"
BREAK = "\u2029"
# chess-results draws a player's colour as an empty box.
COLOUR_BOXES = {".FarbewT": "□", ".FarbesT": "■"}
NOT_DISPLAYED = re.compile(r"(?<![\w-])display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
CSS_TOKEN = re.compile(r"([^{}]*)([{}]|\Z)")
LONE_CLASS = re.compile(r"(?:t[rdh]|span)?\.([\w-]+)")
ROW_TAGS = ("tr", "thead", "tbody", "tfoot")
# Other raised text, such as a forfeit's mark or the 1 of 1/2, belongs to its cell.
FOOTNOTE = re.compile(r"\[.*\]|[(（]?(?:[注註]?\s*\d{1,3}|[注註a-c①-⑳]|[*＊†‡§#※]+)[)）]?")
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
    hidden: list[int] = []
    has_table = False
    for part in _parts(page):
        if isinstance(part, str):
            rows += ([line] for piece in part.split(BREAK) if (line := " ".join(piece.split())))
        else:
            for group in part:
                hidden += (line for line, row in enumerate(group, len(rows)) if _is_hidden(row))
                _append_group(list(map(_cells, group)), rows, merged)
            has_table = True
    if not (has_table and rectangular(rows)):
        raise wrong_kind("HTML")
    return without_rows(Sheet("", rows, encoding, merged=tuple(merged)), hidden)


def _parsed(text: str) -> LexborHTMLParser:
    page = LexborHTMLParser(text)
    hiding = {"sortkey", *(name for style in page.css("style") for name in _hiding_classes(style.text()))}
    page.strip_tags(["head", "script", "style", "select", "noscript", "nav"])
    _drop_unseen(page, hiding)
    for selector, sign in COLOUR_BOXES.items():
        for box in page.css(selector):
            box.insert_before(sign)
    for block in page.css(BLOCKS):
        block.insert_before(BREAK)
        block.insert_after(BREAK)
    return page


def _hiding_classes(css: str) -> Iterator[str]:
    """Rules inside others, such as those for print or for phones, don't count."""
    opened: list[str] = []
    for text, brace in CSS_TOKEN.findall(css.replace("<!--", "")):
        if brace == "{":
            opened.append(text.rpartition("*/")[2])
        elif opened:
            selectors = opened.pop().split(",")
            if not opened and NOT_DISPLAYED.search(text):
                yield from (lone[1] for each in selectors if (lone := LONE_CLASS.fullmatch(each.strip())))


def _drop_unseen(page: LexborHTMLParser, hiding: set[str]) -> None:
    """Hidden rows are only marked, so that the user is told. A hidden table stays, as it is usually a tab's."""
    for node in reversed(page.css("body [style], body [class], body [hidden], sup")):  # the inner ones first
        attributes = node.attributes
        style, classes = attributes.get("style") or "", (attributes.get("class") or "").split()
        is_styled_away = NOT_DISPLAYED.search(style) or (hiding.intersection(classes) and "display" not in style)
        if "hidden" in attributes or is_styled_away:
            if node.tag in ROW_TAGS:
                node.attrs["hidden"] = "hidden"
            elif node.tag in ("td", "th") and "visibility" in style:  # it keeps its place
                for child in list(node.iter(include_text=True)):
                    child.decompose()
            elif not node.css_first("table"):
                node.decompose()
        elif node.tag == "sup" and _is_footnote(node):
            node.decompose()


def _is_footnote(sup: LexborNode) -> bool:
    is_fraction = sup.next is not None and (sup.next.text() or "").lstrip().startswith(("/", "⁄"))
    is_alone = sup.prev is None and sup.next is None and sup.parent is not None and sup.parent.tag == "td"
    return bool(FOOTNOTE.fullmatch(sup.text().strip())) and not (is_fraction or is_alone)


def _is_hidden(row: LexborNode) -> bool:
    return any(node is not None and "hidden" in node.attributes for node in (row, row.parent))


def _parts(page: LexborHTMLParser) -> Iterator[str | list[list[LexborNode]]]:
    """It yields, in the page's order, its text and the row groups of its tables. A table that only lays out others is
    text."""
    waiting = [page.body] if page.body else []
    text: list[str] = []
    while waiting:
        node = waiting.pop()
        if node.is_text_node:
            text.append(node.text())
        elif node.tag == "table" and _holds_data(node) and not any(map(_holds_data, node.css("table")[1:])):
            yield BREAK.join(["".join(text), *(child.text() for child in node.iter() if child.tag == "caption")])
            yield _row_groups(node)
            text = []
        else:
            text.append(" " if node.tag in ("td", "th") else "")
            waiting += reversed(list(node.iter(include_text=True)))
    yield "".join(text)


def _row_groups(table: LexborNode) -> list[list[LexborNode]]:
    return [[row for row in group.iter() if row.tag == "tr"] for group in table.iter()]


def _cells(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag in ("td", "th")]


def _holds_data(table: LexborNode) -> bool:
    """Some programs put a header, or each game, in a table of its own."""
    widths = [len(_cells(row)) for group in _row_groups(table) for row in group]
    return max(widths, default=0) > (1 if len(widths) > 1 else 2)


def _append_group(
    group: list[list[LexborNode]], rows: list[list[str]], merged: list[tuple[Position, Position]]
) -> None:
    """A cell reaches no further down than its row group, and a `rowspan` of 0 reaches that far."""
    last = len(rows) + len(group) - 1
    covered_until: dict[int, int] = {}  # by column, the last row that a cell reaches down to
    for count, cells in enumerate(group, 1):
        line = len(rows)
        row: list[str] = []
        for cell in cells:
            while covered_until.get(len(row), -1) >= line:
                row.append("")
            left, width = len(row), min(_span(cell, "colspan") or 1, WIDEST_SPAN)
            bottom = min(line + (_span(cell, "rowspan") or len(group)) - 1, last)
            row += [" ".join(without_controls(cell.text()).split()), *[""] * (width - 1)]
            if bottom > line:
                covered_until.update(dict.fromkeys(range(left, left + width), bottom))
                merged.append(((line, left), (bottom, left + width - 1)))
        refuse_sparse(line + 1, len(row), count * len(cells))
        rows.append(row)


def _span(cell: LexborNode, name: str) -> int:
    text = (cell.attributes.get(name) or "").strip()
    return int(text) if text.isdecimal() and len(text) < 6 else 1
