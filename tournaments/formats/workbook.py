"""The product's own crosstable is written as XLSX, for a report and for the empty template."""

from collections.abc import Callable, Iterator, Sequence

from federation.core.tables.chinese import in_chinese, in_script
from federation.core.tables.writer import write_xlsx
from tournaments.crosstable.cells import read_cell, write_cell
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.formats.extras import extra_sheets

TEMPLATE_ROUNDS = 13
OPTIONAL_COLUMNS: dict[str, Callable[[Row], object]] = {
    "Total": lambda row: row.total,
    "Adjustment": lambda row: row.adjustment or None,
    "Fouls": lambda row: row.fouls or None,
    "Team": lambda row: row.team or None,
    "Board": lambda row: row.board,
    "Reserve": lambda row: "yes" if row.reserve else None,
    "Identity": lambda row: row.identity.value or None,
    "Sex": lambda row: row.sex or None,
    "Note": lambda row: row.note or None,
}
CHINESE_COLUMNS = {
    "No": "序号", "ID": "棋手编号", "Name": "姓名", "Unit": "单位", "Rank": "名次", "Total": "总分",
    "Adjustment": "加减分", "Team": "队名", "Board": "台次", "Reserve": "替补", "Identity": "注册情况", "Sex": "性别",
    "Note": "备注", "Fouls": "犯规",
}  # fmt: skip
CHINESE_VALUES = {
    "Reserve": {"yes": "是"},
    "Identity": {"newcomer": "新棋手", "renamed": "改名"},
    "Sex": {"M": "男", "F": "女"},
}
CHINESE_NOTATION = str.maketrans({"r": "先", "b": "后", "p": "加赛"})


def write_workbook(draft: Draft) -> bytes:
    """Cells are written with 1, = and 0, whatever the event's own points."""
    return write_xlsx({"Crosstable": _crosstable(draft, str), **extra_sheets(draft)})


def write_chinese_workbook(draft: Draft, language: str) -> bytes:
    """Cells are written in the event's own points, as its grid shows them."""
    headings = CHINESE_COLUMNS | {f"R{round}": f"第{round}轮" for round in _rounds(draft)}
    rows = _crosstable(draft, lambda cell: _chinese_cell(cell, draft.scoring, language))
    crosstable = in_chinese(rows, language, headings, CHINESE_VALUES)
    return write_xlsx({in_script("成绩表", language): crosstable, **extra_sheets(draft, language)})


def _rounds(draft: Draft) -> range:
    return range(1, max(1, draft.rounds, *(len(row.cells) for row in draft.rows)) + 1)


def _crosstable(draft: Draft, written: Callable[[str], str]) -> Iterator[Sequence[object]]:
    rounds = _rounds(draft)
    optional = {name: get for name, get in OPTIONAL_COLUMNS.items() if any(get(row) is not None for row in draft.rows)}
    yield ["No", "ID", "Name", "Unit", "Rank", *(f"R{round}" for round in rounds), *optional]
    for row in draft.rows:
        cells = (written(row.cell(round)) for round in rounds)
        yield [row.no, row.id, row.name, row.unit, row.rank, *cells, *(get(row) for get in optional.values())]


def _chinese_cell(cell: str, scoring: Scoring, language: str) -> str:
    if (sides := read_cell(cell)) is None:
        return cell if read_cell(cell, scoring) is None else f"?{cell}"  # a mistake must not come back as a result
    return in_script(write_cell(sides, scoring).replace("bye", "轮空").translate(CHINESE_NOTATION), language)


def write_template(help_lines: Sequence[str]) -> bytes:
    rounds = [f"第{round}轮" for round in range(1, TEMPLATE_ROUNDS + 1)]
    header = ["序号", "棋手编号", "姓名", "单位", "名次", *rounds, "总分", "备注"]
    return write_xlsx({"成绩表": [header], "说明": [[str(line)] for line in help_lines]}, for_typing=["成绩表"])
