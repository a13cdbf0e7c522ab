"""The product's own crosstable as XLSX: a report, and the empty template."""

from collections.abc import Callable, Sequence

from federation.tables.writer import write_xlsx
from tournaments.formats.extras import extra_sheets
from tournaments.report.draft import Draft, Row

TEMPLATE_ROUNDS = 13
OPTIONAL_COLUMNS: dict[str, Callable[[Row], object]] = {
    "Total": lambda row: row.total,
    "Adjustment": lambda row: row.adjustment or None,
    "Team": lambda row: row.team or None,
    "Board": lambda row: row.board,
    "Reserve": lambda row: "yes" if row.reserve else None,
    "Identity": lambda row: row.identity.value or None,
    "Sex": lambda row: row.sex or None,
    "Note": lambda row: row.note or None,
}


def write_workbook(draft: Draft) -> bytes:
    """Cells are written with 1, = and 0, whatever the event's own points."""
    rounds = range(1, max(1, draft.rounds, *(len(row.cells) for row in draft.rows)) + 1)
    optional = {name: get for name, get in OPTIONAL_COLUMNS.items() if any(get(row) is not None for row in draft.rows)}
    header = ["No", "ID", "Name", "Unit", "Rank", *(f"R{round}" for round in rounds), *optional]
    rows = [
        [row.no, row.id, row.name, row.unit, row.rank, *map(row.cell, rounds), *(get(row) for get in optional.values())]
        for row in draft.rows
    ]
    return write_xlsx({"Crosstable": [header, *rows], **extra_sheets(draft)})


def write_template(help_lines: Sequence[str]) -> bytes:
    rounds = [f"第{round}轮" for round in range(1, TEMPLATE_ROUNDS + 1)]
    header = ["序号", "棋手编号", "姓名", "单位", "名次", *rounds, "总分", "备注"]
    return write_xlsx({"成绩表": [header], "说明": [[str(line)] for line in help_lines]}, for_typing=["成绩表"])
